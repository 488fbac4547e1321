"""Finds scale bars: flat, solid, free-standing rectangles near a tile's edge."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.typing import NDArray

from slif.decoding import Pixels
from slif.fluorescence.planes import Plane, brightest, quantile
from slif.records.base import Box

LEAST_LENGTH = 7
LEAST_SLENDER = 16
LEAST_CONTRAST = 60
LONGEST_SHARE = 0.8
EDGE_SHARE = 0.25
PALE_GROUND = 120
MARGIN = 3


def find_bars(image: Pixels, tile: Box) -> list[Box]:
    """In the image's pixels, the likeliest first."""
    tile = tile.intersection(Box(0, 0, image.shape[1], image.shape[0]))
    pixels = image[tile.slices]
    if not pixels.size:
        return []
    light = np.minimum(pixels[..., 0], pixels[..., 1])
    found = list(_level_bars(light))
    if quantile(light, 0.5) > PALE_GROUND:
        found += [(merit, bar) for merit, bar in _level_bars(255 - brightest(pixels), 205) if _is_slender(bar)]
    upright = _level_bars(np.ascontiguousarray(light.T), least_level=200)
    found += [(merit / 3, Box(bar.y0, bar.x0, bar.y1, bar.x1)) for merit, bar in upright if _is_slender(bar)]
    ranked = sorted(((merit * _placing(bar, tile), bar) for merit, bar in found), reverse=True)
    return [Box(x0 + tile.x0, y0 + tile.y0, x1 + tile.x0, y1 + tile.y0) for merit, (x0, y0, x1, y1) in ranked if merit]


def _is_slender(bar: Box) -> bool:
    """Asked of the rarer kinds of bar (dark, upright, at the top), which specks and letters would outnumber."""
    return max(bar.width, bar.height) >= max(LEAST_SLENDER, 4 * min(bar.width, bar.height))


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
        could_be_placed = length >= LEAST_SLENDER - 2 or y + thickness + 2 > (1 - EDGE_SHARE) * height
        if could_be_placed and max(1.3 * thickness, width / 60) <= length <= LONGEST_SHARE * width:
            yield from _if_bar(plane, Box(x, y, x + length, y + thickness))


def _if_bar(plane: Plane, rough: Box) -> Iterator[tuple[float, Box]]:
    """Gives the exact box, whose edges lie where the brightness falls to a half, whatever the blur."""
    height, width = plane.shape
    if rough.y0 == 0 or rough.y1 == height:
        return
    rows, columns = np.arange(rough.y0 - MARGIN, rough.y1 + MARGIN), np.arange(rough.x0 - MARGIN, rough.x1 + MARGIN)
    patch = plane[np.ix_(rows.clip(0, height - 1), columns.clip(0, width - 1))].astype(np.float32)
    profile = np.sort(patch[:, MARGIN:-MARGIN], axis=1)[:, rough.width // 2]
    level, ground = profile[MARGIN:-MARGIN].max(), (profile[:MARGIN].min() + profile[-MARGIN:].min()) / 2
    if level - ground < LEAST_CONTRAST:
        return
    ink = (patch - ground) / (level - ground)
    top, bottom = _extent(profile > (level + ground) / 2)
    left, right = _extent(ink[top:bottom].mean(axis=0) > 0.5)
    bar = Box(left, top, right, bottom)
    if bar.width >= max(LEAST_LENGTH, 1.4 * bar.height) and _is_drawn(ink, bar):
        x, y = int(columns[0]), int(rows[0])
        yield float(level * bar.width**0.5), Box(x + left, y + top, x + right, y + bottom)


def _extent(inked: NDArray[np.bool_]) -> tuple[int, int]:
    """Its start and end, at most a pixel beyond the rough box."""
    inside = np.flatnonzero(inked[MARGIN - 1 : 1 - MARGIN]) + MARGIN - 1
    return (int(inside[0]), int(inside[-1]) + 1) if inside.size else (MARGIN, MARGIN + 1)


def _is_drawn(ink: NDArray[np.float32], bar: Box) -> bool:
    """Flat and evenly thick from end to end, and joined to nothing."""
    body = ink[bar.y0 : bar.y1, bar.x0 + 1 : bar.x1 - 1]
    thickness = (body > 0.5).sum(axis=0) if bar.height > 3 else body.clip(0, 1).sum(axis=0)
    above, below = (ink[rows, bar.x0 : bar.x1].min(axis=0) for rows in (np.s_[: bar.y0], np.s_[bar.y1 :]))
    ends = [ink[bar.y0 : bar.y1, columns].mean(axis=0).min() for columns in (np.s_[: bar.x0], np.s_[bar.x1 :])]
    joined = int((above > 0.6).sum() + (below > 0.6).sum())
    # Only a thick bar can be told from a frame when it runs into the tile's edge.
    free = max(ends) < 0.5 or (min(ends) < 0.3 and bar.height > 3 and bar.width > 20)
    # A vesicle is as short as this, but tapers.
    leeway = 0.04 if bar.width < 14 else 0.1
    flat = body.max(axis=0).std() < leeway and thickness.std() < 1.2 * leeway * thickness.mean()
    is_side_of_frame = any(min(side[:2].max(), side[-2:].max()) > 0.5 for side in (above, below))
    return bool(flat and free and not is_side_of_frame and joined <= (bar.width - 12) / 12 + 0.9)
