"""Choose the tiles among the boxes that the detector's cells elect."""

from collections.abc import Sequence
from typing import get_args

import numpy as np

from slif.layout.snapping import Page
from slif.layout.votes import Elected, Floats, Votes, apart
from slif.records.base import Box
from slif.records.classify import DRAWN_TYPES, TileType

LEAST_SUPPORT = 0.28
DRAWN = [get_args(TileType).index(kind) for kind in DRAWN_TYPES]


def type_logits(votes: Votes, box: Box) -> Floats:
    logits = votes.types[votes.cells(box)].mean(axis=(0, 1))
    return np.asarray(logits - logits.mean())


def snapped(page: Page, votes: Votes, box: Box) -> Box:
    return page.snap_drawing(box) if type_logits(votes, box).argmax() in DRAWN else page.snap_picture(box)


def choose_tiles(
    page: Page, votes: Votes, elected: Sequence[Elected], lettered: Sequence[tuple[Box, Box]]
) -> list[Box]:
    """`lettered` has each letter's box with the panel voted for there. No tile spans two of them."""
    boxes = [part for one in apart(elected, LEAST_SUPPORT) for part in _between_letters(one.box, lettered)]
    return [snapped(page, votes, box) for box in boxes if not page.is_blank(box)]


def _between_letters(box: Box, lettered: Sequence[tuple[Box, Box]]) -> list[Box]:
    panels = [panel for letter, panel in lettered if letter.share_inside(box.grown(letter.height)) > 0.5]
    parts = [panel.intersection(box) for panel in panels if panel.share_inside(box) > 0.6]
    distinct = all(a.share_inside(b) < 0.4 for i, a in enumerate(parts) for j, b in enumerate(parts) if i != j)
    return parts if len(parts) > 1 and distinct else [box]


def fallback_tile(page: Page, votes: Votes, elected: Sequence[Elected], room: Box, taken: Sequence[Box]) -> Box:
    """For a panel that has no tile yet: the best supported box in it, else all of it."""
    inside = (one.box for one in elected if one.box.share_inside(room) > 0.8 and one.box.area > 0.4 * room.area)
    free = (box for box in inside if all(box.share_inside(other) < 0.3 for other in taken))
    return snapped(page, votes, next(free, room))
