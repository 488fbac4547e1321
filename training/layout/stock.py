"""The material of made-up figures: real figures, their panels and tiles, single pictures, layouts and words."""

import gzip
import json
import math
from collections import defaultdict
from pathlib import Path
from random import choice, choices, randint, random, sample, uniform

import cv2
import numpy as np

from slif.decoding import Pixels, decode
from slif.records.base import Box
from slif.records.classify import TileType
from training.layout import drawings
from training.layout.corpus import LabelledFigure, read_pictures
from training.layout.scene import Scene, resize

PICTURE_SHARES: dict[TileType, int] = {
    "fluorescence": 8,
    "light_microscopy": 4,
    "electron_microscopy": 3,
    "radiology": 2,
    "photograph": 3,
}
DRAWN_SHARES: dict[TileType, int] = {"chart": 9, "illustration": 3, "structure": 3, "gel": 6}


class Stock:
    def __init__(self, data: Path, figures: list[LabelledFigure]) -> None:
        self.figures = [_scene(figure) for figure in figures]
        self.panels = [f.cut(box.grown(2)) for f in self.figures if len(f.panels) > 1 for box in f.panels]
        self.panels = [panel for panel in self.panels if len(panel.panels) == 1]
        self.siblings: dict[TileType, list[list[Scene]]] = defaultdict(list)
        for figure in self.figures:
            self._keep_tiles(figure)
        # Crowded figures have more to teach.
        self.figures = [figure for figure in self.figures for _ in range(round((1 + len(figure.tiles)) ** 0.5))]
        self.pictures: dict[TileType, list[Pixels]] = defaultdict(list)
        for path, kind in read_pictures(data):
            self.pictures[kind].append(decode(path.read_bytes()))
        with gzip.open(data / "layouts.jsonl.gz") as lines:
            layouts = [[Box(*map(int, item["box"])) for item in json.loads(line)["boxes"]] for line in lines]
        self.layouts = [boxes for boxes in layouts if len(boxes) > 1 and _apart(boxes)]
        words = sorted({word for figure in figures for word in figure.caption.split() if 2 < len(word) < 12})
        self.words = sample(words, min(len(words), 3000))

    def _keep_tiles(self, figure: Scene) -> None:
        """By figure and type, with their letters painted out."""
        bare = Scene(figure.pixels.copy())
        for letter in figure.letters:
            around = bare.pixels[letter.grown(letter.height // 2 + 1).slices]
            around[:] = np.median(around.reshape(-1, 3), axis=0)
        for kind in sorted({kind for _, kind in figure.tiles}):
            tiles = [bare.cut(box) for box, other in figure.tiles if other == kind and min(box.width, box.height) > 20]
            for tile in tiles:
                tile.tiles, tile.unsure = [(tile.box, kind)], [tile.box] * bool(figure.unsure)
            self.siblings[kind] += [tiles] * math.ceil(math.sqrt(len(tiles)))

    def word(self) -> str:
        return choice(self.words)

    def places(self, page: Box) -> list[Box]:
        boxes = min(choices(self.layouts, k=4), key=lambda boxes: abs(_aspect(Box.around(boxes)) - _aspect(page)))
        x0, y0, x1, y1 = Box.around(boxes)
        scale = np.array([page.width / (x1 - x0), page.height / (y1 - y0)] * 2)
        return [Box(*((np.array(box) - [x0, y0, x0, y0]) * scale).astype(int).tolist()) for box in boxes]

    def tiles(self, kind: TileType, count: int, cell: Box) -> list[Scene]:
        """Alike, as the tiles of one panel are."""
        width, height = max(8, cell.width), max(8, cell.height)
        if kind == "chart" and random() < 0.3:
            return choices([drawings.plot(width, height, self.word) for _ in range(min(count, 3))], k=count)
        if kind == "illustration" and random() < 0.15:
            return [drawings.pathway(width, height, self.word)] * count
        if len(self.pictures[kind]) > 50 and random() < 0.5:
            pictures = choices(self.pictures[kind], k=choice([1, count]))
            tiles = [_as_tile(pixels, kind, width, height) for pixels in choices(pictures, k=count)]
        else:
            siblings = min(choices(self.siblings[kind], k=3), key=lambda group: _misfit(group[0], cell))
            tiles = [fitting(siblings, cell, tries=2) for _ in range(count)]
        if kind == "structure" or kind in PICTURE_SHARES:
            tiles = [_turned(tile) for tile in tiles]
        return tiles


def _scene(figure: LabelledFigure) -> Scene:
    return Scene(
        figure.pixels(),
        panels=[panel.box for panel in figure.panels],
        tiles=[(tile.box, tile.type) for tile in figure.tiles],
        letters=[panel.label_box for panel in figure.panels if panel.label_box],
        unsure=[panel.box for panel in figure.panels if panel.label and not panel.label_box],
    )


def _misfit(scene: Scene, place: Box) -> float:
    return abs(math.log(scene.aspect * max(1, place.height) / max(1, place.width)))


def fitting(scenes: list[Scene], place: Box, tries: int = 8) -> Scene:
    return min(choices(scenes, k=tries), key=lambda scene: _misfit(scene, place))


def _as_tile(pixels: Pixels, kind: TileType, width: int, height: int) -> Scene:
    whole = Box(0, 0, pixels.shape[1], pixels.shape[0])
    pixels = resize(pixels[inset(whole, 0.02 if kind in ("radiology", "gel") else 0.25).slices], width, height)
    if kind == "fluorescence" and random() < 0.75:
        pixels = pixels.max(axis=2, keepdims=True) * np.array(choice([*np.eye(3), *(1 - np.eye(3))]), np.uint8)
    return Scene(pixels, tiles=[(Box(0, 0, width, height), kind)])


def _turned(tile: Scene) -> Scene:
    pixels = cv2.flip(tile.pixels, randint(-1, 1)) if random() < 0.5 else tile.pixels
    turned = Scene(cv2.transpose(pixels) if 0.7 < tile.aspect < 1.4 and random() < 0.3 else pixels)
    turned.tiles, turned.unsure = [(turned.box, kind) for _, kind in tile.tiles], [turned.box] * len(tile.unsure)
    return turned


def _aspect(box: Box) -> float:
    return math.log(max(1, box.width) / max(1, box.height))


def _apart(boxes: list[Box]) -> bool:
    return all(a.area and a.share_inside(b) < 0.04 for a in boxes for b in boxes if a is not b)


def inset(box: Box, most: float) -> Box:
    left, top, right, bottom = (int(uniform(0, most) * side) for side in (box.width, box.height) * 2)
    return Box(box.x0 + left, box.y0 + top, box.x1 - right, box.y1 - bottom)
