"""Simulated micrographs: fields of cells with every structure, and scenes in which no cell is resolved."""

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
    distance_inside,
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
from training.fluorescence.outlines import sheet
from training.fluorescence.structures import PAINTERS


def cell_planes() -> list[Plane]:
    """One field, with a plane for each of `PAINTERS`."""
    field = random_field()
    while field.nuclei.sum() < 2 * field.radius**2:
        field = random_field()
    return [photograph(paint(field) * _expression(field)) for paint in PAINTERS.values()]


def unresolved_planes() -> list[Plane]:
    """Two channels of tissue, a culture at low power, droplets, a kymograph or single molecules."""
    scenes = (
        _tissue,
        _low_power,
        _droplets,
        lambda: [_kymograph(), _kymograph()],
        lambda: [_molecules(), _molecules()],
    )
    return [photograph(plane) for plane in scenes[rng.choice(len(scenes), p=[0.45, 0.15, 0.2, 0.08, 0.12])]()]


def outline_planes() -> list[Plane]:
    return [photograph(plane) for plane in sheet()]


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


def _low_power() -> list[Image]:
    """Cells of a few pixels each, round or drawn out."""
    size = uniform(0.6, 1.3)
    centres = scatter(mottle(40, uniform(0, 1)), log_uniform(60, 900))
    marked = centres[: max(3, int(len(centres) * uniform(0.2, 1)))]
    angles = rng.normal(uniform(0, 3), log_uniform(0.1, 3), len(marked))
    bodies = dots(marked, size * uniform(1, 2)) + strands(marked, angles, log_uniform(3, 60), 0.1, size) * uniform(0, 2)
    return [bodies * mottle(3, 0.25), dots(centres, size, 0.2)]


def _droplets() -> list[Image]:
    """Perfect circles, filled or coated: droplets, beads and giant liposomes. Some have fused."""
    inside, size = blank(), log_uniform(3, 45)
    for x, y in scatter(blank() + 1, uniform(0.05, 0.5) * (SIDE / size) ** 2 / 3 + 1):
        disc = np.hypot(X - x, Y - y) < size * uniform(0.35, 1.3) + 1
        if not inside[disc].any() or chance(0.08):
            inside[disc] = uniform(0.8, 1)
    coat = np.exp(-distance_inside(inside > 0) / uniform(0.8, 1 + size / 12)) * (inside > 0)
    grain = mottle(uniform(1, 2.5), uniform(0, 0.2))
    return [(coat + uniform(0, 0.15) * inside if chance(0.5) else inside) * grain, inside * grain]
