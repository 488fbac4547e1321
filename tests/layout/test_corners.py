import pytest

from slif.layout.corners import Corners
from slif.records.base import Box

TILES = [Box(x, y, x + 200, y + 200) for y in (0, 200) for x in (0, 200)]


def letters(x, y):
    return [Box(tile.x0 + x, tile.y0 + y, tile.x0 + x + 14, tile.y0 + y + 18) for tile in TILES]


@pytest.mark.parametrize("place", [(4, 4), (4, 178), (182, 178), (93, 180)])
def test_abutting_tiles_go_to_the_letter_in_their_own_corner(place):
    assert Corners(TILES, letters(*place), 16).prior().argmax(axis=1).tolist() == [0, 1, 2, 3]


def test_a_tile_without_a_letter_goes_to_the_last_one_before_it():
    assert Corners(TILES, letters(4, 4)[::2], 16).prior().argmax(axis=1).tolist() == [0, 0, 1, 1]


def test_a_panel_that_was_voted_too_large_stops_at_the_next_letters():
    marks = letters(4, 4)
    assert Corners(TILES, marks, 16).trimmed(Box(0, 0, 400, 400), marks[0]) == Box(0, 0, 204, 204)
