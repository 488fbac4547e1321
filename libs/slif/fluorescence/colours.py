"""Which colours a reader sees in a micrograph, and the plane of each.

Yellow may be a dye, or red on green, and a blue nucleus leaves a ghost in the green plane. So the choice is made
between whole palettes, by a small network that sees only the histogram of hue, saturation and brightness.
"""

from collections.abc import Mapping, Sequence
from colorsys import rgb_to_hsv
from functools import cache
from itertools import combinations_with_replacement
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from slif.decoding import Pixels
from slif.fluorescence.planes import Plane, background, brightest, darkest, quantile, split
from slif.records.captions import Colour

WEIGHTS = Path(__file__).with_name("palettes.npz")
RGB: dict[Colour, tuple[int, int, int]] = {
    "green": (0, 1, 0),
    "red": (1, 0, 0),
    "magenta": (1, 0, 1),
    "yellow": (1, 1, 0),
    "cyan": (0, 1, 1),
    "grey": (1, 1, 1),
    "blue": (0, 0, 1),
}
"""In the order in which channels are listed: blue, mostly a counterstain, comes last."""
Palette = tuple[Colour, ...]
_BY_INITIAL = dict(zip("grmycwb", RGB, strict=True))
_SPELLED = "g r m y c w b gr gb rb gm mc rc yb my yc mb gw rw mw wb cw grb gmb gmc myc ryb grw gwb rwb gmw grwb grmb"
PALETTES: list[Palette] = [tuple(_BY_INITIAL[letter] for letter in word) for word in _SPELLED.split()]
_HOLDS = np.array([[colour in palette for colour in RGB] for palette in PALETTES], float)
BINS = (18, 4, 4)
UNEXPLAINED_ODDS = 10
FEW_PIXELS = 60
HUE_LEEWAY = 45
HEAT_MAP_STRAY = 0.35
EMPTY_RANGE = 14
MARK_LEVEL = 70


def histogram(pixels: Pixels) -> NDArray[np.float32]:
    """Log shares of pixels by hue, saturation and brightness, after the background is taken off."""
    net = np.asarray(cv2.subtract(pixels, np.pad(background(pixels), (0, 1)).astype(float)), np.uint8)
    peak = max(24, quantile(brightest(net), 0.998))
    hue, saturation, value = cv2.split(cv2.cvtColor(cv2.convertScaleAbs(net, alpha=255 / peak), cv2.COLOR_RGB2HSV))
    centred = np.where(saturation < 24, 0, (hue + 5) % 180).astype(np.uint8)
    counts = cv2.calcHist([centred, saturation, value], [0, 1, 2], None, BINS, [0, 180, 0, 256, 40, 256]).ravel()
    return np.append(np.log1p(counts * (4000 / value.size)) / 4, np.log(peak / 128)).astype(np.float32)


def palette_scores(features: NDArray[np.float32]) -> NDArray[np.float32]:
    """Logits over `PALETTES`. Whatever the network says, a palette loses by the bright colour that it cannot make."""
    weights = _weights()
    hidden = np.maximum(0, features @ weights["hidden"] + weights["hidden_bias"])
    counts = np.expm1(4 * features[:-1]).reshape(BINS)[..., 1:]
    unexplained = _foreign_hues() @ counts[:, 2:].sum(axis=(1, 2)) / (counts.sum() + FEW_PIXELS)
    return np.asarray(hidden @ weights["output"] + weights["output_bias"] - UNEXPLAINED_ODDS * unexplained)


def choose_palette(scores: NDArray[np.float32], hints: Mapping[Colour, float]) -> Palette:
    """`hints` are log odds for colours, from outside the tile; they count where the pixels leave a doubt."""
    return PALETTES[int(np.argmax(scores + _HOLDS @ [hints.get(colour, 0.0) for colour in RGB]))]


def unmix(pixels: Pixels, palette: Sequence[Colour]) -> list[Plane]:
    """One plane for each colour."""
    if len(palette) == 1:
        return [_only_plane(pixels, palette[0])]
    white = darkest(pixels)
    dyes = [colour for colour in palette if colour != "grey"]
    mixing = np.array([RGB[colour] for colour in dyes], float)
    # Where the dyes cannot add up to white, it is a bright-field image or a mark.
    with_white = np.vstack([mixing, np.ones(3)])
    if "grey" in palette or np.linalg.matrix_rank(with_white) > np.linalg.matrix_rank(mixing):
        pixels = pixels - white[..., None]
    rows = dict(zip(dyes, np.linalg.pinv(mixing).T, strict=True))
    return [np.asarray(cv2.transform(pixels, rows[colour][None])) if colour in rows else white for colour in palette]


def heat_map_plane(pixels: Pixels) -> Plane | None:
    """The intensities, if colour follows from brightness, as in a look-up table like Fire; in a merge it does not."""
    luma, *chroma = split(np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2YCrCb), np.uint8))
    levels, tints = luma.ravel() // 6, (chroma[0].ravel() - 128.0) + 1j * (chroma[1].ravel() - 128.0)
    totals = np.bincount(levels, tints.real) + 1j * np.bincount(levels, tints.imag)
    strays = abs(tints - (totals / np.bincount(levels).clip(1))[levels])
    return luma if strays.mean() < HEAT_MAP_STRAY * abs(tints).mean() else None


def plane_in(pixels: Pixels, colour: Colour) -> Plane:
    """How much of this colour each pixel holds, white included."""
    return np.asarray(np.minimum.reduce([plane for plane, on in zip(split(pixels), RGB[colour], strict=True) if on]))


def is_empty(plane: Plane) -> bool:
    smooth = np.asarray(cv2.blur(plane, (3, 3)), np.uint8)
    return quantile(smooth, 0.9995) - quantile(smooth, 0.02) < EMPTY_RANGE


def _only_plane(pixels: Pixels, colour: Colour) -> Plane:
    """Whatever has another colour is a mark, and is filled from its surroundings."""
    own, white = plane_in(pixels, colour), darkest(pixels)
    foreign = brightest(pixels) - own > MARK_LEVEL
    if colour != "grey":
        if quantile(white, 0.7) > max(30, quantile(own - white, 0.9)):
            return np.asarray(own - white)
        foreign |= (
            (white > 1.5 * MARK_LEVEL) & (own - white < MARK_LEVEL / 2) & (cv2.blur(own - white, (7, 7)) < MARK_LEVEL)
        )
    # JPEG keeps the detail in the luma, which the brightest plane alone would lose to clipping.
    plane = cv2.addWeighted(own, 0.6, cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), 0.4, 0)
    if 0 < foreign.mean() < 0.2:
        marks = cv2.dilate(foreign.view(np.uint8), np.ones((5, 5), np.uint8))
        around = cv2.blur(plane * (1 - marks), (13, 13)) / np.maximum(0.1, cv2.blur(1.0 - marks, (13, 13)))
        plane = np.where(marks, np.minimum(plane, around), plane).astype(np.uint8)
    return np.asarray(plane)


@cache
def _foreign_hues() -> NDArray[np.bool_]:
    """(palette, hue bin): those far from each of its colours, and from each mixture of two."""
    bins = np.arange(BINS[0]) * 360 / BINS[0]
    foreign = np.ones((len(PALETTES), BINS[0]), bool)
    for row, palette in zip(foreign, PALETTES, strict=True):
        for first, second in combinations_with_replacement(palette, 2):
            hue, saturation, _ = rgb_to_hsv(*np.add(RGB[first], RGB[second]))
            row &= (abs((bins - 360 * hue + 180) % 360 - 180) > HUE_LEEWAY) | (saturation == 0)
    return foreign


@cache
def _weights() -> dict[str, NDArray[np.float32]]:
    with np.load(WEIGHTS) as stored:
        return {name: stored[name].astype(np.float32) for name in stored}
