"""The geometry of a simulated field of cells, and the brushes that paint into it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

SIDE = 160
Image = NDArray[np.float32]
Points = NDArray[np.floating]
Y, X = np.indices((SIDE, SIDE), np.float32)
rng = np.random.default_rng(0)
uniform = rng.uniform


def log_uniform(low: float, high: float) -> float:
    return float(np.exp(uniform(np.log(low), np.log(high))))


def chance(probability: float) -> bool:
    return rng.random() < probability


def blank() -> Image:
    return np.zeros((SIDE, SIDE), np.float32)


def blur(image: NDArray[np.generic], sigma: float) -> Image:
    return cv2.GaussianBlur(image.astype(np.float32), (0, 0), float(np.clip(sigma, 0.3, 8)))


def noise(grain: float) -> Image:
    """Smooth noise of about unit spread, with features `grain` pixels wide."""
    count = int(SIDE / max(1.0, grain)) + 3
    side = max(SIDE, round(count * grain))
    coarse = rng.standard_normal((count, count), np.float32)
    return cv2.resize(coarse, (side, side), interpolation=cv2.INTER_CUBIC)[:SIDE, :SIDE]


def mottle(grain: float, strength: float) -> Image:
    return np.exp(strength * (noise(grain) + 0.7 * noise(grain * 2.7)))


def distance_inside(mask: NDArray[np.bool_]) -> Image:
    return np.minimum(cv2.distanceTransform(mask.view(np.uint8), cv2.DIST_L2, 3), SIDE)


def scatter(density: Image, count: float) -> Points:
    """(count, 2) points as x, y."""
    total = np.cumsum(density, dtype=np.float64)
    index = np.searchsorted(total, rng.random(max(1, int(count))) * total[-1])
    return np.column_stack([index % SIDE, index // SIDE]).astype(float)


def at(image: NDArray[np.generic], points: Points) -> NDArray[np.generic]:
    x, y = np.clip(points, 0, SIDE - 1).astype(int).T
    return image[y, x]


def dots(points: Points, radius: float, variety: float = 0.5) -> Image:
    """Spots in three sizes around `radius`."""
    image = blank()
    for part, size in zip(np.array_split(points, 3), (1, 0.7, 1.4), strict=True):
        layer = blank()
        x, y = np.clip(part, 0, SIDE - 1).astype(int).T
        layer[y, x] = np.exp(variety * rng.standard_normal(len(part)))
        sigma = max(0.5, radius * size)
        image += blur(layer, sigma) * 6.3 * sigma**2
    return image


def strands(starts: Points, angles: Points, length: float, bend: float, width: float) -> Image:
    """Curves that wander from each start; they add up where they cross."""
    steps = 8
    turns = bend * rng.standard_normal((len(starts), steps)).cumsum(axis=1)
    heading = angles[:, None] + turns
    stride = length / steps * uniform(0.3, 1.5, (len(starts), 1, 1))
    paths = starts[:, None] + (np.stack([np.cos(heading), np.sin(heading)], axis=2) * stride).cumsum(axis=1)
    image = blank()
    for part, gain in zip(np.array_split((paths * 16).astype(np.int32), 3), (1, 0.7, 0.45), strict=True):
        layer = np.zeros((2 * SIDE, 2 * SIDE), np.uint8)
        cv2.polylines(layer, list(part), False, 255, max(1, round(2 * width)), cv2.LINE_8, 3)
        image += cv2.resize(layer, (SIDE, SIDE), interpolation=cv2.INTER_AREA) * np.float32(gain / 255)
    return image


@dataclass
class Field:
    radius: float
    """Of a typical nucleus, in pixels: the unit of all sizes."""
    centres: Points
    labels: NDArray[np.intp]
    """0 outside the cells, else 1 + the index of the centre."""
    nuclei: NDArray[np.bool_]
    packed: bool
    dividing: bool

    def per_cell(self, values: Points) -> Image:
        return np.pad(values, (1, 0)).astype(np.float32)[self.labels]

    @cached_property
    def cells(self) -> NDArray[np.bool_]:
        return self.labels > 0

    @cached_property
    def count(self) -> float:
        """How many cells' worth is in view."""
        return max(0.6, self.nuclei.sum() / (np.pi * self.radius**2))

    @cached_property
    def depth(self) -> Image:
        """Distance from the cell's outline."""
        same = (np.diff(self.labels, axis=0, append=self.labels[-1:]) == 0) & (
            np.diff(self.labels, axis=1, append=self.labels[:, -1:]) == 0
        )
        return distance_inside(same & self.cells)

    @cached_property
    def from_nucleus(self) -> Image:
        return distance_inside(~self.nuclei)

    @cached_property
    def in_nucleus(self) -> Image:
        return distance_inside(self.nuclei)

    @cached_property
    def bearing(self) -> Image:
        """The direction away from the cell's centre."""
        return np.arctan2(Y - self.per_cell(self.centres[:, 1]), X - self.per_cell(self.centres[:, 0]))

    @cached_property
    def nucleoli(self) -> Image:
        seeds = scatter(np.maximum(0, self.in_nucleus - 0.25 * self.radius) > 0, self.count * uniform(1.5, 4))
        lumps = dots(seeds, self.radius * uniform(0.1, 0.2), 0.15) * mottle(self.radius / 4, uniform(0.05, 0.3))
        return blur((lumps > 0.5) & (self.in_nucleus > 0.1 * self.radius), self.radius / 40)

    def cytoplasm(self, reach: float, over_nucleus: float = 0.0) -> Image:
        """Thickest beside the nucleus, fading over `reach` nuclear radii."""
        thickness = np.exp(-self.from_nucleus / (reach * self.radius))
        return (thickness * self.cells * np.where(self.nuclei, over_nucleus, 1)).astype(np.float32)


class Layout(NamedTuple):
    share: float
    body: tuple[float, float]
    """The cell's radius, in nuclear radii."""
    elongation: tuple[float, float] = (1, 1.2)
    raggedness: tuple[float, float] = (0.02, 0.05)
    packed: bool = False


LAYOUTS = {
    "spread": Layout(0.28, (2, 3.4), (1.1, 1.8), (0.08, 0.25)),
    "layer": Layout(0.14, (1.8, 2.7), packed=True),
    "colony": Layout(0.22, (1.25, 1.7), packed=True),
    "epithelium": Layout(0.08, (1.6, 3.5), (1, 1.7), (0.03, 0.22), packed=True),
    "round": Layout(0.13, (1.3, 2.8), (1, 1.3)),
    "rod": Layout(0.08, (1.6, 2.8), (1.5, 2.3), (0.02, 0.15)),
    "branched": Layout(0.07, (1.4, 2), (1.1, 1.5), (0.1, 0.25)),
}


def random_field() -> Field:
    name = str(rng.choice(list(LAYOUTS), p=[layout.share for layout in LAYOUTS.values()]))
    layout = LAYOUTS[name]
    radius = log_uniform(6, 24) if name == "colony" else log_uniform(3.5, 7) if chance(0.1) else log_uniform(6, 32)
    body = radius * uniform(*layout.body)
    centres = _centres(body, 1, 1.85) if layout.packed else _centres(body, uniform(0.05, 0.9), uniform(2, 2.8))
    labels, nuclei = _territories(centres, radius, body, layout)
    if name == "branched":
        for index, centre in enumerate(centres[:12], 1):
            count = rng.integers(2, 7)
            branches = strands(np.tile(centre, (count, 1)), uniform(0, 7, count), 7 * radius, 0.2, radius / 4)
            labels[(branches > 0.2) & (labels == 0)] = index
    field = Field(radius, centres, labels, nuclei, layout.packed, dividing=name == "round" and chance(0.35))
    field.nuclei = nuclei & (field.depth > max(1, 0.08 * radius))
    return field


def _territories(
    centres: Points, radius: float, body: float, layout: Layout
) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    """Each pixel goes to the nearest of the turned, stretched and ragged cells."""
    wobble, elongation = uniform(0.02, 0.12) * radius, uniform(*layout.elongation)
    x, y = X + wobble * noise(radius), Y + wobble * noise(radius)
    nearest, labels, nuclei = np.full((SIDE, SIDE), 9, np.float32), np.zeros((SIDE, SIDE), np.intp), blank() > 0
    roughness, reach = uniform(*layout.raggedness), int(body * (0.8 + elongation))
    ragged = [np.exp(noise(body * 0.5) * roughness) for _ in range(3)]
    for index, (cx, cy) in enumerate(centres.astype(int).tolist(), 1):
        window = np.s_[max(0, cy - reach) : cy + reach, max(0, cx - reach) : cx + reach]
        turn = np.complex64(np.exp(1j * uniform(0, np.pi)) / uniform(0.85, 1.15))
        offset = (x[window] - cx + 1j * (y[window] - cy)) * turn
        stretch, oval = elongation ** uniform(0.6, 1), uniform(1.03, 1.3)
        distance = np.hypot(offset.real / stretch, offset.imag * stretch) / body * ragged[index % 3][window]
        claimed = distance < np.minimum(nearest[window], 1.6 if layout.packed else 1)
        labels[window][claimed], nearest[window][claimed] = index, distance[claimed]
        nuclei[window] |= np.hypot(offset.real / oval, offset.imag * oval) < radius
    return labels, nuclei


def _centres(body: float, share: float, spacing: float) -> Points:
    """A jittered hexagonal grid with one cell near the middle."""
    step = body * spacing
    reach = int(SIDE / step * 0.8) + 1
    row, column = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1)
    grid = (column + row % 2 / 2 + 0.87j * row) * np.exp(1j * uniform(0, np.pi)) * step
    points = np.column_stack([grid.real, grid.imag]) + SIDE / 2 + rng.normal(0, min(14, 0.17 * step), (len(grid), 2))
    kept = (rng.random(len(grid)) < share) | (grid == 0)
    return points[kept & (abs(points - SIDE / 2).max(axis=1) < SIDE / 2 + body)].astype(np.float32)
