"""Places on a page are `Box`es in tenths of a point, with y downwards.

Text may run in four directions. A "turn" counts the quarter turns, clockwise about the origin, that set it upright.
"""

from slif.records.base import Box

POINT = 10


def turned(box: Box, turns: int) -> Box:
    for _ in range(turns % 4):
        box = Box(-box.y1, box.x0, -box.y0, box.x1)
    return box


def x_overlap(one: Box, other: Box) -> int:
    """Negative when they are apart."""
    return min(one.x1, other.x1) - max(one.x0, other.x0)


def y_overlap(one: Box, other: Box) -> int:
    return min(one.y1, other.y1) - max(one.y0, other.y0)


def distance(one: Box, other: Box) -> int:
    """Negative when they overlap."""
    return -min(x_overlap(one, other), y_overlap(one, other))


def placed(box: Box, origin: Box, scale: float) -> Box:
    """In the pixels of an image that shows `origin`."""
    x0, y0, x1, y1 = box.x0 - origin.x0, box.y0 - origin.y0, box.x1 - origin.x0, box.y1 - origin.y0
    return Box(int(x0 * scale), int(y0 * scale), int(x1 * scale) + 1, int(y1 * scale) + 1)
