"""Fine-tunes the first three stages of an ImageNet ResNet-18 to tell subcellular structures apart."""

import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import timm
import torch
from torch import Tensor, nn

from training import precision
from training.fluorescence.samples import Sample, augmented

BATCH = 32
DIMENSIONS = 128
SMOOTHING = 0.06
AVERAGING = 0.99


class PatternNet(nn.Module):
    def __init__(self, classes: int) -> None:
        super().__init__()
        resnet = timm.create_model("resnet18.a1_in1k", pretrained=True, in_chans=1)
        self.stem = nn.Sequential(resnet.conv1, resnet.bn1, resnet.act1, resnet.maxpool).requires_grad_(False)
        # The nuclei join after the frozen stem, at a quarter of the resolution.
        self.context = nn.Conv2d(2, 64, 3, padding=1, bias=False)
        nn.init.normal_(self.context.weight, std=0.03)
        self.body = nn.Sequential(resnet.layer1, resnet.layer2, resnet.layer3)
        self.neck = nn.Sequential(nn.BatchNorm1d(512), nn.Dropout(0.2), nn.Linear(512, DIMENSIONS), nn.ReLU())
        self.head = nn.Linear(DIMENSIONS, classes)

    def forward(self, planes: Tensor) -> Tensor:
        """The embedding."""
        self.stem.eval()
        early = self.stem(planes[:, :1] * 4 - 1.5) + self.context(nn.functional.avg_pool2d(planes, 4) * 4)
        maps = self.body(early).float()
        return self.neck(torch.cat([maps.mean((2, 3)), maps.amax((2, 3))], 1))


def fit(
    model: PatternNet,
    draw: Callable[[], Sample],
    side: int,
    minutes: float,
    deadline: float,
    checkpoint: Path,
    gently: bool,
) -> None:
    """Runs for `minutes` of CPU time, or `deadline` minutes by the clock, and saves the weights' moving average.

    `gently` halves the rates and leaves the first stage as it is, which makes a step a quarter cheaper.
    """
    model.train().to(memory_format=torch.channels_last)
    fresh = [*model.context.parameters(), *model.neck.parameters(), *model.head.parameters()]
    for part in (model.context, model.body[0]):
        part.requires_grad_(not gently)
    rate = 5e-4 if gently else 1e-3
    groups = [{"params": model.body.parameters(), "peak": rate}, {"params": fresh, "peak": 2 * rate}]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.05, fused=True)
    blend = torch.optim.swa_utils.get_ema_multi_avg_fn(AVERAGING)
    average = torch.optim.swa_utils.AveragedModel(model, multi_avg_fn=blend, use_buffers=True)
    cpu, clock, losses = time.process_time(), time.monotonic(), []
    while (progress := max((time.process_time() - cpu) / minutes, (time.monotonic() - clock) / deadline) / 60) < 1:
        for group in optimiser.param_groups:
            group["lr"] = group["peak"] * min(0.02 + progress / 0.04, 1.02 - progress)
        loss = _loss(model, [draw() for _ in range(BATCH)], side)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        average.update_parameters(model)
        losses.append(loss.item())
        if len(losses) % 100 == 0:
            print(f"{progress:.0%} step {len(losses)} loss {np.mean(losses[-100:]):.3f}", flush=True)
            torch.save(average.module.state_dict(), checkpoint)
    torch.save(average.module.state_dict(), checkpoint)


def _loss(model: PatternNet, samples: list[Sample], side: int) -> Tensor:
    """A label that names only the pattern allows each of its structures."""
    planes = torch.from_numpy(np.stack([augmented(sample, side) for sample in samples]))
    allowed = torch.from_numpy(np.stack([sample.allowed for sample in samples]))
    with precision.fastest():
        embeddings = model(planes.contiguous(memory_format=torch.channels_last))
    shares = model.head(embeddings.float()).log_softmax(1)
    return -(1 - SMOOTHING) * shares.masked_fill(~allowed, -1e4).logsumexp(1).mean() - SMOOTHING * shares.mean()
