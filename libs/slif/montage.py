"""Several pictures as one."""

import numpy as np

from slif.decoding import Pixels, check_size
from slif.records.base import Box

GUTTER_SHARE = 0.03
MIN_GUTTER = 12


def montage(pictures: list[Pixels], columns: int = 1, headroom: int = 0) -> tuple[Pixels, list[Box]]:
    """The pictures in rows on white, with `headroom` free above each, and where each one lies."""
    gutter = max(MIN_GUTTER, round(GUTTER_SHARE * max(picture.shape[1] for picture in pictures)))
    boxes: list[Box] = []
    top = headroom
    for first in range(0, len(pictures), columns):
        left = 0
        for picture in pictures[first : first + columns]:
            boxes.append(Box(left, top, left + picture.shape[1], top + picture.shape[0]))
            left = boxes[-1].x1 + gutter
        top = Box.around(boxes[first:]).y1 + gutter + headroom
    whole = Box.around(boxes)
    check_size(whole.x1, whole.y1)
    canvas = np.full((whole.y1, whole.x1, 3), 255, np.uint8)
    for picture, box in zip(pictures, boxes, strict=True):
        canvas[box.slices] = picture
    return canvas, boxes
