"""Finds the row of tick labels on one side of a plot."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from itertools import compress, pairwise
from statistics import fmean, median
from typing import NamedTuple

import numpy as np

from slif.axes.canvas import Label, View
from slif.axes.numbers import on_a_line
from slif.records.base import Box

ALIGNED = 0.5
"""Labels line up when their edges differ by less than this share of a letter's height."""
RULE_REACH = 3.0
"""The axis line lies within so many letter heights of its labels."""
MAX_INK_BEYOND, MAX_INK_BEYOND_WORDS = 0.7, 0.4
"""The share of the graphics that may lie on the far side of ticks."""
MAX_WORD_AMONG_NUMBERS = 8
_EDGES: tuple[Callable[[Label], float], ...] = (
    lambda label: label.box.y0,
    lambda label: (label.box.y0 + label.box.y1) / 2,
    lambda label: label.box.y1,
)


class TickRow(NamedTuple):
    labels: list[Label]
    rule: Box | None
    """The axis line."""
    score: float

    @property
    def box(self) -> Box:
        return Box.around(label.box for label in self.labels)


def best_row(view: View, labels: list[Label], keyed: set[int]) -> TickRow | None:
    """Ticks line up, are evenly spread, count up or down, and have the graphics on one side and none on the other."""
    ink_beyond = np.pad(view.ink.sum(axis=1, dtype=np.int64)[::-1].cumsum()[::-1], (0, 1))
    rows = []
    for group in map(_without_prose, _aligned_groups(labels)):
        near = int(np.clip(median(label.box.y0 for label in group) + 2, 0, len(ink_beyond) - 1))
        if (beyond := ink_beyond[near] / max(1, ink_beyond[0])) <= MAX_INK_BEYOND:
            rule = _rule_of(view, group)
            faults = 4 * beyond + 2 * _screened(group, labels) + 2.5 * fmean(label.source in keyed for label in group)
            faults += 3 * _is_within_the_plot(view, group, beyond)
            rows.append(TickRow(group, rule, _merit(view, group) + (rule is not None) - faults))
    return max(rows, key=lambda row: row.score, default=None)


def _is_within_the_plot(view: View, group: list[Label], ink_beyond: float) -> bool:
    """Only numbers stand on an axis amid the data; and a few just inside the frame are a flow plot's percentages."""
    if any(label.value is None for label in group):
        return ink_beyond > MAX_INK_BEYOND_WORDS
    box = Box.around(label.box for label in group)
    just_beyond = box._replace(y0=box.y1 - 2, y1=round(box.y1 + 2 * group[0].size))
    return len(group) <= 2 and outermost_rule(view, just_beyond, cover=0.85) is not None


def _aligned_groups(labels: list[Label]) -> Iterator[list[Label]]:
    seen: set[object] = set()
    for edge in _EDGES:
        ordered = sorted(labels, key=edge)
        places = [edge(label) for label in ordered]
        for seed, place in zip(ordered, places, strict=True):
            slack = ALIGNED * seed.size + 1
            near = bisect_left(places, place - slack), bisect_right(places, place + slack)
            if near[1] - near[0] > 1 and (key := (edge, near, _slant(seed))) not in seen:
                seen.add(key)
                group = sorted((label for label in ordered[slice(*near)] if _alike(label, seed)), key=place_of)
                if len(group) > 1 and (members := tuple(group)) not in seen:
                    seen.add(members)
                    yield group


def _without_prose(group: list[Label]) -> list[Label]:
    """A heading may happen to line up with a scale."""
    if fmean(label.value is not None for label in group) < 0.6:
        return group
    return [label for label in group if label.value is not None or len(label.text) <= MAX_WORD_AMONG_NUMBERS]


def _slant(label: Label) -> int:
    return 0 if label.is_level else 2 if label.is_upright else 1


def _alike(label: Label, seed: Label) -> bool:
    """The direction of a short label is easily mistaken."""
    return (_slant(label) == _slant(seed) or len(label.text) < 3) and 0.45 < label.size / seed.size < 2.2


def place_of(label: Label) -> float:
    """Where along the axis it points: a slanted label does so with its nearer end."""
    if label.is_level or label.is_upright:
        return label.middle
    return label.box.x1 - label.size / 2 if label.angle > 0 else label.box.x0 + label.size / 2


def _merit(view: View, group: list[Label]) -> float:
    places = [place_of(label) for label in group]
    values = [label.value for label in group if label.value is not None]
    rising, falling = (sum(sign * (b - a) > 0 for a, b in pairwise(values)) for sign in (1, -1))
    counting = max(rising, falling) / len(group)
    span = min(1, (places[-1] - places[0]) / view.bounds.width / 0.7)
    # Words that run up a vertical axis are its title.
    titles = view.is_vertical and fmean(label.is_upright and label.value is None for label in group)
    return 0.3 * min(6, len(group)) + 1.5 * span + 1.5 * counting + 0.5 * evenness(places) - 2.5 * titles


def places_on_a_scale(row: TickRow | None) -> list[float]:
    """Of three or more ticks that count evenly, on a linear or a logarithmic scale."""
    numbers = [(place_of(label), label.value) for label in row.labels if label.value is not None] if row else []
    places, values = [place for place, _ in numbers], [value for _, value in numbers]
    scales = values, [math.log(abs(value) + 1e-30) for value in values]
    fitting = max((list(compress(places, on_a_line(places, scale))) for scale in scales), key=len)
    return fitting if len(fitting) >= 3 else []


def evenness(places: list[float]) -> float:
    steps = [b - a for a, b in pairwise(places)]
    usual = median(steps) if steps else 0
    return fmean(abs(step - usual) <= 0.12 * usual + 1 for step in steps) if len(steps) > 1 else 0.5


def _screened(group: list[Label], labels: list[Label]) -> float:
    """How much other text stands between the group and the plot."""
    band, size = Box.around(label.box for label in group), group[0].size
    between = Box(band.x0, round(band.y0 - 2.5 * size), band.x1, band.y0)
    count = sum(label.box.share_inside(between) > 0.5 for label in labels)
    return min(1, count / len(group))


def _rule_of(view: View, group: list[Label]) -> Box | None:
    near, size = min(label.box.y0 for label in group), median(label.size for label in group)
    start, end = round(place_of(group[0])), round(place_of(group[-1])) + 1
    return outermost_rule(view, Box(start, round(near - RULE_REACH * size - 4), end, near + 2))


def outermost_rule(view: View, window: Box, cover: float = 0.6) -> Box | None:
    """The whole of the last straight line that crosses so much of the window."""
    window = window.intersection(view.bounds)
    rows = np.flatnonzero(view.rules[window.slices].sum(axis=1) >= cover * window.width)
    if not window.area or not rows.size:
        return None
    y = window.y0 + int(rows[-1])
    edges = np.flatnonzero(np.diff(view.rules[max(0, y - 1) : y + 1].max(axis=0), prepend=0, append=0)).tolist()
    runs = [(x0, x1) for x0, x1 in zip(edges[::2], edges[1::2], strict=True) if x0 < window.x1 and window.x0 < x1]
    return Box(runs[0][0] + 1, max(0, y - 1), runs[-1][1] - 1, y)
