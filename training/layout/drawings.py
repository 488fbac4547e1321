"""Plots, blots and pathway drawings made from nothing."""

from collections.abc import Callable
from itertools import pairwise
from random import choice, gauss, randint, random, uniform

import cv2
import numpy as np

from slif.decoding import Pixels
from training.layout.scene import Scene, lettering, resize

Words = Callable[[], str]
BLACK = (0, 0, 0)


def _colour() -> tuple[int, ...]:
    return (randint(0, 200),) * 3 if random() < 0.4 else tuple(randint(0, 255) for _ in range(3))


def plot(width: int, height: int, words: Words) -> Scene:
    scene, size = Scene.blank(2 * width, 2 * height), min(26, max(7, min(width, height) * uniform(0.09, 0.17)))
    left, right, bottom = int(3 * size), 2 * width - 2, int(2 * height - 2.6 * size)
    area = scene.pixels[2 : max(6, bottom), min(left, right - 4) : right]
    if random() < 0.2:
        area[:] = choice([255, 235])
        area[:: 1 + len(area) // randint(2, 6)] = area[:, :: 1 + area.shape[1] // randint(1, 6)] = randint(120, 255)
    choice([_bars, _curves, _curves, _dots, _cytometry, _cytometry, _heat_map])(area)
    corners = [(left, 2), (left, bottom), (right, bottom), (right, 2), (left, 2)][: choice([3, 3, 5])]
    cv2.polylines(scene.pixels, [np.array(corners)], False, BLACK, randint(1, 2))
    step = choice([1, 2, 5, 10, 20, 50])
    for number, share in enumerate(np.linspace(0, 1, randint(3, 6))):
        tick = lettering(str(number * step), size)
        scene.write(tick, left - tick.shape[1] - 4, bottom * (1 - share) - size / 2, 0)
        scene.write(tick, left + share * (right - left) - size / 2, bottom + 4, 0)
    across, up = lettering(words(), size), np.rot90(lettering(words(), size))
    scene.write(across, (left + right - across.shape[1]) / 2, 2 * height, 0)
    scene.write(up, 0, (bottom - up.shape[0]) / 2, 0)
    scene.tiles = [(scene.box, "chart")]
    return scene


def _bars(area: Pixels) -> None:
    colours, count, (height, width) = [_colour() for _ in range(randint(1, 3))], randint(2, 12), area.shape[:2]
    for number in range(count):
        x, half, top = int((number + 0.5) * width / count), int(0.35 * width / count), int(height * uniform(0.1, 0.95))
        cv2.line(area, (x, top), (x, top - randint(0, 1 + height // 10)), BLACK)
        cv2.rectangle(area, (x - half, top), (x + half, height), colours[number % len(colours)], -1)


def _curves(area: Pixels) -> None:
    count = choice([5, 8, 30, 100])
    for _ in range(randint(1, 4)):
        walk = np.cumsum([gauss(0.2, 1) for _ in range(count)])[:: choice([1, -1])]
        heights = (walk - walk.min()) / np.ptp(walk) * uniform(0.3, 0.95) * area.shape[0]
        points = np.stack([np.linspace(0, area.shape[1], count), area.shape[0] - heights], 1).astype(np.int32)
        cv2.polylines(area, [points], False, _colour(), randint(1, 3))


def _dots(area: Pixels) -> None:
    for _ in range(randint(1, 4)):
        x, y, spread, colour, radius = random(), random(), uniform(0.04, 0.25), _colour(), randint(1, 3)
        for _ in range(randint(5, 120)):
            centre = int(gauss(x, spread) * area.shape[1]), int(gauss(y, spread) * area.shape[0])
            cv2.circle(area, centre, radius, colour, -1)


def _cytometry(area: Pixels) -> None:
    """Clouds of cells under gates, which must not be taken for the borders of tiles."""
    height, width = area.shape[:2]
    ys, xs = np.ogrid[0 : 1 : 1j * height, 0 : 1 : 1j * width]
    density = sum(
        np.exp(-(((xs - random()) / uniform(0.05, 0.3)) ** 2)) * np.exp(-(((ys - random()) / uniform(0.05, 0.3)) ** 2))
        for _ in range(randint(1, 4))
    )
    cells, palette = np.random.rand(height, width) < 3 * density, choice([cv2.COLORMAP_JET, cv2.COLORMAP_INFERNO, None])
    colours = cv2.applyColorMap((density.clip(0, 1) * 255).astype(np.uint8), palette or 0)[..., ::-1]
    area[cells] = colours[cells] if palette else _colour()
    x, y, colour = int(uniform(0.25, 0.7) * width), int(uniform(0.3, 0.75) * height), choice([BLACK, _colour()])
    if random() < 0.7:
        area[y : y + 2] = area[:, x : x + 2] = colour
    else:
        cv2.rectangle(area, (x, y), (randint(0, width), randint(0, height)), colour, 2)


def _heat_map(area: Pixels) -> None:
    values = np.random.randint(0, 255, (randint(3, 30), randint(3, 20)), np.uint8)
    area[:] = cv2.resize(cv2.applyColorMap(values, randint(1, 20)), area.shape[1::-1], interpolation=cv2.INTER_NEAREST)


def blot_strip(width: int, height: int, lanes: int) -> Pixels:
    bands = np.zeros((12, lanes, 8), np.float32)
    for row in {randint(3, 7) for _ in range(randint(1, 2))}:
        bands[row : row + randint(1, 3), :, 1:7] = np.random.rand(lanes, 1) * uniform(1, 2)
    darkness = cv2.GaussianBlur(bands.reshape(12, -1), (0, 0), uniform(0.5, 1.1)).clip(0, 1)
    return resize((uniform(170, 250) * (1 - darkness)).astype(np.uint8), width, height)[..., None].repeat(3, 2)


def pathway(width: int, height: int, words: Words) -> Scene:
    scene, size = Scene.blank(2 * width, 2 * height), uniform(10, 22)
    spots = [(random() * 2 * width, y) for y in np.linspace(0, 2 * height, randint(5, 14))]
    spots[1], spots[-2] = (0, spots[1][1]), (2 * width, spots[-2][1])
    nodes = [scene.write(lettering(words(), size), x, y) for x, y in spots]
    for start, end in pairwise(tuple(map(int, node.centre)) for node in nodes):
        cv2.arrowedLine(scene.pixels, start, end, BLACK, randint(1, 2))
    for node in nodes:
        cv2.rectangle(scene.pixels, node.grown(6)[:2], node.grown(6)[2:], [randint(130, 255) for _ in range(3)], -1)
        scene.write(lettering(words(), size), node.x0, node.y0)
    scene.tiles = [(scene.box, "illustration")]
    return scene
