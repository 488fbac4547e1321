"""Training figures: real ones varied, real panels rearranged, and new panels set in real layouts."""

import math
from random import choice, choices, randint, random, sample, uniform
from string import ascii_lowercase, ascii_uppercase

import cv2
import numpy as np

from slif.records.base import Box
from training.layout.panels import draw_panel
from training.layout.scene import Scene, font_files, lettering
from training.layout.stock import DRAWN_SHARES, PICTURE_SHARES, Stock, fitting, inset


def compose(stock: Stock, width: int, height: int) -> Scene:
    recipe = choices([_real, _rearranged, _invented, _single], [42, 23, 28, 7])[0]
    scene = recipe(stock, Scene.blank(width, height))
    return _damaged(scene.mirrored() if random() < 0.1 else scene)


def _real(stock: Stock, scene: Scene) -> Scene:
    figure = fitting(stock.figures, scene.box, tries=3)
    if len(figure.panels) > 2 and random() < 0.35:
        window = Box.around(sample(figure.panels, 2))
        if all(not 0.08 < panel.share_inside(window) < 0.9 for panel in figure.panels):
            figure = figure.cut(window.grown(3))
    scene.paste(figure, inset(scene.box, choice([0, 0.03, 0.1])))
    return scene


def _rearranged(stock: Stock, scene: Scene) -> Scene:
    for place in stock.places(scene.box):
        scene.paste(fitting(stock.panels, place), inset(place, 0.04))
    return scene


def _single(stock: Stock, scene: Scene) -> Scene:
    kind = choice(["fluorescence", "fluorescence", "chart", "chart", *PICTURE_SHARES, *DRAWN_SHARES])
    scene.paste(stock.tiles(kind, 1, scene.box)[0], scene.box)
    scene.panels = [scene.box]
    return scene


def _invented(stock: Stock, scene: Scene) -> Scene:
    shares = choice([PICTURE_SHARES, PICTURE_SHARES | DRAWN_SHARES, PICTURE_SHARES | DRAWN_SHARES])
    if shares is PICTURE_SHARES and random() < 0.15:
        scene.pixels[:] = 0
    lettered = random() < 0.8
    places = stock.places(scene.box) if lettered or random() < 0.4 else [scene.box]
    alphabet, form = choice([ascii_uppercase, ascii_lowercase]), choice(["{}"] * 5 + ["({})", "({})", "{})", "{}."])
    face, size, kind = choice(font_files()), uniform(9, 22), choices(list(shares), list(shares.values()))[0]
    corner = choices([(0, 0), (0, 1), (1, 0), (1, 1), (0.5, 1)], [14, 3, 1, 2, 2])[0]
    on_picture = corner[0] != 0.5 and random() < 0.6
    for place, letter in zip(places, alphabet * 9, strict=False):
        kind = kind if random() < 0.6 else choices(list(shares), list(shares.values()))[0]
        mask = lettering(form.format(letter), size, face) if lettered else None
        draw_panel(stock, scene, place, kind, mask, corner, on_picture and kind in PICTURE_SHARES)
    if not lettered and scene.panels:
        scene.panels = [Box.around(scene.panels)]
    return scene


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
