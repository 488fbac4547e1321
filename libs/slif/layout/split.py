"""From the detector's votes and the places of letters to panels with their tiles."""

from collections.abc import Sequence

import numpy as np

from slif.layout.corners import Corners
from slif.layout.grouping import group, in_reading_order, panel_box, voted_panel
from slif.layout.letters import Place
from slif.layout.scorer import Scorer
from slif.layout.sequence import LEGIBLE, Letter, choose_letters
from slif.layout.tiles import TileFinder, type_logits
from slif.layout.votes import Votes, apart, elect
from slif.records.base import Box
from slif.records.layout import LOOK_SCALE, FoundPanel, FoundTile

SURE_PANEL, MOST_OF_FIGURE = 0.5, 0.55
UNSEEN_HEAT = 1.0
"""Stands in for the detector's logit of a letter, in a sure panel that shows none."""


def split(finder: TileFinder, places: list[Place], pointers: Sequence[str], owner: Scorer) -> list[FoundPanel]:
    page, votes = finder.page, finder.polls[0]
    letters = choose_letters(places + _unseen_places(votes, places), pointers)
    marks = [letter.box for letter in letters]
    corners = Corners(finder.boxes, marks, votes.cell_size)
    rooms = [corners.trimmed(voted_panel(votes, [mark.grown(round(votes.cell_size))]), mark) for mark in marks]
    tiles = finder.tiles(list(zip(marks, rooms, strict=True)))
    # Letters within one drawing mark its parts, not panels.
    if not letters or (len(tiles) == 1 < len(letters) and not pointers):
        return [_only_panel(finder, tiles)]
    panels = []
    for letter, room, own in zip(letters, rooms, group(owner, votes, tiles, letters), strict=True):
        foreign = [tile for tile in tiles if tile not in own] + [mark for mark in marks if mark != letter.box]
        own = own or [finder.fallback(room, tiles)]
        panels.append(_panel(votes, panel_box(page, votes, letter.box, own, foreign), letter, own))
    return panels


def _only_panel(finder: TileFinder, tiles: list[Box]) -> FoundPanel:
    content = finder.page.content
    tiles = tiles or [finder.fallback(content, [])]
    if len(tiles) == 1 and tiles[0].area > MOST_OF_FIGURE * content.area and finder.is_drawn(tiles[0]):
        tiles = [content]
    return _panel(finder.polls[0], Box.around([content, *tiles]), None, tiles)


def _unseen_places(votes: Votes, places: list[Place]) -> list[Place]:
    """A corner of each panel in which no letter could be read: the order or the caption may still name it."""
    read = [place.box for place in places if place.heat > -2 and place.likelihoods.max() > LEGIBLE]
    size = round(votes.cell_size)
    panels = [one.box for one in apart(elect(votes, votes.panels), SURE_PANEL)] if read else []
    bare = (box for box in panels if not any(letter.intersection(box.grown(size)).area for letter in read))
    return [Place.unread(UNSEEN_HEAT, box._replace(x1=box.x0 + size, y1=box.y0 + size)) for box in bare]


def look(votes: Votes, tile: Box) -> bytes:
    return (LOOK_SCALE * type_logits(votes, tile)).round().clip(-127, 127).astype(np.int8).tobytes()


def _panel(votes: Votes, box: Box, letter: Letter | None, tiles: list[Box]) -> FoundPanel:
    return FoundPanel(
        box=box,
        label=letter.label if letter else None,
        label_box=letter.box if letter and letter.legible else None,
        tiles=[FoundTile(box=tile, look=look(votes, tile)) for tile in in_reading_order(tiles) if tile.area],
    )
