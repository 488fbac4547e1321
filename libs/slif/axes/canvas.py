"""A plot's texts and graphics, seen from each of its four sides so that one piece of code reads every axis."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from slif.axes.numbers import value_of
from slif.decoding import Pixels
from slif.records.base import Box
from slif.records.ocr import Text

Side = Literal["bottom", "top", "left", "right"]
Mask = NDArray[np.uint8]

EDGE_CONTRAST = 14
RULE_SHARE = 0.2
"""A straight line of this share of the tile may be an axis."""
CHARACTER_WIDTH = 0.55


class Label(NamedTuple):
    text: str
    box: Box
    angle: int
    size: float
    """The height of its letters."""
    value: float | None
    source: int
    """Its line among the figure's texts."""

    @classmethod
    def of(cls, line: Text, source: int) -> "Label":
        return cls(line.text, line.box, line.angle, _letter_height(line), value_of(line.text), source)

    @property
    def middle(self) -> float:
        return (self.box.x0 + self.box.x1) / 2

    @property
    def is_level(self) -> bool:
        return abs(self.angle) < 10

    @property
    def is_upright(self) -> bool:
        return abs(self.angle) > 80

    def saying(self, text: str) -> "Label":
        return self._replace(text=text, value=value_of(text))


def _letter_height(line: Text) -> float:
    if abs(line.angle) < 10 or abs(line.angle) > 80:
        return max(4, line.box.height if abs(line.angle) < 10 else line.box.width)
    spread = abs(math.cos(math.radians(line.angle))) + abs(math.sin(math.radians(line.angle)))
    return max(4, (line.box.width + line.box.height) / spread / (1 + CHARACTER_WIDTH * len(line.text)))


class Canvas:
    """Coordinates count from the tile's corner. Labels may lie beyond the tile."""

    def __init__(self, pixels: Pixels, tile: Box, labels: list[Label]) -> None:
        self.tile = tile
        self.labels = [label._replace(box=moved(label.box, -tile.x0, -tile.y0)) for label in labels]
        grey = cv2.cvtColor(pixels[tile.slices], cv2.COLOR_RGB2GRAY)
        edges = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) > EDGE_CONTRAST
        self.ink: Mask = edges.view(np.uint8)
        """The outlines of all that is not text, whatever the colour of the paper."""
        self._erase_text(margin=0)
        self.rows = _straight_lines(self.ink, (max(9, round(RULE_SHARE * tile.width)) | 1, 1))
        self.columns = _straight_lines(self.ink, (1, max(9, round(RULE_SHARE * tile.height)) | 1))
        self._erase_text(margin=2)
        self.ink |= self.rows | self.columns

    def _erase_text(self, margin: int) -> None:
        for label in self.labels:
            self.ink[label.box.grown(margin).slices] = 0

    def in_figure(self, box: Box) -> Box:
        return moved(box, self.tile.x0, self.tile.y0)


def moved(box: Box, right: int, down: int) -> Box:
    return Box(box.x0 + right, box.y0 + down, box.x1 + right, box.y1 + down)


def _straight_lines(ink: Mask, size: tuple[int, int]) -> Mask:
    kernel = cv2.getStructuringElement(cv2.MORPH_RECT, size)
    return np.asarray(cv2.morphologyEx(ink, cv2.MORPH_OPEN, kernel, borderType=cv2.BORDER_CONSTANT, borderValue=(0,)))


@dataclass
class View:
    """The canvas turned so that `side` is at the bottom: x runs along the axis, and y away from the plot."""

    canvas: Canvas
    side: Side

    @property
    def is_vertical(self) -> bool:
        return self.side in ("left", "right")

    @cached_property
    def ink(self) -> Mask:
        return self._turned(self.canvas.ink)

    @cached_property
    def rules(self) -> Mask:
        """The straight lines that run along the axis."""
        return self._turned(self.canvas.columns if self.is_vertical else self.canvas.rows)

    @cached_property
    def labels(self) -> list[Label]:
        return [label._replace(box=self.seen(label.box)) for label in self.canvas.labels]

    @property
    def bounds(self) -> Box:
        return Box(0, 0, self.ink.shape[1], self.ink.shape[0])

    def runs_along(self, label: Label) -> bool:
        return label.is_upright if self.is_vertical else label.is_level

    def seen(self, box: Box) -> Box:
        width, height = self.bounds[2:]
        if self.is_vertical:
            box = Box(width - box.y1, box.x0, width - box.y0, box.x1)
        return Box(box.x0, height - box.y1, box.x1, height - box.y0) if self.side in ("top", "left") else box

    def on_canvas(self, box: Box) -> Box:
        width, height = self.bounds[2:]
        if self.side in ("top", "left"):
            box = Box(box.x0, height - box.y1, box.x1, height - box.y0)
        return Box(box.y0, width - box.x1, box.y1, width - box.x0) if self.is_vertical else box

    def _turned(self, mask: Mask) -> Mask:
        mask = mask[::-1].T if self.is_vertical else mask
        return mask[::-1] if self.side in ("top", "left") else mask
