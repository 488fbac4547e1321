"""From the lines that were read beside an axis to one label for each tick."""

import re
from itertools import pairwise
from statistics import fmean, median, pstdev

from slif.axes.canvas import Label, View
from slif.axes.numbers import as_number, mended, value_of
from slif.axes.ticks import TickRow, place_of
from slif.records.base import Box

LINE_GAP = 0.8
"""The lines of one label are at most so many letter heights apart."""


def separated(label: Label) -> list[Label]:
    """Crowded ticks are read as one line, such as "100 150 200"."""
    is_crowded = label.value is None and all(value_of(word) is not None for word in label.text.split())
    return _words(label) if is_crowded else [label]


def _words(label: Label) -> list[Label]:
    words = list(re.finditer(r"\S+", label.text))
    shares = [(word.start() / len(label.text), word.end() / len(label.text)) for word in words]
    return [label.saying(word[0])._replace(box=_part(label, *share)) for word, share in zip(words, shares, strict=True)]


def _part(label: Label, start: float, end: float) -> Box:
    box = label.box
    if label.is_upright:
        start, end = (1 - end, 1 - start) if label.angle > 0 else (start, end)
        return Box(box.x0, round(box.y0 + start * box.height), box.x1, round(box.y0 + end * box.height))
    return Box(round(box.x0 + start * box.width), box.y0, round(box.x0 + end * box.width), box.y1)


def tick_labels(view: View, row: TickRow, area: Box, free: list[Label]) -> list[list[Label]]:
    """The lines of each tick's label, in the order of the axis. `area` is the plot as the view sees it."""
    size = median(label.size for label in row.labels)
    beside = [label for label in free if area.x0 - size <= place_of(label) <= area.x1 + size]
    labels = [label for label in row.labels if label in beside]
    if len(labels) < 2:
        return []
    others = [label for label in beside if label not in labels]
    if fmean(label.value is not None for label in labels) >= 0.6:
        return [[label] for label in _numbers(labels, others)]
    if view.runs_along(max(labels, key=lambda label: len(label.text))):
        return _with_lines_beyond(_parted(view, labels), others, area)
    return _joined_sideways(view, labels, others)


def _numbers(labels: list[Label], others: list[Label]) -> list[Label]:
    band = Box.around(label.box for label in labels)
    strays = [
        label
        for label in others
        if band.y0 <= label.box.centre[1] <= band.y1
        and value_of(as_number(label.text)) is not None
        and all(label.box.gap(tick.box)[0] > 0 for tick in labels)
    ]
    ticks = _without_intruders(sorted((label.saying(as_number(label.text)) for label in labels + strays), key=place_of))
    texts = mended([place_of(tick) for tick in ticks], [tick.text for tick in ticks])
    return [tick.saying(text) for tick, text in zip(ticks, texts, strict=True)]


def _without_intruders(ticks: list[Label]) -> list[Label]:
    """A word among numbers, such as "Control" or ">100", is a tick only if it keeps their spacing and size."""
    numbers = [tick for tick in ticks if tick.value is not None]
    pitch = median([_step(a, b) for a, b in pairwise(numbers)] or [0])
    size = median(tick.size for tick in numbers)
    return [
        tick
        for tick in ticks
        if tick.value is not None or (min(_step(tick, it) for it in numbers) > 0.75 * pitch and tick.size < 1.5 * size)
    ]


def _parted(view: View, labels: list[Label]) -> list[Label]:
    """Where the other ticks are single words, a line of several is several ticks if that spaces them evenly."""
    words = [] if view.is_vertical else [word for label in labels for word in _words(label)]
    some_single = any(" " not in label.text for label in labels)
    steps = [b.middle - a.middle for a, b in pairwise(words)]
    return words if some_single and len(steps) > 1 and max(steps) < 1.3 * min(steps) else labels


def _with_lines_beyond(labels: list[Label], others: list[Label], area: Box) -> list[list[Label]]:
    """Labels that run along the axis go on in further lines away from it."""
    ticks = [[label] for label in labels]
    pitch = min((b.middle - a.middle for a, b in pairwise(labels)), default=area.width)
    for line in sorted(others, key=lambda label: label.box.y0):
        tick = min(ticks, key=lambda lines: abs(lines[0].middle - line.middle))
        last, size = tick[-1], max(tick[-1].size, line.size)
        close = line.box.centre[1] - last.box.centre[1] > 0 and line.box.y0 - last.box.y1 <= LINE_GAP * size
        centred = abs(line.middle - last.middle) <= max(size, 0.15 * pitch)
        if close and centred and line.box.width <= 1.1 * pitch and line.angle == last.angle:
            tick.append(line)
    return ticks


def _joined_sideways(view: View, labels: list[Label], others: list[Label]) -> list[list[Label]]:
    """Labels that point at the axis have their lines side by side. Lines are joined so as to space the ticks evenly."""
    band = Box.around(label.box for label in labels)
    size = median(label.size for label in labels)
    lines = labels + [
        line
        for line in others
        if abs(line.angle - labels[0].angle) < 15
        and line.box.y0 >= band.y0 - size
        and any(line.box.gap(label.box)[1] == 0 and _step(line, label) < 2 * size for label in labels)
    ]
    lines.sort(key=place_of)
    steps = sorted({_step(a, b) for a, b in pairwise(lines) if _step(a, b) < (1 + LINE_GAP) * size})
    choices = [_runs(lines, limit) for limit in [-1.0, *steps]]
    ticks = min(choices, key=_unevenness)
    return [lines[::-1] if view.is_vertical or lines[0].angle < 0 else lines for lines in ticks]


def _step(one: Label, other: Label) -> float:
    return abs(place_of(one) - place_of(other))


def _runs(lines: list[Label], limit: float) -> list[list[Label]]:
    runs = [[lines[0]]]
    for previous, line in pairwise(lines):
        if _step(previous, line) <= limit:
            runs[-1].append(line)
        else:
            runs.append([line])
    return runs


def _unevenness(ticks: list[list[Label]]) -> float:
    """A little is added for each joined line, so that a dense list stays a list."""
    steps = [b - a for a, b in pairwise(fmean(map(place_of, lines)) for lines in ticks)]
    if not steps or max(map(len, ticks)) > 5:
        return 1.0
    return pstdev(steps) / max(1, fmean(steps)) + 0.1 * (max(map(len, ticks)) > 1) + 0.1 * (len(steps) == 1)
