"""Choose the panel letters, corrected by the caption's pointers and the reading order.

SLIF turns a misread A, B, G, D into A, B, C, D by aligning strings. Here every place has a likelihood for each letter,
and a beam search walks the alphabet, giving each letter a place or leaving it out. Scores are log odds.
"""

import math
from collections.abc import Iterator, Sequence
from string import ascii_letters
from typing import NamedTuple

import numpy as np

from slif.layout.letters import ALPHABET, Place
from slif.layout.votes import Floats
from slif.records.base import Box

SAME_SHAPE = "ckopsuvwxz"
TALL = "bdfghijklpqty"
UNREAD = 0.002
"""The likelihood of any letter where none was read. A little of it is left whatever was read."""
LEGIBLE = 0.05
FOUND, HEAT = 2.0, 0.7
NAMED, NOT_NAMED = 2.5, -1.5
"""For a letter that the caption points to, or leaves out while pointing to others."""
FIRST_GAP, FURTHER_GAP, LATER_START = -3.5, -1.0, -0.3
IN_LINE, BACKWARDS, OTHER_SIZE = 1.0, -2.0, -8.0
LEAST_RUN = 4.0
BEAM, HOPELESS = 12, -4.0


class Letter(NamedTuple):
    label: str
    box: Box
    legible: bool
    """False when only the order or the caption says which letter this is."""


class _Run(NamedTuple):
    score: float
    letters: tuple[Letter, ...] = ()
    used: frozenset[int] = frozenset()
    gap: bool = False


def choose_letters(places: Sequence[Place], pointers: Sequence[str]) -> list[Letter]:
    """In alphabetical order and one case; none unless at least two are found or the caption names the one."""
    if not places:
        return []
    named = {pointer.lower() for pointer in pointers}
    likelihoods = _with_lookalikes(np.stack([place.likelihoods for place in places]))
    caption = [NAMED if letter.lower() in named else NOT_NAMED * bool(named) for letter in ascii_letters]
    heat = np.array([[min(place.heat, 3)] for place in places])
    doubt = UNREAD * (1 - 0.8 * likelihoods.max(axis=1, keepdims=True))
    gains = FOUND + HEAT * heat + np.log(likelihoods + doubt) + caption
    runs = (run for start in (ALPHABET, 0) for run in _runs(places, likelihoods, gains, start))
    allowed = (run for run in runs if len(run.letters) > 1 or named == {one.label.lower() for one in run.letters})
    best = max(allowed, key=lambda run: run.score, default=_Run(0))
    return list(best.letters) if best.score > LEAST_RUN else []


def _with_lookalikes(likelihoods: Floats) -> Floats:
    merged = likelihoods.copy()
    for pair in [*(letter + letter.upper() for letter in SAME_SHAPE), "lI"]:
        columns = [ascii_letters.index(letter) for letter in pair]
        merged[:, columns] = likelihoods[:, columns].sum(axis=1, keepdims=True).clip(max=1)
    return merged


def _runs(places: Sequence[Place], likelihoods: Floats, gains: Floats, start: int) -> Iterator[_Run]:
    """Those that end on a letter that has a place."""
    beam = [_Run(0)]
    for column in range(start, start + ALPHABET):
        longer = []
        for index in np.flatnonzero(gains[:, column] > HOPELESS).tolist():
            place, legible = places[index], bool(likelihoods[index, column] > LEGIBLE)
            letter = Letter(ascii_letters[column], place.boxes[column] if legible else place.box, legible)
            for run in beam:
                if index not in run.used:
                    score = run.score + float(gains[index, column]) + _fit(run.letters, letter)
                    longer.append(_Run(score, (*run.letters, letter), run.used | {index}))
        yield from longer
        skipping = [_skipping(run) for run in beam]
        # A run that spends a place on the wrong letter loses what that place could still earn.
        later = gains[:, column + 1 : start + ALPHABET].max(axis=1, initial=0).tolist()
        beam = sorted(longer + skipping, key=lambda run: sum(later[index] for index in run.used) - run.score)[:BEAM]


def _skipping(run: _Run) -> _Run:
    """A figure that continues another may start at any letter."""
    cost = FIRST_GAP if not run.gap else FURTHER_GAP if run.letters else LATER_START
    return run._replace(score=run.score + cost, gap=True)


def _fit(earlier: tuple[Letter, ...], letter: Letter) -> float:
    """How well a letter follows the earlier ones, in place and in size."""
    if not earlier:
        return 0
    box, last = letter.box, earlier[-1].box
    (x, y), (last_x, last_y) = box.centre, last.centre
    slack = max(box.height, last.height)
    if max(box.gap(last)) < slack:
        return 2 * HOPELESS
    in_line = (abs(y - last_y) < slack and x > last_x) or (abs(x - last_x) < slack and y > last_y)
    starts_line = any(abs(x - one.box.centre[0]) < slack or abs(y - one.box.centre[1]) < slack for one in earlier)
    order = BACKWARDS if x < last_x + slack and y < last_y + slack else IN_LINE * (in_line + starts_line) / 2
    sizes = sorted(_size(one) for one in earlier if one.legible)
    misfit = abs(math.log(_size(letter) / sizes[len(sizes) // 2])) if sizes and letter.legible else 0
    return order + OTHER_SIZE * max(0, misfit - 0.2)


def _size(letter: Letter) -> float:
    """The height of a capital in its font. An i is found without its dot."""
    short = letter.label.islower() and (letter.label == "i" or letter.label not in TALL)
    return max(1, letter.box.height) * (1.35 if short else 1)
