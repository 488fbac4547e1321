import numpy as np
import pytest
from PIL import Image

from slif.analyser import NoArtefacts
from slif.layout.analyser import Splitter
from slif.records.base import Box
from slif.records.layout import SplitRequest
from tests.sheets import Sheet, grid, lettered

SPLITTER = Splitter(NoArtefacts())


def split(sheet, pointers=""):
    return SPLITTER(SplitRequest(image=sheet.image, pointers=list(pointers))).panels


def assert_tiles(panels, expected, least=0.8):
    found = [tile.box for panel in panels for tile in panel.tiles]
    assert len(found) == len(expected)
    assert min(box.iou(true) for box, true in zip(found, expected, strict=True)) > least


@pytest.mark.parametrize("form", ["A B C D", "a b c d", "(a) (b) (c) (d)", "A) B) C) D)", "E F G H"])
def test_letters_are_read_without_a_caption(form):
    sheet = lettered(form.split())
    panels = split(sheet)
    assert [panel.label for panel in panels] == [label.strip("()") for label in form.split()]
    assert_tiles(panels, sheet.tiles)
    for panel, printed in zip(panels, sheet.texts, strict=True):
        assert panel.label_box.share_inside(printed.box.grown(1)) == 1
        assert panel.label_box.share_inside(panel.box) == panel.tiles[0].box.share_inside(panel.box) == 1


def test_white_letters_on_the_pictures():
    panels = split(lettered("ABCD", ["fluorescence"] * 4, over=True))
    assert [panel.label for panel in panels] == list("ABCD")


def test_letters_that_run_down_the_columns():
    sheet = lettered("ACBD")
    assert_tiles(split(sheet), [sheet.tiles[number] for number in (0, 2, 1, 3)])


@pytest.mark.parametrize("third", ["G", ""])
def test_the_caption_supplies_a_wrong_or_missing_letter(third):
    assert [panel.label for panel in split(lettered(["A", "B", third, "D"]), "ABCD")] == list("ABCD")


def test_a_figure_without_letters_is_one_panel():
    sheet = lettered([""] * 4)
    (panel,) = split(sheet)
    assert panel.label is None
    assert_tiles([panel], sheet.tiles)


@pytest.mark.parametrize("gap", [2, 12])
def test_micrographs_are_cut_to_the_pixel(gap):
    sheet = grid("fluorescence", 4, 3, 200, gap)
    assert [tile.box for tile in split(sheet)[0].tiles] == sheet.tiles


def test_an_array_of_tiny_plots():
    sheet = grid("chart", 10, 8, 110, 16)
    assert_tiles(split(sheet), sheet.tiles, least=0.7)


@pytest.mark.parametrize("kind", ["fluorescence", "chart", "illustration"])
def test_a_lone_picture_is_one_tile(kind):
    sheet = Sheet(600, 500)
    sheet.place(kind, 0, 0, 600, 500)
    assert_tiles(split(sheet), sheet.tiles, least=0.85)


def test_a_very_large_figure_splits_like_a_small_one():
    sheet = lettered("ABCD")
    sheet.picture = sheet.picture.resize((4500, 4000), Image.Resampling.NEAREST)
    panels = split(sheet)
    assert [panel.label for panel in panels] == list("ABCD")
    assert_tiles(panels, [Box(*(5 * side for side in box)) for box in sheet.tiles])


@pytest.mark.parametrize(
    ("size", "paper"), [((1, 1), "red"), ((20_000, 3), "grey"), ((800, 600), "white"), ((99, 99), "blue")]
)
def test_an_empty_image_has_no_panels(size, paper):
    assert split(Sheet(*size, paper)) == []


@pytest.mark.parametrize("size", [(12, 12), (13, 900), (3000, 14), (40, 25)])
def test_boxes_stay_inside_an_odd_image(size):
    sheet = Sheet(*size)
    sheet.picture = Image.fromarray(np.random.default_rng(0).integers(0, 255, (*size[::-1], 3), np.uint8))
    boxes = [box for panel in split(sheet, "AB") for box in (panel.box, *(tile.box for tile in panel.tiles))]
    assert boxes
    assert all(box.share_inside(Box(0, 0, *size)) == 1 for box in boxes)
