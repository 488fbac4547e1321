"""Choose the tiles among the boxes that the detector's cells elect."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import get_args

import numpy as np

from slif.layout.snapping import Page
from slif.layout.votes import Elected, Floats, Votes, apart, elect, support
from slif.records.base import Box
from slif.records.classify import DRAWN_TYPES, TileType
from slif.records.ocr import Text

LEAST_SUPPORT = 0.28
DRAWN = [get_args(TileType).index(kind) for kind in DRAWN_TYPES]
CUT_TEXT, WHOLE_TEXT = 0.25, 0.85
"""A drawing that holds a share of a line between these has cut it."""
TITLE_GAP = 1.0
"""In line heights."""


def type_logits(votes: Votes, box: Box) -> Floats:
    logits = votes.types[votes.cells(box)].mean(axis=(0, 1))
    return np.asarray(logits - logits.mean())


@dataclass
class TileFinder:
    page: Page
    polls: Sequence[Votes]
    """The detector's votes at one or more scales."""
    texts: Sequence[Text]

    @cached_property
    def _elected(self) -> list[Elected]:
        boxes = [one.box for votes in self.polls for one in elect(votes, votes.tiles) if one.support > 0.1]
        supported = (
            Elected(box, sum(support(votes, votes.tiles, box) for votes in self.polls) / len(self.polls))
            for box in boxes
        )
        return sorted(supported, key=lambda one: -one.support)

    @cached_property
    def boxes(self) -> list[Box]:
        """As the detector alone would have them."""
        return [one.box for one in apart(self._elected, LEAST_SUPPORT)]

    def tiles(self, lettered: Sequence[tuple[Box, Box]]) -> list[Box]:
        """`lettered` has each letter's box with the panel voted for there. No tile spans two of them."""
        boxes = [part for box in self.boxes for part in _between_letters(box, lettered)]
        boxes = [self._snapped(box) for box in boxes if not self.page.is_blank(box)]
        free = [text for text in self.texts if not any(text.box.intersection(mark).area for mark, _ in lettered)]
        return self._with_their_text(boxes, free)

    def fallback(self, room: Box, taken: Sequence[Box]) -> Box:
        """For a panel that has no tile yet: the best supported box in it, else all of it."""
        inside = (box for box, _ in self._elected if box.share_inside(room) > 0.8 and box.area > 0.4 * room.area)
        free = (box for box in inside if all(box.share_inside(other) < 0.3 for other in taken))
        return self._snapped(next(free, room))

    def is_drawn(self, box: Box) -> bool:
        return type_logits(self.polls[0], box).argmax() in DRAWN

    def _snapped(self, box: Box) -> Box:
        return self.page.snap_drawing(box) if self.is_drawn(box) else self.page.snap_picture(box)

    def _with_their_text(self, boxes: list[Box], texts: Sequence[Text]) -> list[Box]:
        """A drawing's box must not cut a label, nor leave out an axis title."""
        if not boxes:
            return boxes
        sides, grown, drawn = np.array(boxes), boxes.copy(), list(map(self.is_drawn, boxes))
        for text in texts:
            gaps = np.maximum(sides[:, :2], text.box[:2]) - np.minimum(sides[:, 2:], text.box[2:])
            covered = (-gaps).clip(min=0).prod(axis=1) / max(1, text.box.area)
            nearest = int((gaps.clip(min=0).sum(axis=1) - covered).argmin())
            own = covered[nearest] > CUT_TEXT or _is_axis_title(text, boxes[nearest])
            if own and drawn[nearest] and covered[nearest] < WHOLE_TEXT and covered.sum() - covered[nearest] < 0.1:
                grown[nearest] = Box.around([grown[nearest], text.box])
        return grown


def _is_axis_title(text: Text, box: Box) -> bool:
    across, down = text.box.gap(box)
    if text.angle % 180 == 90:
        return box.y0 <= text.box.y0 and text.box.y1 <= box.y1 and across < TITLE_GAP * text.box.width
    below = text.box.y1 > box.y1 and box.x0 <= text.box.x0 and text.box.x1 <= box.x1
    return below and down < TITLE_GAP * text.box.height / 2


def _between_letters(box: Box, lettered: Sequence[tuple[Box, Box]]) -> list[Box]:
    panels = [panel for letter, panel in lettered if letter.share_inside(box.grown(letter.height)) > 0.5]
    parts = [panel.intersection(box) for panel in panels if panel.share_inside(box) > 0.6]
    distinct = all(a.share_inside(b) < 0.4 for i, a in enumerate(parts) for j, b in enumerate(parts) if i != j)
    return parts if len(parts) > 1 and distinct else [box]
