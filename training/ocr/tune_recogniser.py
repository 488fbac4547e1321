"""Teaches the recogniser lower lines, exponents, and to say nothing of markers and of text that is the wrong way up."""

import random
import re
from collections import defaultdict

import numpy as np
import torch
from torch import nn
from torch.nn import functional
from torch.nn.utils import parametrize

from slif.ocr.recognition import FRAME, LINE_HEIGHT, line_width
from training import precision
from training.ocr import schedule
from training.ocr.phrases import SUBSCRIPTS
from training.ocr.recogniser import ALPHABET

CLASSES = {character: index + 1 for index, character in enumerate(ALPHABET)}
CLASSES |= {low: CLASSES[digit] for low, digit in zip(SUBSCRIPTS, "0123456789", strict=True)}
BATCH_WIDTH = 3072
WIDEST = 520
RELATIVE_RATE = 3e-3
"""Batch norms are folded into the weights, so each tensor's rate follows its size."""
TUNED_SHARE = 0.7
"""Going part of the way back to the first weights keeps what they knew of small, blurred print."""
TURNED_SHARE, WITH_KEY_SHARE = 0.08, 0.15
# The teacher levels exponents, and reads tick marks as dashes.
SUSPECT = re.compile(r"10-?[1-9]|^-|-$|[a-zA-Z]-?[123+]\b|^[^0-9A-G]$|[Il1]{2}")


def trusted(text):
    return set(text) <= set(ALPHABET) and not SUSPECT.search(text)


def jittered(strip):
    """As loosely as the detector places it."""
    size = strip.thickness
    along, across = np.random.normal(0, (0.05 * size, 0.045 * size + 0.1))
    x, y = (along, across) @ strip.frame + (strip.x, strip.y)
    tilt = np.degrees(random.gauss(0, 0.08) * size / max(2 * size, strip.length)) * (2 if strip.angle % 90 else 0.3)
    length = max(2, strip.length + random.gauss(0.03, 0.13) * size)
    return strip._make((x, y, length, size * random.lognormvariate(0.02, 0.08), strip.angle + tilt))


def examples(pages, with_key_share=0):
    for page in pages:
        for strip, text in page.lines:
            if strip.thickness >= 4:
                with_key = len(text) > 2 and strip.angle == 0 and random.random() < with_key_share
                yield page.pixels, _with_key(strip, page) if with_key else strip, text


def _with_key(strip, page):
    """The detector may take a legend's marker for a part of its label."""
    longer = strip.part(-random.uniform(0.8, 2.2) * strip.thickness, strip.length)
    size = page.pixels.shape[1::-1]
    box = longer.box(*size)
    near = (other for other, text in page.lines if text and other is not strip and abs(other.y - strip.y) < 60)
    return strip if any(max(other.box(*size).gap(box)) < 3 for other in near) else longer


def _maybe_turned(strip, text):
    if random.random() < TURNED_SHARE:
        if len(set(text) - set("0689oOsSxXzZNHIlnupdbq .,-()1")) >= 1 and len(text) > 2:
            return strip.turned(180), ""
        if len(text) > 1 and strip.length < 1.8 * strip.thickness:
            return strip.turned(random.choice([90, -90])), ""
    return strip, text


def batches(made_up, real):
    made_up, real = (
        list(examples(made_up, WITH_KEY_SHARE)),
        [example for example in examples(real) if trusted(example[2])],
    )
    waiting = defaultdict(list)
    while True:
        pixels, strip, text = random.choice(real if random.random() < 0.25 else made_up)
        strip, text = _maybe_turned(strip, text)
        strip = jittered(strip).with_margins()
        width = line_width(strip)
        if width <= WIDEST:
            waiting[width].append((strip.cut(pixels, width, LINE_HEIGHT), text))
            if len(waiting[width]) * width >= BATCH_WIDTH / 2:
                yield waiting.pop(width)


def _loss(model, batch):
    lines, texts = zip(*batch, strict=True)
    with precision.fastest():
        logits = model(torch.from_numpy(np.stack(lines)))
    frames = [lines[0].shape[1] // FRAME] * len(lines)
    targets = torch.tensor([CLASSES[character] for text in texts for character in text], dtype=torch.long)
    chances = logits.float().log_softmax(-1).transpose(0, 1)
    lengths = [len(text) for text in texts]
    return functional.ctc_loss(chances, targets, frames, lengths, reduction="sum", zero_infinity=True) / 32


class _Rounded(nn.Module):
    """The weights as they will be in seven bits. Gradients pass as if nothing were rounded."""

    def forward(self, weights):
        exact = weights.detach()
        step = exact.abs().amax((1, 2, 3), keepdim=True) / 64 + 1e-12
        return weights + ((exact / step).round() * step - exact)


def tune(model, made_up, real, seconds):
    start = {name: weights.clone() for name, weights in model.state_dict().items()}
    model.to(memory_format=torch.channels_last)
    # These layers take most of the time of a step, and have little to learn.
    for frozen in (model.stem, model.blocks[:4], *(block.spatial for block in model.blocks)):
        frozen.requires_grad_(False)
    layers = [*model.stem.children(), *(it for b in model.blocks for it in (b.spatial, b.expand, b.project))]
    for layer in layers:
        parametrize.register_parametrization(layer, "weight", _Rounded())
    learning = [weights for weights in model.parameters() if weights.requires_grad]
    groups = [{"params": [w], "lr": RELATIVE_RATE * w.detach().square().mean().sqrt().item()} for w in learning]
    optimiser = torch.optim.Adam(groups, betas=(0.9, 0.99), fused=True)
    stream = batches(made_up, real)

    def step():
        optimiser.zero_grad()
        with parametrize.cached():
            loss = _loss(model, next(stream)) + _loss(model, next(stream))  # Two widths make a steadier step.
        loss.backward()
        torch.nn.utils.clip_grad_norm_(learning, 5)
        return loss.item()

    schedule.train(step, [optimiser], seconds)
    for layer in layers:
        parametrize.remove_parametrizations(layer, "weight")
    model.load_state_dict({name: start[name].lerp(end, TUNED_SHARE) for name, end in model.state_dict().items()})
    return model
