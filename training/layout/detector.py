"""Train the detector for a given time, resuming from its checkpoint."""

import random
import time
from pathlib import Path

import cv2
import numpy as np
import torch

from training.layout.corpus import LabelledFigure
from training.layout.losses import losses_on
from training.layout.muon import Muon
from training.layout.network import Detector
from training.layout.scene import Scene
from training.layout.stock import Stock
from training.layout.synthetic import compose

SHAPES = [(448, 448), (512, 384), (384, 512), (576, 352), (352, 576), (672, 288)]
SMALL_SHAPES = [(352, 352), (384, 288), (288, 384), (448, 256), (256, 448), (512, 224)]
SMALL_SHARE = 0.5
"""Of the time: small images teach most of it at half the cost."""
SHAPE_SHARES = [5, 5, 4, 4, 1.5, 2.5]
BATCH = 5
NECK_RATE, BODY_RATE = 2e-3, 5e-4
WARM_UP_STEPS, COOL_DOWN = 40, 0.7
AVERAGE_OVER_STEPS = 200
CHECKPOINT_SECONDS = 60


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
        stock, optimisers = Stock(data, [figure for figure in figures if not figure.held_out]), _optimisers(model)
        start, first_step, recent, state = time.monotonic() - spent, step, [], model.state_dict()
    while spent < 60 * minutes:
        step += 1
        rate = min(1, (step - first_step) / WARM_UP_STEPS, (1 - spent / 60 / minutes) / COOL_DOWN)
        shape = random.choices(SMALL_SHAPES if spent < SMALL_SHARE * 60 * minutes else SHAPES, SHAPE_SHARES)[0]
        recent.append(_step(model, optimisers, [compose(stock, *shape) for _ in range(BATCH)], rate))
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
    losses = losses_on(model, scenes)
    model.zero_grad()
    losses.sum().backward()
    torch.nn.utils.clip_grad_norm_(model.parameters(), 5)
    for optimiser in optimisers:
        for group in optimiser.param_groups:
            group["lr"] = rate * group["peak"]
        optimiser.step()
    return losses.tolist()
