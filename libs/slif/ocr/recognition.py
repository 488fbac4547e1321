"""Reads strips of text with a CTC recogniser."""

import math
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from slif.decoding import Pixels
from slif.inference import Model
from slif.ocr.strips import Strip

LINE_HEIGHT = 32
FRAME = 8
"""The recogniser gives one class for this many pixels of a line's width."""
STRETCH = 1.2
"""Lines are widened, since a doubled letter such as "ll" needs three frames."""
WIDTH_STEP = 1.15
"""Widths are rounded to powers of this, so that lines share a batch with no padding."""
MAX_LINE_WIDTH = 4096
BATCH_WIDTH = 1024
"""A batch that is wider in all no longer fits the processor's cache."""
SURE = 0.9
"""A less confident reading is tried in the other directions."""
OTHER_DIRECTION_COST = 0.1
SPACE = 1
"""The class after the blank."""
MAX_LEAD = 1.1


class Reading(NamedTuple):
    strip: Strip
    text: str
    confidence: float


class LineReader:
    def __init__(self, path: Path) -> None:
        self._model = Model(path)
        self._characters = np.array(["", *self._model.metadata["alphabet"]])

    def read(self, pixels: Pixels, strips: list[Strip]) -> list[Reading]:
        """The best reading of each strip, whichever way its text runs."""
        best = self.read_as_given(pixels, strips)
        retries = [
            (index, reading.strip.turned(turn))
            for index, reading in enumerate(best)
            if reading.confidence < SURE
            for turn in _other_directions(reading.strip)
        ]
        readings = self.read_as_given(pixels, [strip for _, strip in retries])
        for (index, _), reading in zip(retries, readings, strict=True):
            if len(reading.text) > 1 and reading.confidence > best[index].confidence + OTHER_DIRECTION_COST:
                best[index] = reading
        return best

    def read_as_given(self, pixels: Pixels, strips: list[Strip]) -> list[Reading]:
        by_width = defaultdict(list)
        for strip in strips:
            by_width[line_width(strip.with_margins())].append(strip)
        found = {}
        for width, group in by_width.items():
            size = max(1, BATCH_WIDTH // width)
            for batch in (group[start : start + size] for start in range(0, len(group), size)):
                lines = np.stack([strip.with_margins().cut(pixels, width, LINE_HEIGHT) for strip in batch])
                for strip, chances in zip(batch, self._model(lines)[0], strict=True):
                    found[strip] = self._decoded(strip, chances)
        return [found[strip] for strip in strips]

    def _decoded(self, strip: Strip, chances: NDArray[np.float32]) -> Reading:
        """The likeliest class of each frame, less repeats and blanks, with the characters' mean probability."""
        classes = chances.argmax(axis=1)
        starts = np.flatnonzero(np.diff(classes, prepend=-1))
        if not (text := "".join(self._characters[classes[starts]]).strip()):
            return Reading(strip, "", 0.0)
        peaks = np.maximum.reduceat(chances.max(axis=1), starts)[classes[starts] > 0]
        first = int(np.argmax(classes > SPACE))
        return Reading(_from_first_letter(strip, (first + 0.5) / len(classes)), text, float(peaks.mean()))


def _from_first_letter(strip: Strip, share: float) -> Strip:
    """Leaves out what precedes the text, such as a legend's marker. `share` places the first letter's middle."""
    whole = strip.with_margins().length
    lead = share * whole - (whole - strip.length) / 2
    is_far_in = MAX_LEAD * strip.thickness < lead < strip.length - strip.thickness
    return strip.part(lead - 0.5 * strip.thickness, strip.length) if is_far_in else strip


def line_width(strip: Strip) -> int:
    frames = max(3.0, STRETCH * LINE_HEIGHT * strip.length / strip.thickness / FRAME)
    return min(MAX_LINE_WIDTH, FRAME * round(WIDTH_STEP ** round(math.log(frames, WIDTH_STEP))))


def _other_directions(strip: Strip) -> list[int]:
    """Turns under which the strip could be read too. Text is never upside down."""
    turns = [90, -90, 180] if strip.length < 1.6 * strip.thickness else [180]
    return [turn for turn in turns if abs(strip.turned(turn).angle) <= 110]
