"""A picture with its boxes, and the ways to cut, stretch and paste one."""

import random
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Self

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from slif.decoding import Pixels
from slif.records.base import Box
from slif.records.classify import TileType

FONT_FOLDER = Path("/usr/share/fonts")
FONT_FAMILIES = ("Liberation", "Nimbus", "DejaVuS", "FreeS", "Carlito", "Caladea", "OpenSans", "Lato", "Roboto", "P052")
COMMON_FAMILIES = ("LiberationSans-", "NimbusSans-", "LiberationSerif-", "Carlito-")
"""Look-alikes of Arial, Helvetica, Times and Calibri, in which most figures are set."""


@dataclass
class Scene:
    pixels: Pixels
    panels: list[Box] = field(default_factory=list)
    tiles: list[tuple[Box, TileType]] = field(default_factory=list)
    letters: list[Box] = field(default_factory=list)
    unsure: list[Box] = field(default_factory=list)
    """Panels that have a letter in an unknown place."""

    @classmethod
    def blank(cls, width: int, height: int, grey: int = 255) -> Self:
        return cls(np.full((max(1, height), max(1, width), 3), grey, np.uint8))

    @property
    def box(self) -> Box:
        return Box(0, 0, self.pixels.shape[1], self.pixels.shape[0])

    @property
    def aspect(self) -> float:
        return self.box.width / self.box.height

    def cut(self, window: Box) -> "Scene":
        """Keeps the boxes that lie mostly inside."""
        window = window.intersection(self.box)

        def kept(boxes: list[Box]) -> list[Box]:
            inside = (box.intersection(window) for box in boxes if box.share_inside(window) > 0.5)
            return [_moved(box, 1, 1, -window.x0, -window.y0) for box in inside]

        tiles = [(part, kind) for box, kind in self.tiles for part in kept([box])]
        return Scene(self.pixels[window.slices], kept(self.panels), tiles, kept(self.letters), kept(self.unsure))

    def paste(self, other: "Scene", place: Box) -> None:
        """Stretches `other` to fill `place`."""
        place = place.intersection(self.box)
        if not place.area:
            return
        self.pixels[place.slices] = resize(other.pixels, place.width, place.height)
        move = (place.width / other.box.width, place.height / other.box.height, place.x0, place.y0)
        self.tiles += [(_moved(box, *move), kind) for box, kind in other.tiles]
        self.panels += [_moved(box, *move) for box in other.panels]
        self.letters += [_moved(box, *move) for box in other.letters]
        self.unsure += [_moved(box, *move) for box in other.unsure]

    def mirrored(self) -> "Scene":
        def flipped(boxes: list[Box]) -> list[Box]:
            return [Box(self.box.x1 - box.x1, box.y0, self.box.x1 - box.x0, box.y1) for box in boxes]

        tiles = [(flipped([box])[0], kind) for box, kind in self.tiles]
        return Scene(cv2.flip(self.pixels, 1), flipped(self.panels), tiles, flipped(self.letters), flipped(self.unsure))

    def write(self, mask: Pixels, x: float, y: float, grey: int | None = None) -> Box:
        """Prints a mask from `lettering`, by default in black or white, whichever shows."""
        x, y = max(0, min(int(x), self.box.x1 - mask.shape[1])), max(0, min(int(y), self.box.y1 - mask.shape[0]))
        place = Box(x, y, x + mask.shape[1], y + mask.shape[0]).intersection(self.box)
        under, cover = self.pixels[place.slices], mask[: place.height, : place.width, None] / np.float32(255)
        grey = (0 if under.mean() > 120 else 255) if grey is None else grey
        under[:] = under * (1 - cover) + grey * cover
        return place


def _moved(box: Box, x_scale: float, y_scale: float, x: int, y: int) -> Box:
    x0, y0, x1, y1 = box
    return Box(round(x0 * x_scale + x), round(y0 * y_scale + y), round(x1 * x_scale + x), round(y1 * y_scale + y))


def resize(pixels: Pixels, width: int, height: int) -> Pixels:
    """Much like area averaging, and several times faster."""
    width, height = max(1, width), max(1, height)
    if pixels.shape[1] > 1.3 * width:
        return cv2.resize(cv2.resize(pixels, (2 * width, 2 * height)), (width, height), interpolation=cv2.INTER_AREA)
    return cv2.resize(pixels, (width, height))


@cache
def font_files() -> list[Path]:
    """Upright common faces are listed many times, so that they are drawn more often."""
    files = sorted(path for path in FONT_FOLDER.rglob("*.[to]tf") if path.name.startswith(FONT_FAMILIES))
    files = [path for path in files if not any(word in path.name for word in ("Thin", "Hairline"))]
    return files + 14 * [
        path for path in files if path.name.startswith(COMMON_FAMILIES) and path.stem.endswith(("Bold", "Regular"))
    ]


@cache
def font(path: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _printed(text: str, path: Path) -> Pixels:
    face = font(path, 32)
    x0, y0, x1, y1 = map(int, face.getbbox(text))
    image = Image.new("L", (max(1, x1 - x0), max(1, y1 - y0)))
    ImageDraw.Draw(image).text((-x0, -y0), text, 255, face)
    return np.asarray(image)


def lettering(text: str, size: float, path: Path | None = None) -> Pixels:
    """The ink of `text` at a font size in pixels."""
    mask = _printed(text, path or random.Random(text).choice(font_files()))
    return resize(mask, round(mask.shape[1] * size / 32), round(mask.shape[0] * size / 32))
