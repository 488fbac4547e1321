"""Draws micrographs and small figures of them."""

import cv2
import numpy as np

from slif.fluorescence.colours import RGB
from slif.images import FigureImage
from slif.records.base import Box
from slif.records.ocr import Text

SIDE = 200
WHITE = (255, 255, 255)
CENTRES = [(55, 60), (140, 75), (90, 145)]


def _optics(plane):
    grain = np.random.default_rng(1).normal(1, 0.12, plane.shape)
    return cv2.GaussianBlur(plane * grain, (0, 0), 1.0).clip(0, 255)


def _ovals(radii, level, thickness=-1):
    plane = np.zeros((SIDE, SIDE))
    for turn, centre in enumerate(CENTRES):
        cv2.ellipse(plane, centre, radii, 50 * turn, 0, 360, level, thickness)
    return plane


def nuclei():
    return _optics(_ovals((20, 15), 200))


def cytosol():
    return _optics(cv2.GaussianBlur(_ovals((46, 36), 170), (0, 0), 2) - _ovals((20, 15), 145))


def vesicles(seed=0):
    room = np.argwhere(_ovals((44, 34), 1) - _ovals((24, 19), 1))
    plane = cytosol() * 0.08
    for y, x in np.random.default_rng(seed).choice(room, 90).tolist():
        cv2.circle(plane, (x, y), 1, 330, -1)
    return _optics(plane)


def tinted(**planes):
    return sum(plane[..., None] * RGB[colour] for colour, plane in planes.items()).clip(0, 255).astype(np.uint8)


def with_bar(tile, length=40):
    tile[-14:-10, -12 - length : -12] = WHITE
    return tile


def write(image, words, x, y, colour):
    cv2.putText(image, words, (x, y), cv2.FONT_HERSHEY_SIMPLEX, 0.6, colour, 2, cv2.LINE_AA)
    (width, height), below = cv2.getTextSize(words, cv2.FONT_HERSHEY_SIMPLEX, 0.6, 2)
    return Text(box=Box(x - 1, y - height - 2, x + width + 1, y + below), text=words)


def in_a_row(*tiles):
    """A white page with room for headings, and each tile's box."""
    page = np.full((SIDE + 50, len(tiles) * (SIDE + 8) + 8, 3), 255, np.uint8)
    boxes = [Box(8 + n * (SIDE + 8), 40, (n + 1) * (SIDE + 8), 40 + SIDE) for n in range(len(tiles))]
    for tile, box in zip(tiles, boxes, strict=True):
        page[box.slices] = tile
    return page, boxes


def printed(pixels):
    return FigureImage.from_bytes(cv2.imencode(".jpg", pixels[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 88])[1].tobytes())
