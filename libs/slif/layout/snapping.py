"""Move the sides of a detected box onto the ink: the detector sees a reduced image, and is a few pixels off."""

from collections.abc import Callable
from functools import cached_property

import cv2
import numpy as np

from slif.decoding import Pixels
from slif.records.base import Box

MOST_PIXELS = 4_000_000
INK_CONTRAST = 22
EDGE_CONTRAST, LEAST_EDGE = 24, 0.3
"""A step of this many grey levels along the whole of a side is an edge of strength 1."""

Rule = Callable[[Pixels, int, int], int]
"""Given the lines across a box's span, the line where the box starts and its depth, says where it should start."""


class Page:
    """A figure in grey, thinned out if it is very large."""

    def __init__(self, pixels: Pixels, cell: float) -> None:
        self.whole = Box(0, 0, pixels.shape[1], pixels.shape[0])
        self._step = max(1, round((self.whole.area / MOST_PIXELS) ** 0.5))
        self._grey = np.asarray(cv2.cvtColor(pixels[:: self._step, :: self._step], cv2.COLOR_RGB2GRAY), np.uint8)
        self._reach = max(2, round(cell / self._step))
        rim = np.median(np.concatenate([*self._grey[[0, -1]], *self._grey[:, [0, -1]].T]))
        self._paper = int(rim if rim > 225 else 255) - INK_CONTRAST

    @cached_property
    def content(self) -> Box:
        """All that is not paper."""
        x, y, width, height = cv2.boundingRect((self._grey < self._paper).view(np.uint8))
        box = Box(*(side * self._step for side in (x, y, x + width, y + height))).intersection(self.whole)
        return box if box.area else self.whole

    def snap_picture(self, box: Box) -> Box:
        """To the straight edges of a micrograph, scan or blot."""
        return self._snap(box, self._to_edge)

    def snap_drawing(self, box: Box) -> Box:
        """Around whole marks, without blank margins."""
        return self._snap(box, self._to_gap)

    def is_blank(self, box: Box) -> bool:
        part = self._grey[self._reduced(box).slices]
        return not part.size or int(part.min()) > self._paper + INK_CONTRAST // 2

    def _reduced(self, box: Box) -> Box:
        return Box(*(side // self._step for side in box))

    def _snap(self, box: Box, rule: Rule) -> Box:
        small = self._reduced(box.intersection(self.whole))
        if min(small.width, small.height) < 4:
            return box.intersection(self.whole)
        y0, y1 = _both_ends(self._grey[:, small.x0 : small.x1], small.y0, small.y1, rule)
        x0, x1 = _both_ends(self._grey[y0:y1].T, small.x0, small.x1, rule)
        return Box(*(side * self._step for side in (x0, y0, x1, y1))).intersection(self.whole)

    def _to_edge(self, lines: Pixels, start: int, depth: int) -> int:
        reach = min(self._reach, max(1, depth // 5))
        first = max(0, start - reach)
        band = lines[first : start + reach + 1].astype(np.int16)
        strength = np.abs(np.diff(band, axis=0, prepend=band[:1])).clip(max=EDGE_CONTRAST).mean(axis=1) / EDGE_CONTRAST
        strength = (strength - np.median(strength) / 2).clip(min=0)
        if first == 0:
            strength[0] = 2 * LEAST_EDGE
        strength *= 1 - 0.4 * np.abs(np.arange(first, first + len(band)) - start) / reach
        edge = first + int(strength.argmax()) if strength.max() > LEAST_EDGE else start
        # The strongest edge may be the far side of a gutter.
        inked = (lines[edge : edge + reach] < self._paper).mean(axis=1) > 0.3
        return edge + int(inked.argmax())

    def _to_gap(self, lines: Pixels, start: int, depth: int) -> int:
        reach = min(2 * self._reach, depth // 4)
        first = max(0, start - reach)
        inked = lines[first : start + depth // 3 + 1].min(axis=1) < self._paper
        gaps = first + np.flatnonzero(~inked[: start - first + reach // 2 + 1])
        gaps = np.pad(gaps, (0, 1)) if first == 0 else gaps
        if not len(gaps):
            return self._to_edge(lines, start, depth)
        gap = int(gaps[np.where(gaps > start, 2 * (gaps - start), start - gaps).argmin()])
        return gap + int(inked[gap - first :].argmax())


def _both_ends(lines: Pixels, start: int, end: int, rule: Rule) -> tuple[int, int]:
    snapped = rule(lines, start, end - start), len(lines) - rule(lines[::-1], len(lines) - end, end - start)
    return snapped if snapped[1] - snapped[0] > 2 else (start, end)
