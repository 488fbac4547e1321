"""Training figures: real ones varied, real panels rearranged, and new panels set in real layouts."""

import gzip
import json
import math
from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from random import choice, choices, randint, random, sample, uniform
from string import ascii_lowercase, ascii_uppercase

import cv2
import numpy as np

from slif.decoding import Pixels, decode
from slif.records.base import Box
from slif.records.classify import TileType
from training.layout import drawings
from training.layout.corpus import LabelledFigure, read_pictures
from training.layout.scene import Scene, font_files, lettering, resize

PICTURE_SHARES: dict[TileType, int] = {
    "fluorescence": 8,
    "light_microscopy": 4,
    "electron_microscopy": 3,
    "radiology": 2,
    "photograph": 3,
}
DRAWN_SHARES: dict[TileType, int] = {"chart": 9, "illustration": 3, "structure": 3, "gel": 6}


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


def _fitting(scenes: list[Scene], place: Box, tries: int = 8) -> Scene:
    return min(choices(scenes, k=tries), key=lambda scene: _misfit(scene, place))


class Composer:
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

    def __call__(self, width: int, height: int) -> Scene:
        recipe = choices([self._real, self._rearranged, self._invented, self._single], [42, 23, 28, 7])[0]
        scene = recipe(Scene.blank(width, height))
        return _damaged(scene.mirrored() if random() < 0.1 else scene)

    def _word(self) -> str:
        return choice(self.words)

    def _real(self, scene: Scene) -> Scene:
        figure = _fitting(self.figures, scene.box, tries=3)
        if len(figure.panels) > 2 and random() < 0.35:
            window = Box.around(sample(figure.panels, 2))
            if all(not 0.08 < panel.share_inside(window) < 0.9 for panel in figure.panels):
                figure = figure.cut(window.grown(3))
        scene.paste(figure, _inset(scene.box, choice([0, 0.03, 0.1])))
        return scene

    def _places(self, page: Box) -> list[Box]:
        boxes = min(choices(self.layouts, k=4), key=lambda boxes: abs(_aspect(Box.around(boxes)) - _aspect(page)))
        x0, y0, x1, y1 = Box.around(boxes)
        scale = np.array([page.width / (x1 - x0), page.height / (y1 - y0)] * 2)
        return [Box(*((np.array(box) - [x0, y0, x0, y0]) * scale).astype(int).tolist()) for box in boxes]

    def _rearranged(self, scene: Scene) -> Scene:
        for place in self._places(scene.box):
            scene.paste(_fitting(self.panels, place), _inset(place, 0.04))
        return scene

    def _single(self, scene: Scene) -> Scene:
        kind = choice(["fluorescence", "fluorescence", "chart", "chart", *PICTURE_SHARES, *DRAWN_SHARES])
        scene.paste(self._tiles(kind, 1, scene.box)[0], scene.box)
        scene.panels = [scene.box]
        return scene

    def _invented(self, scene: Scene) -> Scene:
        shares = choice([PICTURE_SHARES, PICTURE_SHARES | DRAWN_SHARES, PICTURE_SHARES | DRAWN_SHARES])
        if shares is PICTURE_SHARES and random() < 0.15:
            scene.pixels[:] = 0
        lettered = random() < 0.8
        places = self._places(scene.box) if lettered or random() < 0.4 else [scene.box]
        alphabet, form = choice([ascii_uppercase, ascii_lowercase]), choice(["{}"] * 5 + ["({})", "({})", "{})", "{}."])
        face, size, kind = choice(font_files()), uniform(9, 22), choices(list(shares), list(shares.values()))[0]
        corner = choices([(0, 0), (0, 1), (1, 0), (1, 1), (0.5, 1)], [14, 3, 1, 2, 2])[0]
        on_picture = corner[0] != 0.5 and random() < 0.6
        for place, letter in zip(places, alphabet * 9, strict=False):
            kind = kind if random() < 0.6 else choices(list(shares), list(shares.values()))[0]
            mask = lettering(form.format(letter), size, face) if lettered else None
            self._panel(scene, place, kind, mask, corner, on_picture and kind in PICTURE_SHARES)
        if not lettered and scene.panels:
            scene.panels = [Box.around(scene.panels)]
        return scene

    def _panel(
        self, scene: Scene, place: Box, kind: TileType, letter: Pixels | None, corner: tuple[float, int], over: bool
    ) -> None:
        room = place
        if letter is not None and not over:
            below, beside = letter.shape[0] + randint(1, 5), letter.shape[1] + randint(1, 5)
            room = place._replace(y1=place.y1 - below) if corner[1] else place._replace(y0=place.y0 + below)
            room = place._replace(x0=place.x0 + beside) if corner == (0, 0) and random() < 0.5 else room
        if min(room.width, room.height) < 20:
            return
        if kind == "gel":
            xs = np.linspace(room.x0, room.x1, randint(1, 1 + min(2, room.width // 90)) + 1).astype(int).tolist()
            for x0, x1 in pairwise(xs):
                self._blot(scene, room._replace(x0=x0, x1=x1 - 3))
        else:
            self._grid(scene, room, kind, single=random() < (0.7 if over else 0.4), headed=not over)
        scene.panels.append(place)
        if letter is not None:
            inner = place.grown(-3 * over)
            x, y = corner[0] * (inner.width - letter.shape[1]), corner[1] * (inner.height - letter.shape[0])
            scene.letters.append(scene.write(letter, inner.x0 + x, inner.y0 + y))

    def _grid(self, scene: Scene, room: Box, kind: TileType, single: bool, headed: bool) -> None:
        picture = kind in PICTURE_SHARES
        side = max(uniform(22, 45) if picture else uniform(36, 70), min(room.width, room.height) / 7 ** random())
        counts = [max(1, round(length / side * uniform(0.8, 1.2))) for length in (room.width, room.height)]
        columns, rows = (1, 1) if single or kind == "illustration" else counts
        size, gap = uniform(5, 11), choice([0, 1, 1, 1, 2, 2, 3, 5]) if picture else randint(3, 9)
        top, left = (int(size + 2) * (headed and random() < chance) for chance in (0.6, 0.35))
        xs = np.linspace(room.x0 + left, room.x1 + gap, columns + 1).astype(int).tolist()
        ys = np.linspace(room.y0 + top, room.y1 + gap, rows + 1).astype(int).tolist()
        cells = [Box(xs[i], ys[j], xs[i + 1] - gap, ys[j + 1] - gap) for j in range(rows) for i in range(columns)]
        captioned, wells = picture and random() < 0.25, kind == "photograph" and random() < 0.2
        for cell, tile in zip(cells, self._tiles(kind, len(cells), cells[0]), strict=True):
            scene.paste(tile, cell)
            if wells and cell.area:
                _make_round(scene.pixels[cell.slices])
            word = lettering(self._word(), size)[:, : max(1, cell.width - 2)]
            if top and cell.y0 == ys[0]:
                scene.write(word, cell.centre[0] - word.shape[1] / 2, room.y0)
            if left and cell.x0 == xs[0]:
                scene.write(np.rot90(word), room.x0, cell.centre[1] - word.shape[1] / 2)
            if captioned:
                scene.write(word, cell.x1 - word.shape[1] - 1, cell.y0 + 2)

    def _tiles(self, kind: TileType, count: int, cell: Box) -> list[Scene]:
        """Alike, as the tiles of one panel are."""
        width, height = max(8, cell.width), max(8, cell.height)
        if kind == "chart" and random() < 0.3:
            return choices([drawings.plot(width, height, self._word) for _ in range(min(count, 3))], k=count)
        if kind == "illustration" and random() < 0.15:
            return [drawings.pathway(width, height, self._word)] * count
        if len(self.pictures[kind]) > 50 and random() < 0.5:
            pictures = choices(self.pictures[kind], k=choice([1, count]))
            tiles = [_as_tile(pixels, kind, width, height) for pixels in choices(pictures, k=count)]
        else:
            siblings = min(choices(self.siblings[kind], k=3), key=lambda group: _misfit(group[0], cell))
            tiles = [_fitting(siblings, cell, tries=2) for _ in range(count)]
        if kind == "structure" or kind in PICTURE_SHARES:
            tiles = [_turned(tile) for tile in tiles]
        return tiles

    def _blot(self, scene: Scene, room: Box) -> None:
        size = uniform(5, 10)
        top, right = int(room.height * uniform(0.1, 0.4)), int(room.width * uniform(0.12, 0.35))
        stack = Box(room.x0 + choice([0, int(2 * size)]), room.y0 + top, room.x1 - right, room.y1)
        if min(stack.width, stack.height) < 10:
            return
        lanes, gap, drawn, dark = randint(2, 12), randint(1, 5), random() < 0.4, random() < 0.2
        ys = np.linspace(stack.y0, stack.y1 + gap, randint(1, max(1, min(7, stack.height // 14))) + 1).astype(int)
        for y0, y1 in zip(ys[:-1].tolist(), (ys[1:] - gap).tolist(), strict=True):
            strip = drawings.blot_strip(stack.width, y1 - y0, lanes) if drawn else choice(self.pictures["gel"])
            scene.paste(Scene(~strip if dark else strip), stack._replace(y0=y0, y1=y1))
            scene.write(lettering(self._word(), size)[:, : right - 2], stack.x1 + 2, (y0 + y1 - size) / 2)
        for x in np.linspace(stack.x0, stack.x1, lanes, endpoint=False):
            word = np.rot90(lettering(self._word(), size)[:, : max(1, top - 2)])
            scene.write(word, x + 2, stack.y0 - 2 - word.shape[0])
        scene.tiles.append((stack, "gel"))


def _as_tile(pixels: Pixels, kind: TileType, width: int, height: int) -> Scene:
    whole = Box(0, 0, pixels.shape[1], pixels.shape[0])
    pixels = resize(pixels[_inset(whole, 0.02 if kind in ("radiology", "gel") else 0.25).slices], width, height)
    if kind == "fluorescence" and random() < 0.75:
        pixels = pixels.max(axis=2, keepdims=True) * np.array(choice([*np.eye(3), *(1 - np.eye(3))]), np.uint8)
    return Scene(pixels, tiles=[(Box(0, 0, width, height), kind)])


def _turned(tile: Scene) -> Scene:
    pixels = cv2.flip(tile.pixels, randint(-1, 1)) if random() < 0.5 else tile.pixels
    turned = Scene(cv2.transpose(pixels) if 0.7 < tile.aspect < 1.4 and random() < 0.3 else pixels)
    turned.tiles, turned.unsure = [(turned.box, kind) for _, kind in tile.tiles], [turned.box] * len(tile.unsure)
    return turned


def _make_round(pixels: Pixels) -> None:
    ys, xs = np.ogrid[-1 : 1 : 1j * pixels.shape[0], -1 : 1 : 1j * pixels.shape[1]]
    pixels[xs**2 + ys**2 > 1] = 255


def _aspect(box: Box) -> float:
    return math.log(max(1, box.width) / max(1, box.height))


def _apart(boxes: list[Box]) -> bool:
    return all(a.area and a.share_inside(b) < 0.04 for a in boxes for b in boxes if a is not b)


def _inset(box: Box, most: float) -> Box:
    left, top, right, bottom = (int(uniform(0, most) * side) for side in (box.width, box.height) * 2)
    return Box(box.x0 + left, box.y0 + top, box.x1 - right, box.y1 - bottom)


def _damaged(scene: Scene) -> Scene:
    pixels = scene.pixels
    if random() < 0.3:
        pixels = cv2.transform(pixels, np.eye(3)[sample(range(3), 3)])
    if random() < 0.06:
        pixels = cv2.transform(pixels, np.full((3, 3), 1 / 3))
    if random() < 0.6:
        curve = np.linspace(0, 1, 256) ** math.exp(uniform(-0.4, 0.4)) * choice([255, 255, uniform(235, 255)])
        pixels = cv2.LUT(pixels, curve.round().astype(np.uint8))
    if random() < 0.15:
        pixels = cv2.imdecode(cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, randint(35, 90)])[1], 1)
    scene.pixels = pixels
    return scene
