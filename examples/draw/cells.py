"""Made-up fluorescence micrographs of cultured cells. Intensities run from 0 to 1."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

Plane = NDArray[np.float32]

SIZE = 520
MICRONS_PER_PIXEL = 0.125
COLOURS = {"red": (1, 0.04, 0.02), "green": (0.04, 1, 0.06), "blue": (0.04, 0.12, 1), "magenta": (1, 0.04, 1)}
CELL_PLACES = ((0.32, 0.33), (0.70, 0.68), (0.98, 0.12), (0.08, 0.95))


def blur(plane: NDArray[np.generic], sigma: float) -> Plane:
    return cv2.GaussianBlur(plane.astype(np.float32), (0, 0), sigma)


@dataclass
class Cell:
    centre: NDArray[np.float64]
    body: Plane
    nucleus: Plane
    nucleoli: Plane


class Field:
    """One field of view, whose stains all show the same cells."""

    def __init__(self, seed: int) -> None:
        self.random = np.random.default_rng(seed)
        self.cells: list[Cell] = []
        for place in CELL_PLACES:
            self.cells.append(self._cell(np.array(place) * SIZE + self.random.normal(0, 14, 2)))
        self.nuclei = np.max([cell.nucleus for cell in self.cells], axis=0)
        self.nucleoli = np.max([cell.nucleoli for cell in self.cells], axis=0)
        self.cytoplasm = np.max([cell.body for cell in self.cells], axis=0) * (1 - self.nuclei)

    def dna(self) -> Plane:
        return self.nuclei * (0.8 + 0.09 * self._texture(2) + 0.08 * self._texture(6)) * (1 - 0.45 * self.nucleoli)

    def nucleoplasm(self, level: float) -> Plane:
        nuclei = self.nuclei * (1 + 0.13 * self._texture(1.5) + 0.1 * self._texture(9)) * (1 - 0.75 * self.nucleoli)
        return level * nuclei + 0.04 * self.cytoplasm

    def nucleolar(self) -> Plane:
        return self.nucleoli * (0.9 + 0.2 * self._texture(1.5)) + 0.1 * self.nuclei

    def vesicles(self, spread: float) -> Plane:
        """`spread` is their mean distance from the nuclear envelope, in pixels."""
        spots = np.zeros((SIZE, SIZE), np.float32)
        for cell in self.cells:
            for _ in range(150):
                place = self._around(cell, 48 + self.random.gamma(2, spread / 2))
                radius = int(self.random.choice([1, 2, 2, 3, 4]))
                cv2.circle(spots, place.astype(int).tolist(), radius, self.random.uniform(0.4, 1.5), -1)
        return (blur(spots, 1.3) + 0.05 + 0.015 * self._texture(4)) * self.cytoplasm

    def microtubules(self) -> Plane:
        threads = sum(self._threads(cell, 120, 45, 0.09, 1) * cell.body for cell in self.cells)
        return (0.6 * blur(np.asarray(threads), 1.1) + 0.07 * self.cytoplasm) * (1 - 0.85 * self.nuclei)

    def mitochondria(self) -> Plane:
        threads = np.max([self._threads(cell, 70, 8, 0.4, 3).clip(0, 1) for cell in self.cells], axis=0)
        return (blur(threads, 1.3) * (1.1 + 0.2 * self._texture(2)) + 0.03) * self.cytoplasm

    def photograph(self, **stains: Plane) -> Plane:
        """The stains, by colour, merged as a camera with its noise would see them."""
        planes = [self.random.poisson(140 * stain.clip(0) + 1.5) / 140 for stain in stains.values()]
        merged = sum(plane[..., None] * np.array(COLOURS[name]) for name, plane in zip(stains, planes, strict=True))
        return np.clip(merged, 0, 1).astype(np.float32)

    def _cell(self, centre: NDArray[np.float64]) -> Cell:
        tilt = self.random.uniform(0, np.pi)
        body = self._blob(centre, 142, 0.11, tilt)
        for other in self.cells:
            nearer = self._distance(centre) < self._distance(other.centre)
            body, other.body = body * np.where(nearer, 1, 1 - other.body), other.body * np.where(nearer, 1 - body, 1)
        spots = [
            self._blob(centre + self.random.uniform(-24, 24, 2), self.random.uniform(6, 11), 0.08, 0) for _ in "123"
        ]
        return Cell(centre, body, self._blob(centre, 52, 0.02, tilt), np.max(spots, axis=0))

    def _blob(self, centre: NDArray[np.float64], radius: float, roughness: float, tilt: float) -> Plane:
        angles = np.linspace(0, 2 * np.pi, 120)
        waves = sum(self.random.normal(0, roughness * 3 / k) * np.sin(k * (angles + k + tilt)) for k in range(3, 8))
        radii = radius * (1 + 0.15 * np.cos(2 * (angles - tilt)) + 0.7 * waves)
        outline = centre + np.stack([np.cos(angles), np.sin(angles)], axis=1) * radii[:, None]
        return blur(cv2.fillPoly(np.zeros((SIZE, SIZE), np.float32), [outline.astype(np.int32)], 1), 1 + radius / 45)

    def _threads(self, cell: Cell, count: int, steps: int, bend: float, width: int) -> Plane:
        plane = np.zeros((SIZE, SIZE), np.float32)
        for _ in range(count):
            start = self._around(cell, 40 + self.random.gamma(2, 160 / steps + 3))
            outwards = np.arctan2(*(start - cell.centre)[::-1]) + self.random.normal(0, 0.8)
            headings = outwards + self.random.normal(0, bend, steps).cumsum()
            path = start + 4 * np.stack([np.cos(headings), np.sin(headings)], axis=1).cumsum(axis=0)
            line = cv2.polylines(
                np.zeros((SIZE, SIZE), np.uint8), [path.astype(np.int32)], False, 255, width, cv2.LINE_AA
            )
            plane += line * np.float32(self.random.uniform(0.5, 1.1) / 255)
        return plane

    def _around(self, cell: Cell, distance: float) -> NDArray[np.float64]:
        angle = self.random.uniform(0, 2 * np.pi)
        return cell.centre + distance * np.array([np.cos(angle), np.sin(angle)])

    def _distance(self, centre: NDArray[np.float64]) -> NDArray[np.float64]:
        rows, columns = np.indices((SIZE, SIZE))
        return np.hypot(columns - centre[0], rows - centre[1])

    def _texture(self, grain: float) -> Plane:
        noise = blur(self.random.normal(size=(SIZE, SIZE)), grain)
        return noise / noise.std()
