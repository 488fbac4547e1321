"""Sheets of cells seen by their outlines: epithelia, roots and the jigsaw cells of a leaf."""

import cv2
import numpy as np

from training.fluorescence.fields import (
    SIDE,
    Image,
    X,
    Y,
    blur,
    chance,
    distance_inside,
    dots,
    log_uniform,
    mottle,
    noise,
    rng,
    scatter,
    uniform,
)


def sheet() -> list[Image]:
    """The outlines, and the nuclei."""
    jigsaw = chance(0.2)
    size = log_uniform(45, 120) if jigsaw else log_uniform(12, 75)
    labels = _tiling(size, jigsaw)
    present = _present(labels, size)
    labels = np.where(present, labels, -1)
    border = (np.diff(labels, axis=0, append=labels[-1:]) != 0) | (np.diff(labels, axis=1, append=labels[:, -1:]) != 0)
    depth = distance_inside(~border)
    if not jigsaw and chance(0.6):
        # Loose cells round off, and leave gaps where three meet.
        rounding = size * uniform(0.12, 0.3)
        depth = abs(distance_inside(depth < rounding) - rounding * uniform(0.8, 1))
        depth = np.where(distance_inside(~border) < rounding, depth, distance_inside(~border))
    width = max(0.6, size * log_uniform(0.015, 0.075))
    lines = np.exp(-((depth / width) ** uniform(0.8, 2))) * mottle(size / uniform(1.5, 5), uniform(0.15, 0.6))
    lines *= mottle(max(1.5, 2 * width), uniform(0.05, 0.4))
    if chance(0.25):
        lines += dots(scatter(lines**3 + 1e-9, lines.sum() / width / uniform(15, 60)), width)
    brightness = np.exp(rng.normal(0, log_uniform(0.1, 0.9), labels.max() + 2)).astype(np.float32)[labels]
    nuclei = blur((depth > size * uniform(0.16, 0.26)) & present, size / 25) * mottle(3, 0.12)
    # The next layer of cells, out of focus.
    lines += log_uniform(0.05, 0.7) * blur(np.rot90(lines), width + uniform(0.5, 3)) * blur(present, 3)
    haze = present * (1 - uniform(0, 0.7) * nuclei.clip(0, 1)) * mottle(uniform(1.5, 6), uniform(0.08, 0.35))
    image = lines * blur(brightness, width) ** 0.5 + log_uniform(0.04, 0.15 if jigsaw else 0.6) * haze * brightness
    if chance(0.3):
        image += uniform(0.1, 0.5) * dots(scatter(present + 1e-9, (SIDE / size) ** 2 * uniform(1, 6)), width * 0.7)
    return [image * mottle(60, uniform(0, 0.35)), nuclei]


def _tiling(size: float, jigsaw: bool) -> np.ndarray:
    """The number of the nearest point of a jittered grid, in a stretched and rippled plane."""
    ripple, grain = (uniform(0.06, 0.14), size / uniform(4, 7)) if jigsaw else (uniform(0.01, 0.08), size / 2)
    stretch, reach = log_uniform(1, 1.8) if chance(0.4) else 1, 2 * SIDE
    places = (X - SIDE / 2 + ripple * size * noise(grain)) + 1j * (Y - SIDE / 2 + ripple * size * noise(grain))
    places = places * np.exp(1j * uniform(0, np.pi))
    rows, columns = np.mgrid[0:reach:size, 0:reach:size]
    columns = columns + chance(0.75) * (np.arange(len(rows))[:, None] % 2) * size / 2
    seeds = np.stack([rows, columns]).reshape(2, -1) + rng.normal(0, size * uniform(0.06, 0.26), (2, rows.size))
    canvas = np.ones((reach, reach), np.uint8)
    canvas[tuple(seeds.clip(0, reach - 1).astype(int))] = 0
    _, nearest = cv2.distanceTransformWithLabels(canvas, cv2.DIST_L2, 5, labelType=cv2.DIST_LABEL_PIXEL)
    x, y = ((part + SIDE).clip(0, reach - 1).astype(int) for part in (places.real / stretch, places.imag * stretch))
    return nearest[y, x]


def _present(labels: np.ndarray, size: float) -> np.ndarray:
    """The sheet fills the view, or is a band, a disc or scattered clumps of whole cells."""
    if size > 50 or chance(0.45):
        return labels >= 0
    offset = SIDE / 2 + 8 * noise(60)
    shapes = (abs(Y - offset) < uniform(25, 55), np.hypot(X - offset, Y - offset) < uniform(55, 80), noise(70) > -0.3)
    inside = shapes[rng.integers(len(shapes))]
    return (np.bincount(labels.ravel(), inside.ravel()) > 0.5 * np.bincount(labels.ravel()))[labels]
