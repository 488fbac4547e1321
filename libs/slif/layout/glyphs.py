"""Find marks that may be lone letters. Line readers miss these, so the splitter has a small reader of its own."""

from string import ascii_letters
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from slif.decoding import Pixels
from slif.records.base import Box

CHARACTERS = ascii_letters
"""The reader's classes, followed by one for anything that is not a lone letter."""
PATCH = 24
CONTEXT = 1.9
"""A patch's side in glyph sizes: enough to show a dot, a bracket or the rest of a word."""
DARK_LEVELS, LIGHT_LEVELS = (70, 130, 195), (130, 215)


class Glyph(NamedTuple):
    box: Box
    light: bool
    """Whether it is lighter than its ground."""


def find_glyphs(grey: Pixels, least: float, most: float) -> list[Glyph]:
    """Connected marks of a height in the given range, at several thresholds, since letters also stand on pictures."""
    masks = [(grey < level, False) for level in DARK_LEVELS] + [(grey > level, True) for level in LIGHT_LEVELS]
    glyphs: dict[Glyph, None] = {}
    for mask, light in masks:
        stats = cv2.connectedComponentsWithStats(mask.view(np.uint8))[2][1:]
        _, _, width, height, area = stats.T
        likely = (height >= least) & (height <= most) & (width <= 1.8 * height) & (area >= 0.15 * width * height)
        glyphs |= dict.fromkeys(Glyph(Box(x, y, x + w, y + h), light) for x, y, w, h, _ in stats[likely].tolist())
    return list(glyphs)


def patches(grey: Pixels, glyphs: list[Glyph]) -> NDArray[np.float32]:
    """Of shape (glyphs, 1, PATCH, PATCH), with ink at 1 and the ground at 0."""
    found = np.empty((len(glyphs), 1, PATCH, PATCH), np.float32)
    for patch, (box, light) in zip(found, glyphs, strict=True):
        side, (x, y) = round(CONTEXT * max(box.width, box.height)), box.centre
        square = cv2.resize(cv2.getRectSubPix(grey, (side, side), (x - 0.5, y - 0.5)), (2 * PATCH, 2 * PATCH))
        square = cv2.resize(square if light else cv2.bitwise_not(square), (PATCH, PATCH), interpolation=cv2.INTER_AREA)
        low, high, _, _ = cv2.minMaxLoc(square)
        patch[0] = (square - np.float32(low)) / max(40, high - low)
    return found
