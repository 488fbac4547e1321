"""Paints each structure into a field of cells, in the several forms that its markers take."""

from collections.abc import Callable

import numpy as np

from training.fluorescence.fields import (
    Field,
    Image,
    at,
    blur,
    chance,
    dots,
    log_uniform,
    mottle,
    noise,
    rng,
    scatter,
    strands,
    uniform,
)


def nucleus(field: Field) -> Image:
    if field.dividing:
        starts = scatter(field.in_nucleus, field.count * uniform(12, 40))
        return np.minimum(strands(starts, uniform(0, 7, len(starts)), field.radius * 0.6, 0.3, field.radius / 5), 1.2)
    image = field.nuclei * mottle(field.radius / uniform(4, 12), uniform(0.02, 0.22))
    image *= 1 - uniform(0, 0.85) * field.nucleoli
    if chance(0.15):
        image += uniform(0.3, 0.9) * dots(scatter(field.nuclei, field.count * 10), field.radius / 14) * field.nuclei
    return image + chance(0.3) * uniform(0, 0.2) * field.cytoplasm(1.5)


def nucleolus(field: Field) -> Image:
    body = field.nucleoli * mottle(field.radius / 10, uniform(0, 0.4))
    if chance(0.3):
        body = np.maximum(0, body - uniform(0.4, 0.9) * blur(field.nucleoli, field.radius / 12) ** 2) * 1.6
    return body + log_uniform(0.02, 0.4) * field.nuclei * mottle(2, 0.1) + uniform(0, 0.06) * field.cytoplasm(1.5)


def nuclear_puncta(field: Field) -> Image:
    room = (field.in_nucleus > 0.08 * field.radius) * (1 - field.nucleoli).clip(0)
    spots = dots(scatter(room, field.count * log_uniform(2, 50)), field.radius * uniform(0.025, 0.07))
    if chance(0.35):
        speckles = np.maximum(0, noise(field.radius * uniform(0.09, 0.18)) - uniform(0.3, 0.9))
        spots = speckles * room
    return spots + log_uniform(0.04, 0.4) * field.nuclei * (1 - 0.6 * field.nucleoli) * mottle(2, 0.15)


def nuclear_membrane(field: Field) -> Image:
    rim = np.exp(-field.in_nucleus / max(0.8, field.radius * uniform(0.03, 0.08))) * field.nuclei
    rim *= mottle(uniform(1.5, 5), uniform(0.05, 0.45))
    inside = uniform(0.02, 0.2) * field.nuclei * mottle(field.radius / 6, 0.25)
    return rim + inside + chance(0.3) * uniform(0, 0.12) * er(field)


def cytosol(field: Field) -> Image:
    image = field.cytoplasm(log_uniform(1, 6), uniform(0.05, 0.5)) * _soft_edge(field)
    return image * mottle(uniform(1, 3), uniform(0.02, 0.18)) * _vacuoles(field)


def whole_cell(field: Field) -> Image:
    image = _filled(field)
    return image + uniform(0.3, 1) * (plasma_membrane if chance(0.6) else actin)(field) if chance(0.2) else image


def _filled(field: Field) -> Image:
    image = field.cytoplasm(log_uniform(1, 8), uniform(0.85, 1.5)) * _soft_edge(field)
    image *= mottle(uniform(1, 4), uniform(0.02, 0.15)) * (1 - uniform(0, 0.4) * field.nucleoli)
    return image * _vacuoles(field)


def vesicles(field: Field) -> Image:
    density = field.cytoplasm(log_uniform(0.4, 4), 0.02) * _one_side(field, uniform(0, 1.5))
    points = scatter(density, field.count * log_uniform(4, 130) * min(1, field.radius / 14))
    size = field.radius * log_uniform(0.02, 0.1)
    if chance(0.2):
        # A centrosome, an aggregate or a few large bodies.
        points, size = points[: max(2, int(field.count * uniform(1, 5)))], field.radius * uniform(0.05, 0.16)
    spots = dots(points, size, uniform(0.3, 0.7))
    if size > 1.2 and chance(0.3):
        spots = spots * np.exp(-1.5 * spots) * 4
    return spots + log_uniform(0.01, 0.35) * (cytosol if chance(0.7) else _filled)(field)


def mitochondria(field: Field) -> Image:
    density = field.cytoplasm(log_uniform(0.5, 2.5)) * _one_side(field, uniform(0, 1.2))
    starts = scatter(
        density * mottle(field.radius / 2, 0.4), field.count * uniform(*(12, 45) if field.packed else (30, 120))
    )
    angles = at(field.bearing, starts) + rng.normal(np.pi / 2 * field.packed, uniform(0.4, 1.5), len(starts))
    tubes = strands(starts, angles, field.radius * log_uniform(0.25, 1), 0.4, field.radius * uniform(0.04, 0.09))
    image = np.minimum(tubes, 1.2) * mottle(2, uniform(0.05, 0.3)) * field.cytoplasm(4, 0.05)
    return image + uniform(0, 0.08) * cytosol(field)


def er(field: Field) -> Image:
    grain = max(1.6, field.radius * uniform(0.08, 0.2))
    net = np.exp(-((noise(grain) / 0.35) ** 2)) + 0.6 * np.exp(-((noise(grain * 1.4) / 0.3) ** 2))
    sheets = field.cytoplasm(uniform(0.3, 0.9)) * mottle(field.radius / 3, 0.3) * uniform(0.1, 0.9)
    envelope = uniform(0, 0.9) * np.exp(-field.from_nucleus / 1.2) * ~field.nuclei
    image = (net * mottle(grain, 0.25) + sheets + 0.15) * field.cytoplasm(log_uniform(0.7, 3), uniform(0, 0.2))
    return (image + envelope) * _soft_edge(field)


def golgi(field: Field) -> Image:
    density = field.cytoplasm(uniform(0.15, 0.35), 0.03) * _one_side(field, log_uniform(2.5, 14))
    starts = scatter(density, field.count * uniform(6, 26))
    angles = at(field.bearing, starts) + rng.normal(np.pi / 2, 0.9, len(starts))
    ribbon = strands(starts, angles, field.radius * uniform(0.15, 0.5), 0.7, field.radius * uniform(0.05, 0.11))
    haze = log_uniform(0.01, 0.15) * (vesicles if chance(0.4) else cytosol)(field)
    return ribbon * mottle(2.5, 0.3) + uniform(0, 0.7) * blur(ribbon, field.radius / 6) + haze


def _spindles(field: Field) -> Image:
    axes = np.repeat(uniform(0, np.pi, len(field.centres)), 50) + np.pi * rng.integers(2, size=50 * len(field.centres))
    poles = np.repeat(field.centres, 50, axis=0) - field.radius * np.column_stack([np.cos(axes), np.sin(axes)])
    angles = axes + rng.normal(0, uniform(0.3, 1.2), len(axes))
    fibres = strands(poles, angles, 1.3 * field.radius, 0.06, field.radius / 25)
    return fibres * field.cells + uniform(0.1, 0.4) * field.cells * mottle(2, 0.2)


def microtubules(field: Field) -> Image:
    if field.dividing:
        return _spindles(field)
    starts = scatter(
        field.cytoplasm(uniform(0.4, 1.5), 0.1),
        field.count * uniform(*(35, 110) if field.packed else (90, 300)) * min(1, field.radius / 14),
    )
    swirl = rng.choice([-1, 1], len(starts)) * (1.4 if field.packed else uniform(0.2, 1.1))
    angles = at(field.bearing, starts) + swirl + rng.normal(0, 0.3, len(starts))
    fibres = strands(starts, angles, field.radius * uniform(1.4, 3.2), uniform(0.1, 0.26), field.radius / 45)
    image = fibres * field.cytoplasm(uniform(1.2, 5), uniform(0.05, 0.55)) * _soft_edge(field)
    return image + uniform(0.02, 0.3) * cytosol(field)


def actin(field: Field) -> Image:
    starts = scatter(field.cells, field.count * uniform(10, 60))
    grain = field.per_cell(uniform(0, np.pi, len(field.centres)))
    angles = (
        at(grain, starts) + rng.normal(0, uniform(0.05, 0.4), len(starts)) + np.pi * rng.integers(2, size=len(starts))
    )
    fibres = strands(starts, angles, field.radius * uniform(1.2, 3.2), 0.02, field.radius * uniform(0.02, 0.06))
    cortex = np.exp(-field.depth / max(1, field.radius * uniform(0.04, 0.16))) * mottle(field.radius / 2, 0.5)
    mesh = uniform(0.08, 0.35) * mottle(uniform(1.5, 3), uniform(0.15, 0.4)) * field.cytoplasm(9, uniform(0.3, 1))
    if field.packed and chance(0.25):
        cortex, fibres, mesh = 1.3 * blur(cortex, 1.2) * mottle(2, 0.4), 0.7 * fibres, 1.4 * mesh
    return (fibres * mottle(uniform(2, 12), 0.25) + uniform(0.15, 0.9) * cortex + mesh) * field.cells


def plasma_membrane(field: Field) -> Image:
    outline = np.exp(-field.depth / max(0.6, field.radius * uniform(0.02, 0.09))) * field.cells
    outline *= mottle(field.radius / 1.5, uniform(0.08, 0.4))
    if field.packed and chance(0.25):
        outline = 0.2 * outline + dots(scatter(outline**3, field.count * uniform(8, 40)), field.radius / 24)
    inside = field.cytoplasm(9, uniform(0.2, 1)) * mottle(3, 0.15)
    return outline + log_uniform(0.02, 0.35) * inside + chance(0.25) * uniform(0, 0.3) * vesicles(field)


def _soft_edge(field: Field) -> Image:
    return 1 - uniform(0.2, 0.9) * np.exp(-field.depth / (field.radius * uniform(0.03, 0.3)))


def _vacuoles(field: Field) -> Image:
    return 1 - uniform(0, 0.4) * (noise(max(2, field.radius / 7)) - 0.6).clip(0, 1) * ~field.nuclei


def _one_side(field: Field, strength: float) -> Image:
    side = field.per_cell(uniform(0, 2 * np.pi, len(field.centres)))
    return np.exp(strength * (np.cos(field.bearing - side) - 1))


PAINTERS: dict[str, Callable[[Field], Image]] = {
    painter.__name__: painter
    for painter in (
        *(nucleus, nucleolus, nuclear_puncta, nuclear_membrane, cytosol, vesicles, mitochondria),
        *(er, golgi, microtubules, actin, plasma_membrane, whole_cell),
    )
}
