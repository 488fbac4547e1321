"""The stream of augmented channels that the pattern network is trained on."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from slif.fluorescence.classes import allowed_classes
from slif.fluorescence.colours import choose_palette, histogram, is_empty, palette_scores, unmix
from slif.fluorescence.network import network_input
from slif.fluorescence.planes import Plane
from training.fluorescence.corpus import LabelledTile, read_lines
from training.fluorescence.fields import chance, log_uniform, rng, uniform
from training.fluorescence.printing import adjust, compress, crop, scribble
from training.fluorescence.structures import PAINTERS

UNRESOLVED = allowed_classes("unknown")
# What the red plane of each collection of pictures shows.
COLLECTIONS = {"dsb2018": "nucleus", "yeast": "whole_cell"}


@dataclass
class Sample:
    plane: Plane
    nuclei: Plane | None
    allowed: NDArray[np.bool_]
    source: str = ""
    least_crop: float = 0.6


class Pool:
    """Real samples, drawn so that no class and no source outweighs the rest by its size."""

    def __init__(self, samples: list[Sample]) -> None:
        self._samples = samples
        keys = [(sample.allowed.tobytes(), sample.source) for sample in samples]
        sizes = Counter(keys)
        weights = np.array([sizes[key] ** -0.65 for key in keys])
        totals: Counter[bytes] = Counter()
        for (label, _), weight in zip(keys, weights, strict=True):
            totals[label] += weight
        self._bounds = np.cumsum(weights / [totals[label] ** 0.5 for label, _ in keys])

    def draw(self) -> Sample:
        return self._samples[np.searchsorted(self._bounds, uniform(0, self._bounds[-1]))]


def marker_samples(data: Path) -> list[Sample]:
    samples = []
    for row in read_lines(data / "patterns/train.jsonl"):
        plane = cv2.imread(str(data / row["image"]), cv2.IMREAD_GRAYSCALE)
        samples.append(Sample(plane, None, allowed_classes("unknown", row["structure"]), row["origin"], 0.42))
    for row in read_lines(data / "pictures/train.jsonl"):
        if row["type"] == "fluorescence" and (name := COLLECTIONS.get(row["collection"])):
            red = cv2.imread(str(data / row["image"]))[..., 2].copy()
            samples.append(Sample(red, None, allowed_classes("unknown", name), row["collection"], 0.6))
    return samples


def figure_samples(tile: LabelledTile) -> list[Sample]:
    labels = {channel["colour"]: allowed_classes(channel["pattern"], channel["structure"]) for channel in tile.channels}
    palette = list(labels) or choose_palette(palette_scores(histogram(tile.pixels)), {})
    planes = dict(zip(palette, unmix(tile.pixels, palette), strict=True))
    return [
        Sample(
            plane, None if colour == "blue" else planes.get("blue"), labels.get(colour, UNRESOLVED), tile.article, 0.75
        )
        for colour, plane in planes.items()
        if not is_empty(plane)
    ]


def simulated_cell(cells: NDArray[np.uint8]) -> Sample:
    field = cells[rng.integers(len(cells))]
    # The whole cell is drawn twice as often, as it must stand for a pattern of its own.
    index = min(rng.integers(len(field) + 1), len(field) - 1)
    plane = field[index]
    if chance(0.15):
        plane = cv2.addWeighted(plane, 1, field[rng.integers(len(field))], uniform(0.02, 0.14), 0)
    nuclei = field[0 if chance(0.92) else rng.integers(len(field))] if chance(0.4) else None
    return Sample(plane, nuclei, allowed_classes("unknown", list(PAINTERS)[index]))


def simulated_scene(scenes: NDArray[np.uint8], name: str) -> Sample:
    plane, nuclei = scenes[rng.integers(len(scenes))]
    return Sample(plane, nuclei if chance(0.35) else None, allowed_classes("unknown", name), least_crop=0.7)


def stained_tissue(sections: list[Plane]) -> Sample:
    """A histological section in negative passes for a fluorescent one."""
    negative = cv2.normalize(255 - sections[rng.integers(len(sections))], None, 0, 255, cv2.NORM_MINMAX)
    table = (255 * np.linspace(0, 1, 256) ** uniform(1, 3)).astype(np.uint8)
    nuclei = cv2.LUT(negative, table[table]) if chance(0.3) else None
    return Sample(cv2.LUT(negative, table), nuclei, UNRESOLVED, least_crop=0.8)


def augmented(sample: Sample, side: int) -> NDArray[np.float32]:
    planes = [sample.plane] if sample.nuclei is None or chance(0.1) else [sample.plane, sample.nuclei]
    printed = int(log_uniform(48, side)) if chance(0.25) else side
    planes = crop(planes, sample.least_crop, printed)
    if chance(0.15):
        planes = _from_further(planes, side)
    plane, *nuclei = map(adjust, planes)
    if chance(0.2):
        glow = cv2.resize(rng.random((3, 3), np.float32), plane.shape, interpolation=cv2.INTER_CUBIC).clip(0)
        plane = cv2.add(plane, (glow * uniform(0.05, 0.3) * plane.max()).astype(np.uint8))
    if chance(0.25):
        grain = rng.standard_normal(plane.shape, np.float32) * uniform(0.2, 1) * np.sqrt(plane + np.float32(4))
        plane = (plane + grain).clip(0, 255).astype(np.uint8)
    if chance(0.2):
        scribble(plane, (int(uniform(120, 255)),))
    if chance(0.06):
        plane[: printed // 3, : printed // 3] = 0
    return network_input(compress(plane) if chance(0.7) else plane, nuclei[0] if nuclei else None, (side, side))


def _from_further(planes: list[Plane], side: int) -> list[Plane]:
    """A wider field: a lone cell gets more dark around it, and a full field is mirrored."""
    top, bottom, left, right = rng.integers(0, len(planes[0]) // 2, 4).tolist()
    rim = np.concatenate([planes[0][0], planes[0][-1], planes[0][:, 0], planes[0][:, -1]])
    border = cv2.BORDER_CONSTANT if rim.max() < 0.25 * planes[0].max() else cv2.BORDER_REFLECT
    wide = [cv2.copyMakeBorder(plane, top, bottom, left, right, border, value=int(plane[0].mean())) for plane in planes]
    return [cv2.resize(plane, (side, side), interpolation=cv2.INTER_AREA) for plane in wide]
