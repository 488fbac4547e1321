"""What the detector should say of a scene, and how far off it is."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from slif.records.base import Box
from training import precision
from training.layout.corpus import TYPES
from training.layout.network import STRIDE, Detector
from training.layout.scene import Scene

CROWD = 12
"""Beyond this many boxes each weighs less, or the made-up grids would drown the real figures."""


def _cells(box: Box, stride: int = STRIDE) -> tuple[slice, slice]:
    """Those whose centres lie in the box, and at least one."""
    x0, y0, x1, y1 = ((side + stride // 2 - 1) // stride for side in box)
    return slice(y0, max(y1, y0 + 1)), slice(x0, max(x1, x0 + 1))


def _box_targets(boxes: list[Box], rows: int, columns: int) -> NDArray[np.float32]:
    """For each cell: a weight, which is 0 outside all boxes and larger in small ones, and its box in cells."""
    target = np.zeros((5, rows, columns), np.float32)
    for box in sorted(boxes, key=lambda box: -box.area):
        weight = (200 * STRIDE**2 / max(box.area, 6 * STRIDE**2)) ** 0.65 * min(1, CROWD / len(boxes)) ** 0.5
        target[:, *_cells(box)] = np.array([weight, *np.divide(box, STRIDE)])[:, None, None]
    return target


def _targets(scene: Scene) -> list[NDArray[np.generic]]:
    rows, columns = scene.box.height // STRIDE, scene.box.width // STRIDE
    letters, types = np.zeros((rows, columns), np.float32), np.full((rows // 2, columns // 2), -1)
    for box in scene.unsure:
        letters[_cells(box.grown(4))] = -1
    for box in scene.letters:
        letters[_cells(box.grown(STRIDE // 2 + 2))] = -1
        letters[_cells(box.grown(2))] = 1
    for box, kind in sorted(scene.tiles, key=lambda tile: -tile[0].area):
        types[_cells(box, 2 * STRIDE)] = TYPES.index(kind)
    tiles = _box_targets([box for box, _ in scene.tiles], rows, columns)
    return [tiles, _box_targets(scene.panels, rows, columns), letters, types]


def _box_loss(votes: Tensor, target: Tensor) -> Tensor:
    """Overlap and distances inside boxes; the logit learns the overlap that its own vote reaches."""
    ys, xs = torch.meshgrid(torch.arange(votes.shape[2]) + 0.5, torch.arange(votes.shape[3]) + 0.5, indexing="ij")
    weight, x0, y0, x1, y1 = target.unbind(1)
    true = torch.stack([xs - x0, ys - y0, x1 - xs, y1 - ys], 1).clamp(min=0.05)
    found = votes[:, 1:].contiguous().clamp(max=5).exp()

    def area(sides: Tensor) -> Tensor:
        return (sides[:, 0] + sides[:, 2]) * (sides[:, 1] + sides[:, 3])

    shared = area(torch.minimum(found, true))
    overlap = shared / (area(found) + area(true) - shared)
    distance = ((found + 1) / (true + 1)).log().abs().mean(1)
    quality = overlap.detach() * (weight > 0)
    sureness = functional.binary_cross_entropy_with_logits(votes[:, 0], quality, weight.where(weight > 0, 0.7))
    return (weight * (2 * (1 - overlap) + distance)).mean() + 1.5 * sureness


def losses_on(model: Detector, scenes: list[Scene]) -> Tensor:
    pixels = torch.from_numpy(np.stack([scene.pixels for scene in scenes])).permute(0, 3, 1, 2).bfloat16()
    tiles, panels, letters, types = (torch.from_numpy(np.stack(x)) for x in zip(*map(_targets, scenes), strict=True))
    with precision.fastest():
        votes, logits = model(pixels)
    weights = (letters >= 0) * (1 + 3 * letters)
    letter = functional.binary_cross_entropy_with_logits(votes[:, 10], letters.clamp(min=0), weights)
    kind = functional.cross_entropy(logits, types, ignore_index=-1, reduction="none", label_smoothing=0.05)
    kind = (kind * functional.avg_pool2d(tiles[:, 0], 2)).mean()
    return torch.stack(
        [_box_loss(votes[:, :5], tiles), 0.6 * _box_loss(votes[:, 5:10], panels), 8 * letter, 0.6 * kind]
    )
