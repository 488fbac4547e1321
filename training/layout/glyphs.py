"""Train the reader of lone letters, and use it to find where the labelled panels' letters stand."""

import math
import random
from random import choice, randint, uniform
from string import ascii_lowercase

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from torch import nn

from slif.decoding import Pixels
from slif.layout.glyphs import CHARACTERS, PATCH, Glyph, find_glyphs, patches
from slif.records.base import Box
from training import precision
from training.layout.corpus import LabelledFigure, LabelledPanel
from training.layout.scene import font, font_files

OTHER = len(CHARACTERS)
LONE_FORMS = [("", "")] * 12 + [("(", ")")] * 6 + [("", ")"), ("", "."), ("", ":"), ("[", "]"), ("", "'"), ("", "1")]
SHEET = 72
Examples = tuple[NDArray[np.float32], list[int]]


def _grey(figure: LabelledFigure) -> Pixels:
    return cv2.cvtColor(figure.pixels(), cv2.COLOR_RGB2GRAY)


def _word() -> str:
    return "".join(random.choices(ascii_lowercase + "0123456789ADFGNP", k=randint(1, 3)))


def _printed(grounds: list[Pixels]) -> Examples:
    """One letter, digit or word on paper or on a picture, and the marks that the splitter would find there."""
    character = choice(CHARACTERS + 3 * "abcdefghABCDEFGH" + "0123456789+*#%")
    before, after = choice(LONE_FORMS)
    lone = character in CHARACTERS and random.random() < 0.85
    if not lone and character in CHARACTERS:
        before, after = choice([(_word(), ""), ("", choice(ascii_lowercase) + _word()), (_word(), _word())])
    elif random.random() < 0.15:
        after += " " * randint(1, 2) + _word().capitalize()
    face, mask = font(choice(font_files()), 32), Image.new("L", (SHEET, SHEET))
    ImageDraw.Draw(mask).text((24 - face.getlength(before), 48), before + character + after, 255, face, "ls")
    ink, offset = face.getmask2(character, anchor="ls")
    scale = math.exp(uniform(math.log(0.28), 0))
    size = round(SHEET * scale * uniform(0.9, 1.1)), round(SHEET * scale)
    corners = np.add(ink.getbbox(), [24 + offset[0], 48 + offset[1]] * 2) * np.tile(size, 2) / SHEET
    true = Box(*corners.round().astype(int).tolist())
    sheet, light = _on_ground(cv2.resize(np.asarray(mask), size, interpolation=cv2.INTER_AREA), true, grounds)
    glyphs = find_glyphs(sheet, 5, SHEET * scale * 0.7)
    least = 0.25 if character in "ijlI" else 0.6
    right = [glyph for glyph in glyphs if glyph.light == light and glyph.box.iou(true) > least]
    wrong = [
        glyph for glyph in glyphs if glyph.light != light or (lone and after[:2] == ")" and not glyph.box.iou(true))
    ]
    right, wrong = random.sample(right, min(1, len(right))), random.sample(wrong, min(randint(0, 1), len(wrong)))
    return patches(sheet, right + wrong), [CHARACTERS.index(character) if lone else OTHER] * len(right) + [OTHER] * len(
        wrong
    )


def _on_ground(mask: Pixels, letter: Box, grounds: list[Pixels]) -> tuple[Pixels, bool]:
    height, width = mask.shape
    ground = np.full(mask.shape, choice([255, 255, 255, 0, randint(0, 255)]), np.uint8)
    if random.random() < 0.55:
        picture = choice(grounds)
        y, x = randint(0, len(picture) - height), randint(0, picture.shape[1] - width)
        paper, ground = ground, picture[y : y + height, x : x + width].copy()
        if ground.mean() > 200 or random.random() < 0.4:
            label = Box(
                *(side + sign * randint(1, 2 + height // 5) for side, sign in zip(letter, (-1, -1, 1, 1), strict=True))
            )
            ground[label.slices] = paper[label.slices]
    light = bool(ground[letter.grown(1).slices].mean() < uniform(90, 160))
    cover, shade = (
        cv2.GaussianBlur(mask, (3, 3), uniform(0.1, 0.7)) / np.float32(255),
        choice([0, 0, 30, randint(0, 90)]),
    )
    sheet = (ground * (1 - cover) + cover * (255 - shade if light else shade)).astype(np.uint8)
    return cv2.imdecode(cv2.imencode(".jpg", sheet, [cv2.IMWRITE_JPEG_QUALITY, randint(40, 95)])[1], 0), light


def _clutter(grey: Pixels) -> Examples:
    """Marks of a real figure. The few that are lone letters do no harm."""
    glyphs = find_glyphs(grey, 6, 60)
    glyphs = random.sample(glyphs, min(len(glyphs) // 8, 60))
    return patches(grey, glyphs), [OTHER] * len(glyphs)


def _network() -> nn.Module:
    def conv(inputs: int, outputs: int, stride: int) -> list[nn.Module]:
        return [nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False), nn.BatchNorm2d(outputs), nn.ReLU()]

    body = [*conv(1, 16, 2), *conv(16, 32, 1), *conv(32, 48, 2), *conv(48, 64, 2)]
    return nn.Sequential(*body, nn.Flatten(), nn.Linear(PATCH**2, 128), nn.ReLU(), nn.Linear(128, OTHER + 1))


def train_reader(figures: list[LabelledFigure], count: int = 50_000, epochs: int = 7, batch: int = 128) -> nn.Module:
    random.seed(0)
    torch.manual_seed(0)
    greys = [_grey(figure) for figure in [figure for figure in figures if not figure.held_out][::3]]
    grounds = [grey for grey in greys if min(grey.shape) > 2 * SHEET and grey.mean() < 200]
    examples = [_printed(grounds) for _ in range(count)] + [_clutter(grey) for grey in greys]
    inputs = torch.from_numpy(np.concatenate([images for images, _ in examples]))
    labels = torch.tensor([label for _, labels in examples for label in labels])
    model = _network().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, epochs * (len(labels) // batch))
    for _ in range(epochs):
        for chosen in torch.randperm(len(labels)).split(batch)[: len(labels) // batch]:
            with precision.fastest():
                loss = nn.functional.cross_entropy(model(inputs[chosen]), labels[chosen], label_smoothing=0.01)
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
    return model.eval()


def locate_letters(figure: LabelledFigure, reader: nn.Module) -> None:
    """Sets `label_box` where a mark reads as the panel's letter, at its rim and in the size of the other letters."""
    panels = [panel for panel in figure.panels if panel.label and panel.label in CHARACTERS]
    if not panels:
        return
    grey = _grey(figure)
    glyphs = find_glyphs(grey, 6, 0.15 * max(grey.shape))
    options = [_options(panel, grey, glyphs, reader) for panel in panels]
    height = np.median([max(found)[1].height for found in options if found] or [1])
    for panel, found in zip(panels, options, strict=True):
        scored = [(score - 8 * max(0, abs(math.log(box.height / height)) - 0.3), box) for score, box in found]
        if scored and max(scored)[0] > -4:
            panel.label_box = max(scored)[1]


def _options(panel: LabelledPanel, grey: Pixels, glyphs: list[Glyph], reader: nn.Module) -> list[tuple[float, Box]]:
    def remoteness(box: Box) -> float:
        left, top, right, bottom = np.abs(np.subtract(box, panel.box)) / (0.5 * box.height + 0.02 * grey.size**0.5)
        middle = abs(box.centre[0] - panel.box.centre[0]) / panel.box.width * 6
        return min(0.5 * (left + top), 0.7 + 0.5 * (min(left, right, middle) + min(top, bottom)))

    near = [glyph for glyph in glyphs if glyph.box.share_inside(panel.box.grown(6)) > 0.8 and remoteness(glyph.box) < 3]
    if not near:
        return []
    with torch.no_grad():
        chances = reader(torch.from_numpy(patches(grey, near))).softmax(1)
    alike = {panel.label.lower(), panel.label.upper(), *("lI" if panel.label in "lI" else "")}
    scores = chances[:, [CHARACTERS.index(letter) for letter in alike]].sum(1).log().tolist()
    return [
        (score - remoteness(box) + 1.5 * math.log(min(box.height, 30) / 14), box)
        for score, (box, _) in zip(scores, near, strict=True)
    ]
