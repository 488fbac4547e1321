"""The pages that both models learn from: real figures labelled by the teacher, and made-up scenes."""

import json
import random
from typing import NamedTuple

import numpy as np

from slif.decoding import Pixels, decode
from slif.ocr.strips import Strip
from training.ocr import scenes
from training.ocr.phrases import Phrases

BACKGROUNDS = 120
PICTURE_SHARE = 0.15
CERTAIN = 0.97
UNREAD = "\ufffd"
"""Stands for text whose place is known, but not its letters."""


class Page(NamedTuple):
    pixels: Pixels
    lines: list[tuple[Strip, str]]
    """An empty text marks something that only looks like text."""
    unsure: list[Strip]


def rows(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def made_up(data, count):
    words = Phrases(data)
    pictures = [row for name in ("pictures", "patterns") for row in rows(data / name / "train.jsonl")]
    backgrounds = [decode((data / row["image"]).read_bytes()) for row in random.sample(pictures, BACKGROUNDS)]
    for _ in range(count):
        if random.random() < PICTURE_SHARE:
            scene = scenes.picture(words, np.rot90(random.choice(backgrounds), random.randrange(4)).copy())
        else:
            scene = scenes.chart(words)
        yield Page(scenes.printed(scene.pixels), scene.lines, [])


def real(data, labels):
    """`labels` holds the teacher's lines for each training figure."""
    for figure, lines in zip(rows(data / "figures/train.jsonl"), labels, strict=True):
        page = Page(decode((data / figure["image"]).read_bytes()), [], [])
        for line in lines:
            strip = Strip(*line["strip"])
            if _is_text(line):
                page.lines.append((strip, line["text"] if line["confidence"] > CERTAIN else UNREAD))
            elif line["score"] > (0.6 if line["text"] else 0.8) or strip.length > 5 * strip.thickness:
                page.unsure.append(strip)
        yield page


def _is_text(line):
    characters = sum(map(str.isalnum, line["text"]))
    if characters > 2:
        return line["confidence"] > (0.7 if line["tight"] else 0.9)
    return characters > 0 and line["tight"] and line["confidence"] > 0.8 and line["score"] > 0.4
