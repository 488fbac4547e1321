"""Finds the lines of text in an image."""

import math
from pathlib import Path

import cv2
import numpy as np

from slif.decoding import Pixels
from slif.inference import Model
from slif.ocr.strips import Strip


class LineFinder:
    def __init__(self, path: Path) -> None:
        self._model = Model(path)

    def __call__(self, pixels: Pixels) -> list[Strip]:
        height, width = pixels.shape[:2]
        scale = min(1.0, math.sqrt(600_000 / (height * width)))
        size = [max(32, 32 * round(side * scale / 32)) for side in (width, height)]
        small = cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)
        core = self._model(small[None, ..., ::-1].transpose(0, 3, 1, 2).astype(np.float32) / 127.5 - 1)[0][0, 0]
        strips = []
        for contour in cv2.findContours((core > 0.3).astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            points = ((contour + 0.5) * (width / size[0], height / size[1])).astype(np.float32)
            (x, y), (length, thickness), angle = cv2.minAreaRect(points)
            strip = Strip(x, y, length + 1, thickness + 1, -angle)
            strip = strip.turned(90) if thickness > length else strip
            angle = (strip.angle + 80) % 180 - 80
            strip = strip._replace(angle=angle if 15 < abs(angle) < 75 else 90 * round(angle / 90))
            grow = 0.5 * strip.length * strip.thickness / (strip.length + strip.thickness)
            strip = strip._replace(length=strip.length + grow, thickness=strip.thickness + 1.5 * grow)
            strips.append(strip.turned(-90) if strip.angle == 90 and strip.length < 2 * strip.thickness else strip)
        return strips
