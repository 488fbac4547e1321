"""Takes what the authors drew (frames, insets, letters, arrows and bars) out of a micrograph."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from slif.decoding import Pixels
from slif.fluorescence.bars import find_bars
from slif.fluorescence.planes import Plane, background, brightest, darkest, quantile, resized
from slif.records.base import Box

WORKING_SIDE = 256
FRAME_SHARE = 0.07
INSET_SHARES = (0.17, 0.62)
WHITE = 190


@dataclass
class CleanTile:
    pixels: Pixels
    """Light on dark, about `WORKING_SIDE` pixels a side at most, with what was drawn painted out."""
    bars: list[Box]
    """What looks like a scale bar, outside the insets, the likeliest first."""


def clean(image: Pixels, box: Box, texts: Sequence[Box] = ()) -> CleanTile:
    """`box` must overlap the image; it and `texts` are in the image's pixels."""
    bars = find_bars(image, box)
    box = _without_frame(image, box.intersection(Box(0, 0, image.shape[1], image.shape[0])))
    zoom = min(1.0, WORKING_SIDE / box.area**0.5)
    pixels = _light_on_dark(resized(image[box.slices], zoom))

    def within(other: Box) -> Box:
        return Box(*(round((edge - origin) * zoom) for edge, origin in zip(other, box[:2] * 2, strict=True)))

    insets = _corner_insets(darkest(pixels))
    bars = [bar for bar in bars if not any(within(bar).grown(1).share_inside(inset) > 0.5 for inset in insets)]
    for drawn in (*texts, *(bar.grown(max(2, min(bar.width, bar.height))) for bar in bars[:1])):
        if drawn.intersection(box).area and drawn.area < box.area / 2:
            _erase_strokes(pixels, within(drawn).grown(2))
    _erase_marks(pixels)
    for inset in insets:
        pixels[inset.grown(2).slices] = background(pixels)
    return CleanTile(pixels, bars)


def _without_frame(image: Pixels, box: Box) -> Box:
    """Boxes are a few pixels off, and so hold strips of the page or of a coloured frame."""
    tile = image[box.slices]
    across = tile.transpose(1, 0, 2)
    left, top, right, bottom = (_frame_depth(side) for side in (across, tile, across[::-1], tile[::-1]))
    return Box(box.x0 + left, box.y0 + top, box.x1 - right, box.y1 - bottom)


def _frame_depth(rows: Pixels) -> int:
    if len(rows) < 16:
        return 0
    depth = int(len(rows) * FRAME_SHARE) + 2
    samples = np.ascontiguousarray(rows[: depth + 1, :: max(1, rows.shape[1] // 32)])
    levels = np.sort(brightest(samples), axis=1)[:, samples.shape[1] // 4].astype(int)
    drawn = np.flatnonzero(levels > levels[-1] + 50)
    return int(drawn[-1]) + 2 if drawn.size else 1


def _light_on_dark(pixels: Pixels) -> Pixels:
    """Turns a tile that is printed on white around, keeping its hues."""
    white = darkest(pixels)
    if quantile(white, 0.5) > 170 and quantile(white, 0.85) > 215:
        return np.asarray(pixels - white[..., None] + (255 - brightest(pixels))[..., None])
    return pixels


def _corner_insets(white: Plane) -> list[Box]:
    """An inset sits in a corner, fenced off by two thin bright lines that run to the tile's edges."""
    height, width = white.shape
    rows, columns = (_ridges(white, shape) for shape in ((7, 1), (1, 7)))
    low, high = (np.array([height, width]) * share for share in INSET_SHARES)
    if min(height, width) < 48 or rows.sum(axis=1).max() < low[1] * 0.8 or columns.sum(axis=0).max() < low[0] * 0.8:
        return []
    insets = []
    for down, right in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
        along, below = (lines[::down, ::right][: int(high[0]), : int(high[1])] for lines in (rows, columns))
        y, x = np.ogrid[1 : along.shape[0] + 1, 1 : along.shape[1] + 1]
        fenced = np.minimum(along.cumsum(axis=1) / x, below.cumsum(axis=0) / y) * ((y > low[0]) & (x > low[1]))
        if fenced.max() > 0.8:
            tall, wide = (int(index) + 2 for index in np.unravel_index(fenced.argmax(), fenced.shape))
            x0, y0 = (0 if right > 0 else width - wide), (0 if down > 0 else height - tall)
            insets.append(Box(x0, y0, x0 + wide, y0 + tall))
    return insets


def _ridges(white: Plane, across: tuple[int, int]) -> Plane:
    """1 on straight bright lines that are thinner than `across`."""
    raised = cv2.morphologyEx(white, cv2.MORPH_TOPHAT, np.ones(across, np.uint8))
    lines = ((raised > 25) & (white > 120)).view(np.uint8)
    return np.asarray(cv2.morphologyEx(lines, cv2.MORPH_OPEN, np.ones(across[::-1], np.uint8)))


def _erase_strokes(pixels: Pixels, text: Box) -> None:
    """An opening wider than the strokes removes the letters and keeps the cells behind them."""
    if (patch := pixels[text.slices]).size:
        if np.median(darkest(patch)) > WHITE:
            pixels[text.grown(min(text.width, text.height) // 3).slices] = background(pixels)
        side = max(5, min(text.width, text.height) // 2) | 1
        patch[:] = cv2.morphologyEx(patch, cv2.MORPH_OPEN, np.ones((side, side), np.uint8))


def _erase_marks(pixels: Pixels) -> None:
    """Paints out white shapes with printed, not optical, edges. Round ones may be vesicles, and stay."""
    white = darkest(pixels)
    contours, _ = cv2.findContours((white > WHITE).view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    for contour in contours:
        x, y, width, height = cv2.boundingRect(contour)
        if max(width, height) < 7 or (area := cv2.contourArea(contour)) > white.size / 40:
            continue
        if area > 0.55 * np.pi * cv2.minEnclosingCircle(contour)[1] ** 2:
            continue
        window = Box(x, y, x + width, y + height).grown(3).slices
        shape = (white[window] > WHITE).view(np.uint8)
        near, far = (cv2.dilate(shape, np.ones((side, side), np.uint8)) for side in (3, 5))
        inside, around = cv2.mean(white[window], shape)[0], cv2.mean(white[window], far - near)[0]
        if inside > 212 and around < 0.3 * inside:
            pixels[window][far > 0] = cv2.mean(pixels[window], 1 - far)[:3]
