"""Draw a made-up panel: a letter with a picture, a grid or blots, and their headings."""

from itertools import pairwise
from random import choice, randint, random, uniform

import numpy as np

from slif.decoding import Pixels
from slif.records.base import Box
from slif.records.classify import TileType
from training.layout import drawings
from training.layout.scene import Scene, lettering
from training.layout.stock import PICTURE_SHARES, Stock


def draw_panel(
    stock: Stock, scene: Scene, place: Box, kind: TileType, letter: Pixels | None, corner: tuple[float, int], over: bool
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
            _blot(stock, scene, room._replace(x0=x0, x1=x1 - 3))
    else:
        _grid(stock, scene, room, kind, single=random() < (0.7 if over else 0.4), headed=not over)
    scene.panels.append(place)
    if letter is not None:
        inner = place.grown(-3 * over)
        x, y = corner[0] * (inner.width - letter.shape[1]), corner[1] * (inner.height - letter.shape[0])
        scene.letters.append(scene.write(letter, inner.x0 + x, inner.y0 + y))


def _grid(stock: Stock, scene: Scene, room: Box, kind: TileType, single: bool, headed: bool) -> None:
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
    for cell, tile in zip(cells, stock.tiles(kind, len(cells), cells[0]), strict=True):
        scene.paste(tile, cell)
        if wells and cell.area:
            _make_round(scene.pixels[cell.slices])
        word = lettering(stock.word(), size)[:, : max(1, cell.width - 2)]
        if top and cell.y0 == ys[0]:
            scene.write(word, cell.centre[0] - word.shape[1] / 2, room.y0)
        if left and cell.x0 == xs[0]:
            scene.write(np.rot90(word), room.x0, cell.centre[1] - word.shape[1] / 2)
        if captioned:
            scene.write(word, cell.x1 - word.shape[1] - 1, cell.y0 + 2)


def _blot(stock: Stock, scene: Scene, room: Box) -> None:
    size = uniform(5, 10)
    top, right = int(room.height * uniform(0.1, 0.4)), int(room.width * uniform(0.12, 0.35))
    stack = Box(room.x0 + choice([0, int(2 * size)]), room.y0 + top, room.x1 - right, room.y1)
    if min(stack.width, stack.height) < 10:
        return
    lanes, gap, drawn, dark = randint(2, 12), randint(1, 5), random() < 0.4, random() < 0.2
    ys = np.linspace(stack.y0, stack.y1 + gap, randint(1, max(1, min(7, stack.height // 14))) + 1).astype(int)
    for y0, y1 in zip(ys[:-1].tolist(), (ys[1:] - gap).tolist(), strict=True):
        strip = drawings.blot_strip(stack.width, y1 - y0, lanes) if drawn else choice(stock.pictures["gel"])
        scene.paste(Scene(~strip if dark else strip), stack._replace(y0=y0, y1=y1))
        scene.write(lettering(stock.word(), size)[:, : right - 2], stack.x1 + 2, (y0 + y1 - size) / 2)
    for x in np.linspace(stack.x0, stack.x1, lanes, endpoint=False):
        word = np.rot90(lettering(stock.word(), size)[:, : max(1, top - 2)])
        scene.write(word, x + 2, stack.y0 - 2 - word.shape[0])
    scene.tiles.append((stack, "gel"))


def _make_round(pixels: Pixels) -> None:
    ys, xs = np.ogrid[-1 : 1 : 1j * pixels.shape[0], -1 : 1 : 1j * pixels.shape[1]]
    pixels[xs**2 + ys**2 > 1] = 255
