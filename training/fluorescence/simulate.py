"""Simulated micrographs: fields of cells with every structure, and scenes in which no cell is resolved."""

import cv2
import numpy as np

from slif.fluorescence.planes import Plane
from training.fluorescence.fields import (
    SIDE,
    Field,
    Image,
    X,
    Y,
    blank,
    blur,
    chance,
    dots,
    log_uniform,
    mottle,
    noise,
    random_field,
    rng,
    scatter,
    strands,
    uniform,
)
from training.fluorescence.structures import PAINTERS


def cell_planes() -> list[Plane]:
    """One field, with a plane for each of `PAINTERS`."""
    field = random_field()
    while field.nuclei.sum() < 2 * field.radius**2:
        field = random_field()
    return [photograph(paint(field) * _expression(field)) for paint in PAINTERS.values()]


def unresolved_planes() -> list[Plane]:
    """Two channels of tissue, a kymograph, single molecules or droplets."""
    scene = rng.choice(4, p=[0.6, 0.12, 0.16, 0.12])
    planes = _tissue() if scene == 0 else [(_kymograph, _molecules, _droplets)[scene - 1]() for _ in range(2)]
    return [photograph(plane) for plane in planes]


def photograph(image: Image) -> Plane:
    """Blur, light from outside the focus, and shot noise."""
    image = blur(image, uniform(0.35, 0.9))
    image += log_uniform(0.03, 0.7) * blur(image, uniform(2, 5))
    image /= np.percentile(image[::2, ::2], 99.7) + 0.02 * image.max() + 1e-6
    image += log_uniform(0.005, 0.09) * np.sqrt(image.clip(0) + 0.03) * noise(uniform(1, 1.4))
    return np.asarray(np.clip(image * 215 + 3, 0, 255), np.uint8)


def _expression(field: Field) -> Image:
    """Cells differ in brightness, transfected ones most."""
    spread = uniform(0.3, 0.8) if chance(0.25) else uniform(0.03, 0.25)
    return np.where(field.cells, field.per_cell(np.exp(rng.normal(0, spread, len(field.centres)))), 1)


def _tissue() -> list[Image]:
    grain = log_uniform(14, 70)
    folds = noise(grain) + 0.25 * noise(grain / 3)
    region = blur(abs(folds) < uniform(0.3, 0.9) if chance(0.5) else folds > uniform(-1.2, 0.2), 1)
    if chance(0.25):
        outline = np.hypot((X - SIDE / 2) / uniform(30, 75), (Y - SIDE / 2) / uniform(45, 78)) + 0.1 * noise(40)
        region = np.maximum(region, uniform(0, 1)) * blur(outline < 1, 1)
    size = uniform(0.6, 1.5)
    nuclei = np.minimum(dots(scatter(region + 0.02, region.sum() / size**2 / uniform(14, 50)), size, 0.3), 1.5)
    marked = region * mottle(grain / 2, uniform(0.2, 0.9))
    starts = scatter(marked, log_uniform(150, 900))
    forms = (
        marked * mottle(uniform(1.5, 4), uniform(0.15, 0.6)),
        marked * np.exp(-((noise(uniform(3, 6)) / 0.35) ** 2)),
        dots(starts, size * 1.3) + 0.15 * region * mottle(3, 0.3),
        strands(starts, rng.normal(uniform(0, 3), log_uniform(0.2, 3), len(starts)), 25, 0.35, 0.8) * (region + 0.2),
        nuclei,
    )
    return [forms[rng.integers(len(forms))], nuclei]


def _kymograph() -> Image:
    starts = scatter(blank() + 1, log_uniform(4, 60))
    angles = np.pi / 2 * rng.choice([-1, 1], len(starts)) + rng.normal(0, log_uniform(0.01, 0.6), len(starts))
    stripes = np.tile(mottle(2, 0.5)[0], (SIDE, 1))
    return (strands(starts, angles, 200, log_uniform(0.005, 0.2), 1.2) + uniform(0, 0.4) * stripes) * mottle(1.5, 0.3)


def _molecules() -> Image:
    return dots(scatter(blank() + 1, log_uniform(10, 500)), uniform(0.6, 1.8)) + uniform(0, 0.2) * mottle(1.2, 0.3)


def _droplets() -> Image:
    image, size = blank(), log_uniform(2, 22)
    for x, y in scatter(blank() + 1, uniform(0.03, 0.3) * (SIDE / size) ** 2 / 3 + 1).astype(int):
        cv2.circle(image, (x, y), int(size * uniform(0.3, 1.4)) + 1, uniform(0.8, 1), -1)
    return image
