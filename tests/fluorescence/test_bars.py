import cv2
import numpy as np
import pytest

from slif.fluorescence.masking import clean
from slif.records.base import Box
from tests.fluorescence.drawing import SIDE, WHITE, cytosol, in_a_row, printed, tinted, vesicles

WHOLE = Box(0, 0, SIDE, SIDE)


def bars(tile):
    return clean(printed(tile).pixels, WHOLE).bars


@pytest.mark.parametrize(
    ("bar", "ink"),
    [
        (Box(140, 185, 190, 189), WHITE),
        (Box(10, 190, 28, 191), WHITE),
        (Box(70, 165, 110, 169), WHITE),
        (Box(150, 8, 190, 12), (255, 230, 0)),
        (Box(188, 150, 191, 192), WHITE),
    ],
    ids=["plain", "thin", "over a cell", "yellow at the top", "upright"],
)
def test_a_bar_is_measured_to_the_pixel(bar, ink):
    tile = tinted(green=cytosol())
    tile[bar.slices] = ink
    assert bars(tile) == [bar]


def test_a_black_bar_on_an_inverted_image():
    tile = 255 - tinted(grey=vesicles())
    tile[186:190, 150:190] = 0
    assert bars(tile) == [Box(150, 186, 190, 190)]


def test_vesicles_frames_and_the_page_are_no_bars():
    tile = tinted(grey=vesicles())
    cv2.rectangle(tile, (150, 160), (180, 190), WHITE)
    page, (box,) = in_a_row(tile)
    assert clean(printed(page).pixels, box.grown(3)).bars == []


def test_the_bar_of_an_inset_is_not_the_tiles():
    tile = np.zeros((SIDE, SIDE, 3), np.uint8)
    tile[188:191, 160:190] = WHITE
    assert bars(tile)
    cv2.rectangle(tile, (120, 120), (205, 205), WHITE, 2)
    assert bars(tile) == []
