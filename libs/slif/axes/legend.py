"""A legend's entries: the labels that follow a small sample of a line, a marker or a fill."""

import cv2
import numpy as np

from slif.axes.canvas import Canvas, Label
from slif.records.base import Box

KEY_REACH = 5.0
"""A key begins within so many letter heights of its label."""
MAX_KEY_GAP, MIN_KEY_WIDTH, MAX_KEY_HEIGHT = 1.6, 0.4, 2.2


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
    middle = box.centre[1] - before.y0
    return any(
        before.width - x - width <= MAX_KEY_GAP * size
        and width >= MIN_KEY_WIDTH * size + 2
        and (x > 0 or before.x0 == 0)
        # Keys that are stacked closely run into one another, and are then known by being narrow.
        and (
            (height <= MAX_KEY_HEIGHT * size + 2 and abs(y + height / 2 - middle) < 0.5 * size)
            or (
                y < middle - 0.3 * size
                and y + height > middle + 0.3 * size
                and width < 3 * size < height + size
                and area > 0.35 * width * height
            )
        )
        for x, y, width, height, area in marks
    )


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
    return [
        label.text for label in sorted(lined_up, key=lambda label: (label.box.y1 // (label.size or 1), label.box.x0))
    ]
