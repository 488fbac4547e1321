"""A legend's entries: the labels that follow a small sample of a line, a marker or a fill."""

import cv2
import numpy as np

from slif.axes.canvas import Canvas, Label
from slif.decoding import Pixels
from slif.records.base import Box

KEY_REACH = 7.0
"""A key begins within so many letter heights of its label."""
NEAR = 0.45
"""How far from its plot a legend may stand, as a share of the plot's size."""
MAX_KEY_GAP, MIN_KEY_WIDTH, MAX_KEY_HEIGHT = 2.0, 0.4, 2.6


def has_key(canvas: Canvas, label: Label) -> bool:
    """Whether a small mark of its own stands just before the label."""
    if not label.is_level:
        return False
    box, size = label.box, label.size
    before = Box(round(box.x0 - KEY_REACH * size), round(box.y0 - 1.5 * size), box.x0, round(box.y1 + 1.5 * size))
    before = before.intersection(Box(0, 0, canvas.tile.width, canvas.tile.height))
    if not before.area or not canvas.ink[before.slices].any():
        return False
    marks = cv2.connectedComponentsWithStats(np.ascontiguousarray(canvas.ink[before.slices]))[2][1:].tolist()
    level = box._replace(x0=before.width, y0=box.y0 - before.y0, y1=box.y1 - before.y0)
    return any(
        (x > 0 or before.x0 == 0) and _is_key(Box(x, y, x + width, y + height), area, level, size)
        for x, y, width, height, area in marks
    )


def _is_key(mark: Box, inked: int, label: Box, size: float) -> bool:
    if label.x0 - mark.x1 > MAX_KEY_GAP * size or mark.width < MIN_KEY_WIDTH * size + 2:
        return False
    if mark.height <= MAX_KEY_HEIGHT * size + 2:
        return abs(mark.centre[1] - label.centre[1]) < 0.5 * size
    # Keys that are stacked closely run into one another, and make a narrow, dense column.
    return mark.y0 < label.y0 + 2 and mark.y1 > label.y1 - 2 and mark.width < 3 * size and inked > 0.35 * mark.area


def entries(keyed: list[Label]) -> list[str]:
    """Of the labels that have a key, those that line up with another; alone, only one that has a word."""

    def in_line(one: Label, other: Label) -> bool:
        across, down = one.box.gap(other.box)
        stacked = abs(one.box.x0 - other.box.x0) < 0.6 * one.size and down < 2.5 * one.size
        abreast = abs(one.box.centre[1] - other.box.centre[1]) < 0.4 * one.size and across < 8 * one.size
        return other is not one and (stacked or (abreast and one.value is None))

    named = [label for label in keyed if any(map(str.isalnum, label.text))]
    lined_up = [label for label in named if any(in_line(label, other) for other in named)]
    if not lined_up and len(named) == 1 and sum(map(str.isalpha, named[0].text)) > 2 and "=" not in named[0].text:
        lined_up = named
    in_one_row = bool(lined_up) and Box.around(label.box for label in lined_up).height < 2 * lined_up[0].size
    return [label.text for label in sorted(lined_up, key=lambda label: label.box.x0 if in_one_row else label.box.y0)]


def entries_beside(pixels: Pixels, area: Box, loose: list[Label]) -> list[str]:
    """A legend that stands outside the plot's tile. `loose` are the labels that lie in no plot."""
    near = [
        label for label in loose if label.is_level and max(label.box.gap(area)) < NEAR * max(area.width, area.height)
    ]
    if len(near) < 2:
        return []
    margin = round(KEY_REACH * max(label.size for label in near))
    region = Box.around(label.box for label in near).grown(margin).intersection(Box(0, 0, *pixels.shape[1::-1]))
    canvas = Canvas(pixels, region, near)
    found = entries([label for label in canvas.labels if label.value is None and has_key(canvas, label)])
    return found if len(found) > 1 else []
