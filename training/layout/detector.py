"""Train the detector for a given time, resuming from its checkpoint."""

import random
import time
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from slif.records.base import Box
from training.layout.corpus import TYPES, LabelledFigure
from training.layout.network import STRIDE, Detector
from training.layout.scene import Scene
from training.layout.synthetic import Composer

SHAPES = [(448, 448), (512, 384), (384, 512), (576, 352), (352, 576), (672, 288)]
SMALL_SHAPES = [(352, 352), (384, 288), (288, 384), (448, 256), (256, 448), (512, 224)]
SMALL_SHARE = 0.5
"""Of the time: small images teach most of it at half the cost."""
SHAPE_SHARES = [5, 5, 4, 4, 1.5, 2.5]
BATCH = 5
CROWD = 12
"""Beyond this many boxes each weighs less, or the made-up grids would drown the real figures."""
NECK_RATE, BODY_RATE = 2e-3, 5e-4
WARM_UP_STEPS, COOL_DOWN = 40, 0.7
AVERAGE_OVER_STEPS = 200
CHECKPOINT_SECONDS = 60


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


def _losses(model: Detector, scenes: list[Scene]) -> Tensor:
    pixels = torch.from_numpy(np.stack([scene.pixels for scene in scenes])).permute(0, 3, 1, 2).bfloat16()
    tiles, panels, letters, types = (torch.from_numpy(np.stack(x)) for x in zip(*map(_targets, scenes), strict=True))
    with torch.autocast("cpu", torch.bfloat16):
        votes, logits = model(pixels)
    weights = (letters >= 0) * (1 + 3 * letters)
    letter = functional.binary_cross_entropy_with_logits(votes[:, 10], letters.clamp(min=0), weights)
    kind = functional.cross_entropy(logits, types, ignore_index=-1, reduction="none", label_smoothing=0.05)
    kind = (kind * functional.avg_pool2d(tiles[:, 0], 2)).mean()
    return torch.stack(
        [_box_loss(votes[:, :5], tiles), 0.6 * _box_loss(votes[:, 5:10], panels), 8 * letter, 0.6 * kind]
    )


class Muon(torch.optim.Optimizer):
    """Momentum with orthogonalised steps (Jordan et al., 2024). PyTorch's own takes no convolution weights."""

    def __init__(self, groups: list[dict[str, object]]) -> None:
        super().__init__(groups, {"lr": 0.0})

    @torch.no_grad()
    def step(self) -> None:
        for group in self.param_groups:
            for weight in group["params"]:
                momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight)).lerp_(weight.grad, 0.07)
                step = _orthogonal(weight.grad.lerp(momentum, 0.93).flatten(1).bfloat16())
                weight.mul_(1 - 0.05 * group["lr"])
                weight.add_(step.reshape(weight.shape), alpha=-0.2 * group["lr"] * max(step.shape) ** 0.5)


def _orthogonal(matrix: Tensor) -> Tensor:
    if len(matrix) > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), matrix, beta=3.4445)
    return matrix


def _optimisers(model: Detector) -> list[torch.optim.Optimizer]:
    trained = {name: weight for name, weight in model.named_parameters() if weight.requires_grad}
    matrices = {name for name, weight in trained.items() if weight.ndim > 1 and len(weight) > 16}

    def groups(names: set[str]) -> list[dict[str, object]]:
        return [
            {"params": [trained[name] for name in sorted(names) if name.startswith("body") == body], "peak": rate}
            for body, rate in ((True, BODY_RATE), (False, NECK_RATE))
        ]

    return [Muon(groups(matrices)), torch.optim.AdamW(groups(set(trained) - matrices), weight_decay=0, fused=True)]


def train(data: Path, figures: list[LabelledFigure], checkpoint: Path, minutes: float) -> Detector:
    """`minutes` of the clock in all, earlier runs on this checkpoint included. Returns the averaged weights."""
    cv2.setNumThreads(1)
    model = Detector().to(memory_format=torch.channels_last)
    average, spent, step = {name: value.clone() for name, value in model.state_dict().items()}, 0.0, 0
    if checkpoint.exists():
        weights, average, spent, step = torch.load(checkpoint)
        model.load_state_dict(weights)
    random.seed(step)
    np.random.seed(step)
    if spent < 60 * minutes:
        compose, optimisers = Composer(data, [figure for figure in figures if not figure.held_out]), _optimisers(model)
        start, first_step, recent, state = time.monotonic() - spent, step, [], model.state_dict()
    while spent < 60 * minutes:
        step += 1
        rate = min(1, (step - first_step) / WARM_UP_STEPS, (1 - spent / 60 / minutes) / COOL_DOWN)
        shape = random.choices(SMALL_SHAPES if spent < SMALL_SHARE * 60 * minutes else SHAPES, SHAPE_SHARES)[0]
        recent.append(_step(model, optimisers, [compose(*shape) for _ in range(BATCH)], rate))
        for name, value in state.items():
            if value.is_floating_point():
                average[name].lerp_(value, max(1 / AVERAGE_OVER_STEPS, min(1, 10 / step)))
        before, spent = spent, time.monotonic() - start
        if spent // CHECKPOINT_SECONDS > before // CHECKPOINT_SECONDS or spent >= 60 * minutes:
            torch.save((state, average, spent, step), checkpoint.with_suffix(".new"))
            checkpoint.with_suffix(".new").replace(checkpoint)
            losses, recent = np.mean(recent, axis=0).round(3), []
            print(f"{spent / 60:.0f} min, step {step}: tile, panel, letter and type loss {losses}", flush=True)
    model.load_state_dict(average)
    return model.eval()


def _step(model: Detector, optimisers: list[torch.optim.Optimizer], scenes: list[Scene], rate: float) -> list[float]:
    losses = _losses(model, scenes)
    model.zero_grad()
    losses.sum().backward()
    torch.nn.utils.clip_grad_norm_(model.parameters(), 5)
    for optimiser in optimisers:
        for group in optimiser.param_groups:
            group["lr"] = rate * group["peak"]
        optimiser.step()
    return losses.tolist()
