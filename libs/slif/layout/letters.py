"""Read the places where the detector suspects a panel letter."""

import re
from collections.abc import Sequence
from itertools import product
from string import ascii_lowercase
from typing import NamedTuple

import cv2
import numpy as np

from slif.decoding import Pixels
from slif.inference import Model
from slif.layout.glyphs import CHARACTERS, find_glyphs, patches
from slif.layout.votes import Floats, Votes
from slif.records.base import Box
from slif.records.ocr import Text

ALPHABET = len(ascii_lowercase)
FAINTEST_PLACE, MOST_PLACES = -4.5, 48
"""The detector's least logit for a place that is looked at, and how many are."""
WINDOW_CELLS, WINDOW_PIXELS = 3.2, 160
MOST_GLYPHS, DARK_GROUND = 24, 30
LONE_LETTER = re.compile(r"[(\[]?([A-Za-z])[1'′]?[)\].:]?")
OCR_TRUST, CLEAR = 0.5, 0.6
MOST_CORNERED, CORNER_INSET, CORNER_HEAT = 12, 2.0, -2.5


class Place(NamedTuple):
    """Where a letter may stand."""

    heat: float
    """The detector's logit."""
    likelihoods: Floats
    """Of each lower-case, then each upper-case letter."""
    boxes: list[Box]
    """The mark that reads best as each of these."""

    @classmethod
    def unread(cls, heat: float, box: Box) -> "Place":
        return cls(heat, np.zeros(2 * ALPHABET, np.float32), [box] * 2 * ALPHABET)

    @property
    def box(self) -> Box:
        return self.boxes[self.likelihoods.argmax()]


def find_places(reader: Model, pixels: Pixels, votes: Votes, texts: Sequence[Text]) -> list[Place]:
    heat = votes.letters
    ys, xs = np.nonzero((heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8))) & (heat > FAINTEST_PLACE))
    hottest = np.argsort(-heat[ys, xs], kind="stable")[:MOST_PLACES]
    places: list[Place] = []
    for y, x in zip(ys[hottest].tolist(), xs[hottest].tolist(), strict=True):
        place = _read(reader, pixels, votes, x, y, float(heat[y, x]))
        if not any(place.box.intersection(other.box).area for other in places):
            places.append(place)
    _second_reading(places, texts)
    return places


def corner_places(reader: Model, pixels: Pixels, votes: Votes, tiles: Sequence[Box], known: list[Place]) -> list[Place]:
    """Clear letters in the corners of tiles, where the detector suspected none."""
    places: list[Place] = []
    for tile in sorted(tiles, key=lambda tile: -tile.area)[:MOST_CORNERED]:
        x0, y0, x1, y1 = (np.divide(tile, votes.cell * 2) + CORNER_INSET * np.array([1, 1, -1, -1]) - 0.5).tolist()
        for x, y in product((x0, x1), (y0, y1)) if x0 < x1 and y0 < y1 else ():
            place = _read(reader, pixels, votes, x, y, CORNER_HEAT, CORNER_INSET)
            taken = (other.box for other in known + places if other.heat >= CORNER_HEAT)
            if place.likelihoods.max() > CLEAR and not any(place.box.intersection(box).area for box in taken):
                places.append(place)
    return places


def _second_reading(places: list[Place], texts: Sequence[Text]) -> None:
    """Lets the OCR engine speak where it did see a lone letter."""
    for text in texts:
        if lone := LONE_LETTER.fullmatch(text.text):
            column = CHARACTERS.index(lone[1])
            for place in places:
                if place.box.intersection(text.box).area and place.likelihoods[column] < OCR_TRUST * text.confidence:
                    place.boxes[column] = place.box
                    place.likelihoods[column] = OCR_TRUST * text.confidence


def _grey(pixels: Pixels) -> Pixels:
    """On a dark ground the brightest channel, so that a red or blue letter shows."""
    grey = np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), np.uint8)
    return np.maximum.reduce(cv2.split(pixels)) if np.median(grey) < DARK_GROUND else grey


def _read(
    reader: Model, pixels: Pixels, votes: Votes, column: float, row: float, heat: float, slack: float = 0.4
) -> Place:
    """`slack` is how many cells from the given one a mark may stand without doubt."""
    cell = votes.cell_size
    x, y = round((column + 0.5) * votes.cell[0]), round((row + 0.5) * votes.cell[1])
    reach = max(16, round(WINDOW_CELLS * cell * (1.6 if heat > 0 else 1)))
    window = Box(x, y, x, y).grown(reach).intersection(Box(0, 0, pixels.shape[1], pixels.shape[0]))
    step = max(1, round(reach / WINDOW_PIXELS))
    grey = _grey(pixels[window.slices][::step, ::step])
    glyphs = find_glyphs(grey, max(5, 0.3 * cell / step), 1.3 * reach / step)
    boxes = [Box(*(step * np.array(box) + window[:2] * 2).tolist()) for box, _ in glyphs]
    away = np.array([np.hypot(*box.gap(Box(x, y, x, y))) / cell for box in boxes])
    near = [index for index in np.argsort(away, kind="stable")[:MOST_GLYPHS].tolist() if away[index] < slack + 1]
    if not near:
        return Place.unread(heat, Box(x, y, x, y).grown(round(cell / 2)))
    chances = reader(patches(grey, [glyphs[index] for index in near]))[0][:, :-1]
    chances *= np.exp(-(np.maximum(0, away[near] - slack) ** 2) * 2)[:, None]
    return Place(heat, chances.max(axis=0), [boxes[near[best]] for best in chances.argmax(axis=0)])
