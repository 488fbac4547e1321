"""What is drawn on a page, apart from its text.

Marks come from a rendering at one pixel a point, not from the page's objects. So tiled, clipped and white objects
count as they look.
"""

from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np
from numpy.typing import NDArray

from slif.decoding import Pixels
from slif.records.base import Box
from slif.sources.pdf.geometry import POINT, placed

MIN_CONTRAST = 12
RULE_THICKNESS, RULE_LENGTH = 4 * POINT, 40 * POINT
MAX_MARKS = 3_000
# In pixels.
MIN_INK = 4
FRAME_THICKNESS = 4


@dataclass(frozen=True, eq=False)
class Item:
    box: Box
    kind: Literal["mark", "rule", "label"]


def find_marks(pixels: Pixels, page: Box, texts: list[Box], captions: list[Box]) -> tuple[list[Item], list[Box]]:
    """The marks, and the frames: outlines and tints that hold a caption, which are not marks themselves."""
    free = np.ones(pixels.shape[:2], bool)
    for text in texts:
        free[placed(text.grown(POINT // 2), page, 1 / POINT).slices] = False
    ink = _differs(pixels, np.full(3, 255)) & free
    blots = _blots(ink)
    holders = (blot for blot in blots if any(box.share_inside(_on_page(blot, page)) > 0.9 for box in captions))
    frames = [blot for blot in holders if _is_closed(ink[blot.slices])]
    for frame in frames:
        inside = frame.grown(-FRAME_THICKNESS).slices
        ink[frame.slices] = False
        ink[inside] = _differs(pixels[inside], _edge_colour(pixels[inside])) & free[inside]
    boxes = (_on_page(blot, page) for blot in (_blots(ink) if frames else blots))
    return [Item(box, "rule" if _is_rule(box) else "mark") for box in boxes], [_on_page(box, page) for box in frames]


def _differs(pixels: Pixels, background: NDArray[np.generic]) -> NDArray[np.bool_]:
    colour = background.astype(float)
    return np.equal(cv2.inRange(pixels, colour - MIN_CONTRAST, colour + MIN_CONTRAST), 0)


def _blots(ink: NDArray[np.bool_]) -> list[Box]:
    """The largest first, in pixels."""
    stats = cv2.connectedComponentsWithStats(ink.view(np.uint8), connectivity=8)[2][1:]
    largest = stats[np.argsort(-stats[:, cv2.CC_STAT_AREA], kind="stable")[:MAX_MARKS]].tolist()
    return [Box(x, y, x + width, y + height) for x, y, width, height, area in largest if area >= MIN_INK]


def _on_page(blot: Box, page: Box) -> Box:
    return Box(*(origin + POINT * value for origin, value in zip((page.x0, page.y0) * 2, blot, strict=True)))


def _is_closed(ink: NDArray[np.bool_]) -> bool:
    """Whether it has ink along three of its sides."""
    edges = (side[:FRAME_THICKNESS].any(axis=0).mean() for side in (ink, ink[::-1], ink.T, ink.T[::-1]))
    return min(ink.shape) > 3 * FRAME_THICKNESS and sum(bool(share > 0.7) for share in edges) >= 3


def _edge_colour(pixels: Pixels) -> NDArray[np.float64]:
    colour: NDArray[np.float64] = np.median(
        np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]]), axis=0
    )
    return colour


def _is_rule(box: Box) -> bool:
    return min(box.width, box.height) <= RULE_THICKNESS and max(box.width, box.height) >= RULE_LENGTH
