"""Finds scale bars: flat, solid, free-standing rectangles near a tile's edge."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from slif.decoding import Pixels
from slif.fluorescence.masking import Plane, brightest
from slif.records.base import Box

LEAST_LENGTH = 7
LEAST_CONTRAST = 60
LONGEST_SHARE = 0.8
EDGE_SHARE = 0.25


def find_bars(image: Pixels, tile: Box, insets: Sequence[Box] = ()) -> list[Box]:
    """In the image's pixels, the likeliest first. An inset's bar is not the tile's."""
    tile = tile.intersection(Box(0, 0, image.shape[1], image.shape[0]))
    pixels = image[tile.slices]
    if not pixels.size:
        return []
    light = np.minimum(pixels[..., 0], pixels[..., 1])
    found = [*_level_bars(light), *(pair for pair in _level_bars(255 - brightest(pixels), 205) if _is_slender(pair[1]))]
    upright = _level_bars(np.ascontiguousarray(light.T), least_level=200)
    found += [(merit / 3, Box(bar.y0, bar.x0, bar.y1, bar.x1)) for merit, bar in upright if _is_slender(bar)]
    ranked = sorted(((merit * _placing(bar, tile), bar) for merit, bar in found), reverse=True)
    bars = [Box(x0 + tile.x0, y0 + tile.y0, x1 + tile.x0, y1 + tile.y0) for merit, (x0, y0, x1, y1) in ranked if merit]
    return [bar for bar in bars if not any(bar.share_inside(inset) > 0.5 for inset in insets)]


def _is_slender(bar: Box) -> bool:
    """Asked of the rarer kinds of bar (dark, upright, at the top), which specks and letters would outnumber."""
    return max(bar.width, bar.height) >= max(16, 4 * min(bar.width, bar.height))


def _placing(bar: Box, tile: Box) -> float:
    """Bars stand along the bottom, sometimes along the top, and never in the middle."""
    if bar.y1 > (1 - EDGE_SHARE) * tile.height:
        return 1.0
    return 0.4 if 0 < bar.y0 < EDGE_SHARE * tile.height and _is_slender(bar) else 0.0


def _level_bars(plane: Plane, least_level: int = 90) -> Iterator[tuple[float, Box]]:
    height, width = plane.shape
    thickest = min(61, max(9, height // 8)) | 1
    raised = cv2.morphologyEx(plane, cv2.MORPH_TOPHAT, np.ones((thickest, 1), np.uint8))
    # A bar on a bright cell parts from it near its own brightness.
    crests = cv2.dilate(plane, np.ones((5, 1), np.uint8))
    mask = ((raised > LEAST_CONTRAST) & (plane > least_level) & (plane > crests - crests // 3)).view(np.uint8)
    lines = cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((1, LEAST_LENGTH), np.uint8))
    for contour in cv2.findContours(lines, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, length, thickness = cv2.boundingRect(contour)
        if max(1.3 * thickness, width / 60) <= length <= LONGEST_SHARE * width:
            yield from _if_bar(plane, Box(x, y, x + length, y + thickness))


def _if_bar(plane: Plane, rough: Box) -> Iterator[tuple[float, Box]]:
    window = rough.grown(3).intersection(Box(0, 0, plane.shape[1], plane.shape[0]))
    patch = plane[window.slices].astype(np.float32)
    rows = np.sort(plane[rough.slices], axis=1)[:, rough.width // 2]
    level, ground = float(rows.max()), float(np.sort(patch, axis=None)[patch.size // 4])
    if level - ground < LEAST_CONTRAST:
        return
    # Its edges lie where the brightness falls to a half, whatever the blur.
    ink = (patch - ground) / (level - ground)
    crest = ink[rough.y0 - window.y0 + int(rows.argmax())]
    columns = np.flatnonzero(crest > 0.5)
    columns = columns[(columns >= rough.x0 - window.x0 - 1) & (columns <= rough.x1 - window.x0)]
    left, right = int(columns[0]), int(columns[-1]) + 1
    solid = np.flatnonzero((ink[:, left:right] > 0.5).mean(axis=1) > 0.8)
    solid = solid[(solid >= rough.y0 - window.y0 - 1) & (solid <= rough.y1 - window.y0)]
    if right - left < LEAST_LENGTH or not solid.size:
        return
    top, bottom = int(solid[0]), int(solid[-1]) + 1
    thickness = ink[max(0, top - 1) : bottom + 1, left + 1 : right - 1].clip(0, 1).sum(axis=0)
    stray = (ink[max(0, top - 3) : bottom + 3, [left, left + 1, right - 2, right - 1]] > 0.6).sum() / 4 - (bottom - top)
    even = crest[left + 1 : right - 1].std() < 0.09 and thickness.std() < 0.1 * thickness.mean() + 0.05
    if even and stray < 1.3 and right - left >= 1.4 * (bottom - top):
        yield (
            level * (right - left) ** 0.5,
            Box(window.x0 + left, window.y0 + top, window.x0 + right, window.y0 + bottom),
        )
