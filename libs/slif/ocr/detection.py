"""Finds the lines of text in an image.

The network marks the core of each line, which is thinner and shorter than its ink so that close lines stay apart.
It also tells the line's thickness and direction, from which the core is grown back.
"""

import math
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from slif.decoding import Pixels
from slif.inference import Model
from slif.ocr.strips import Strip

STRIDE = 2
"""Pixels to a cell of the core map."""
GRAIN = 32
"""The network needs sides that are multiples of this."""
CORE_SHARE, CORE_END, MIN_CORE = 0.45, 0.12, 3.2
"""The core's share of a line's thickness, the share of it cut from each end, and its least size in pixels."""
USUAL_THICKNESS = 12
CORE_CHANCE, MIN_PEAK = 0.35, 0.55
FIRST_PIXELS, MAX_PIXELS = (500_000, 1_600_000), 8_000_000
"""The range of sizes at which an image is first looked at, and the most for a second look."""
BAND_PIXELS, BAND_OVERLAP = 2_000_000, 96
FIRST_ZOOM, MAX_ZOOM = 1.5, 2.0
"""The most by which it is enlarged for the first look, and for the second."""
MIN_THICKNESS = 7.5
"""Where the smaller lines are thinner than this, the image gets a second look at a larger size."""
SNAP_DEGREES = 12


class LineFinder:
    def __init__(self, path: Path) -> None:
        self._model = Model(path)

    def __call__(self, pixels: Pixels) -> list[Strip]:
        area = pixels.shape[0] * pixels.shape[1]
        zoom = min(FIRST_ZOOM, math.sqrt(np.clip(area, *FIRST_PIXELS) / area))
        strips = self._at_zoom(pixels, zoom)
        if not strips:
            return []
        small = float(np.percentile([strip.thickness for strip in strips], 25))
        closer = min(MAX_ZOOM, 1.3 * MIN_THICKNESS / small, math.sqrt(MAX_PIXELS / area))
        return self._at_zoom(pixels, closer) if small * zoom < MIN_THICKNESS and closer > 1.2 * zoom else strips

    def _at_zoom(self, pixels: Pixels, zoom: float) -> list[Strip]:
        if zoom != 1:
            filtering = cv2.INTER_AREA if zoom < 0.7 else cv2.INTER_LINEAR
            pixels = np.asarray(cv2.resize(pixels, None, fx=zoom, fy=zoom, interpolation=filtering))
        height, width = pixels.shape[:2]
        page = cv2.copyMakeBorder(pixels, 0, -height % GRAIN, 0, -width % GRAIN, cv2.BORDER_CONSTANT, value=(255,) * 3)
        return [
            Strip(x / zoom, y / zoom, length / zoom, thickness / zoom, angle)
            for x, y, length, thickness, angle in strips_in(self._marked(np.asarray(page)))
        ]

    def _marked(self, page: Pixels) -> NDArray[np.float32]:
        """A large page is taken in overlapping bands, since the model keeps the memory of its largest call."""
        step = GRAIN * max(8, BAND_PIXELS // page.shape[1] // GRAIN)
        bands = []
        for top in range(0, len(page), step):
            start = max(0, top - BAND_OVERLAP)
            output = self._model(page[None, start : top + step + BAND_OVERLAP])[0][0]
            bands.append(output[:, (top - start) // (2 * STRIDE) :][:, : step // (2 * STRIDE)])
        return np.concatenate(bands, axis=1)


def strips_in(output: NDArray[np.float32]) -> list[Strip]:
    """`output` has, for each 2 x 2 cells, four planes of the core's logits and three of the line's shape."""
    _, rows, columns = output.shape
    logits = np.empty((2 * rows, 2 * columns), np.float32)
    for plane in range(4):
        logits[plane // 2 :: 2, plane % 2 :: 2] = output[plane]
    inside = logits > math.log(CORE_CHANCE / (1 - CORE_CHANCE))
    _, cores = cv2.connectedComponents(inside.view(np.uint8), connectivity=4)
    y, x = np.nonzero(inside)
    order = np.argsort(cores[y, x], kind="stable")
    y, x = y[order], x[order]
    chances = 1 / (1 + np.exp(-logits[y, x]))
    cells = np.column_stack([chances, (x + 0.5) * STRIDE, (y + 0.5) * STRIDE, output[4:, y // 2, x // 2].T])
    parts = np.split(cells, np.flatnonzero(np.diff(cores[y, x])) + 1)
    return [_grown(part[:, 0], part[:, 1:3], part[:, 3:]) for part in parts if part[:, 0].max(initial=0) >= MIN_PEAK]


def _grown(chances: NDArray[np.float64], points: NDArray[np.float64], shapes: NDArray[np.float64]) -> Strip:
    weights = chances / chances.sum()
    centre, (log_thickness, cos, sin) = weights @ points, weights @ shapes
    thickness, offsets = USUAL_THICKNESS * math.exp(log_thickness), points - centre
    angle = _angle(math.degrees(math.atan2(sin, cos)) / 2, (offsets.T * weights) @ offsets, thickness)
    strip = Strip(float(centre[0]), float(centre[1]), 0, thickness, angle)
    along, reach = offsets @ strip.frame[0], STRIDE / 2 + CORE_END * thickness
    return strip.part(float(along.min()) - reach, float(along.max()) + reach)


def _angle(predicted: float, spread: NDArray[np.float64], thickness: float) -> float:
    """From -80 to 100 degrees. A long core shows its direction more exactly than the network tells it."""
    is_long = spread.trace() > (2.5 * thickness) ** 2 / 12
    measured = math.degrees(math.atan2(-2 * spread[0, 1], spread[0, 0] - spread[1, 1])) / 2
    angle = ((measured if is_long else predicted) + 80) % 180 - 80
    square = 90 * round(angle / 90)
    return square if abs(angle - square) < (3 if is_long else SNAP_DEGREES) else angle
