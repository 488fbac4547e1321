"""Small operations on 8-bit images and their planes."""

import cv2
import numpy as np
from numpy.typing import NDArray

from slif.decoding import Pixels

Plane = NDArray[np.uint8]


def resized(pixels: Plane, zoom: float) -> Plane:
    """Always a copy."""
    size = max(1, round(pixels.shape[1] * zoom)), max(1, round(pixels.shape[0] * zoom))
    return np.asarray(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA if zoom < 0.7 else cv2.INTER_LINEAR))


def split(pixels: Pixels) -> list[Plane]:
    return [np.asarray(plane) for plane in cv2.split(pixels)]


def darkest(pixels: Pixels) -> Plane:
    """The white component."""
    return np.asarray(np.minimum.reduce(cv2.split(pixels)))


def brightest(pixels: Pixels) -> Plane:
    return np.asarray(np.maximum.reduce(cv2.split(pixels)))


def quantile(plane: Plane, share: float) -> int:
    counts = cv2.calcHist([plane], [0], None, [256], [0, 256]).cumsum()
    return int(np.searchsorted(counts, share * counts[-1]))


def background(pixels: Pixels) -> Plane:
    return np.array([quantile(plane, 0.1) for plane in split(pixels)], np.uint8)
