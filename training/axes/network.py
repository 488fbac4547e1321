"""Fine-tunes a MobileNet to tell the kinds of plot, and plots from other charts."""

import random
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import timm
import torch
from torch import nn

from slif.axes.kinds import KINDS, SIDE, squared
from slif.decoding import Pixels, decode
from training import precision
from training.ocr import export, schedule
from training.ocr.samples import rows
from training.ocr.scenes import printed

BACKBONE = "mobilenetv4_conv_small.e2400_r224_in1k"
LABELS, HELD_OUT = Path(__file__).with_name("kinds.jsonl"), Path(__file__).parents[2] / "benchmarks/axes/labels.jsonl"
NO_AXES = len(KINDS)
BATCH, REAL_SHARE = 24, 0.65


class Example(NamedTuple):
    pixels: Pixels
    classes: tuple[int, ...]
    """Those that it may have."""
    article: str


class KindNet(nn.Module):
    def __init__(self):
        super().__init__()
        backbone = timm.create_model(BACKBONE, pretrained=True)
        self.features = nn.Sequential(backbone.conv_stem, backbone.bn1, backbone.blocks)
        self.head = nn.Sequential(nn.Dropout(0.2), nn.Linear(backbone.num_features, NO_AXES + 1))

    def forward(self, pixels):
        return self.head(self.features((pixels.permute(0, 3, 1, 2).float() - 115) / 58).mean((2, 3)))


def real_examples(data, held_out):
    """Charts, and some illustrations, of the training figures; none from an article of a `held_out` figure."""
    kinds = {(row["id"], tuple(row["box"])): (KINDS.index(row["kind"]),) for row in rows(LABELS)}
    figures = rows(data / "figures/train.jsonl")
    articles = {figure["article"] for figure in figures if figure["id"] in held_out}
    for figure in figures:
        tiles = [tile for panel in figure["panels"] for tile in panel["tiles"]]
        tiles = [
            tile
            for tile in tiles
            if tile["type"] == "chart" or (tile["type"] == "illustration" and random.random() < 0.15)
        ]
        if tiles and figure["article"] not in articles:
            pixels = decode((data / figure["image"]).read_bytes())
            for tile in tiles:
                x0, y0, x1, y1 = tile["box"]
                classes = (
                    kinds.get((figure["id"], (x0, y0, x1, y1)), tuple(range(NO_AXES))) if tile["axes"] else (NO_AXES,)
                )
                yield Example(_reduced(pixels[y0:y1, x0:x1]), classes, figure["article"])


def _reduced(pixels):
    return cv2.resize(pixels, [min(side, 3 * SIDE // 2) for side in pixels.shape[1::-1]], interpolation=cv2.INTER_AREA)


def varied(pixels):
    height, width = pixels.shape[:2]
    top, bottom, left, right = (np.random.uniform(-0.06, 0.09, 4) * (height, height, width, width)).astype(int)
    pixels = pixels[max(0, top) : height - max(0, bottom), max(0, left) : width - max(0, right)]
    margins = (max(0, -margin) for margin in (top, bottom, left, right))
    pixels = cv2.copyMakeBorder(pixels, *margins, cv2.BORDER_CONSTANT, value=(255, 255, 255))
    if random.random() < 0.25:
        pixels = cv2.resize(pixels, np.random.randint(110, SIDE, 2), interpolation=cv2.INTER_AREA)
    pixels = squared(pixels)[..., np.random.permutation(3) if random.random() < 0.5 else [0, 1, 2]]
    if random.random() < 0.2:
        pixels = cv2.cvtColor(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    return printed(np.ascontiguousarray(pixels)) if random.random() < 0.4 else pixels


def fit(model, real, made_up, seconds):
    model.to(memory_format=torch.channels_last).train()
    optimiser = torch.optim.AdamW(model.parameters(), 1e-3, weight_decay=0.05, fused=True)
    # An article's plots of one kind look alike, and some articles have a hundred.
    alike = Counter((example.article, example.classes) for example in real)
    shares = [alike[example.article, example.classes] ** -0.65 for example in real]

    def step():
        count = round(REAL_SHARE * BATCH)
        batch = random.choices(real, shares, k=count) + random.choices(made_up, k=BATCH - count)
        allowed = torch.tensor([[kind in example.classes for kind in range(NO_AXES + 1)] for example in batch])
        optimiser.zero_grad()
        with precision.fastest():
            logits = model(torch.from_numpy(np.stack([varied(example.pixels) for example in batch])))
        chances = logits.float().log_softmax(-1)
        loss = -chances.masked_fill(~allowed, -torch.inf).logsumexp(-1).mean() - 0.04 * chances.mean()
        loss.backward()
        return loss.item()

    schedule.train(step, [optimiser], seconds)
    return model


def write(model, real, path):
    def chosen(node):
        return "/features/" in node.name

    batches = np.split(np.stack([squared(example.pixels) for example in random.sample(real, 128)]), 16)
    export.to_8_bits(nn.Sequential(model, nn.Softmax(-1)), batches, {0: "tiles"}, path, chosen)
