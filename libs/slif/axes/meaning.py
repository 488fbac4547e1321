"""What an axis measures, from its title and ticks: its unit, range, scale type and content type."""

import re
from collections import Counter

from slif.axes import vocabulary
from slif.axes.canvas import Label
from slif.axes.diagram import Lettering
from slif.axes.numbers import is_logarithmic, on_a_line
from slif.axes.ticks import evenness, place_of
from slif.axes.units import UNIT, unit_of
from slif.records.axes import Axis, AxisContent, AxisScale

MOST = 0.6
_LEVEL = re.compile(
    r"(?:([a-z]+)\.? )?[<>≤≥~]?=? ?\d[\d.,]*(?: ?(?:-|to) ?\d[\d.,]*)?\+? ?([^\s\d]{0,8})", re.IGNORECASE
)


def axis_of(lettering: Lettering) -> Axis:
    title, ticks = lettering.title, lettering.ticks
    axis = Axis(title=title, ticks=[tick.text for tick in ticks], shared=lettering.shared)
    numbers = [(place_of(tick), tick.value) for tick in ticks if tick.value is not None]
    axis.unit = unit_of(title or "") or _unit_of_ticks(ticks)
    if numbers and len(numbers) >= MOST * len(ticks):
        _measure(axis, *map(list, zip(*numbers, strict=True)))
    axis.scale = _scale(axis, ticks)
    axis.content = content_of(axis)
    return axis


def with_levels(axis: Axis) -> Axis:
    """The axis along which bars or boxes stand: it has separate levels, even where they are numbers."""
    has_order = axis.scale in ("continuous", "discrete") and axis.ticks
    changed = axis.model_copy(update={"scale": "discrete" if has_order else "nominal"})
    return changed.model_copy(update={"content": content_of(changed) or "category", "logarithmic": None})


def _measure(axis: Axis, places: list[float], values: list[float]) -> None:
    axis.logarithmic = is_logarithmic(places, values)
    if axis.logarithmic is False and len(values) > 3:
        values = _without_misread(values, on_a_line(places, values))
    axis.minimum, axis.maximum = min(values), max(values)


def _without_misread(values: list[float], fitting: list[bool]) -> list[float]:
    """A value off the line still counts where it keeps the order, as it does past a break in the axis."""
    sure = [(index, value) for index, value in enumerate(values) if fitting[index]]
    if len(sure) < 2:
        return values
    (first, start), (last, end) = sure[0], sure[-1]
    sign = 1 if end > start else -1
    before = [value for value in values[:first] if sign * value < sign * start]
    return [*before, start, end, *(value for value in values[last + 1 :] if sign * value > sign * end)]


def _unit_of_ticks(ticks: list[Label]) -> str | None:
    levels = [match[1] or match[2] for tick in ticks if (match := _LEVEL.fullmatch(tick.text))]
    for unit, count in Counter(levels).most_common(1):
        if count >= len(ticks) / 2 and UNIT.fullmatch(unit):
            return str(unit)
    return None


def _scale(axis: Axis, ticks: list[Label]) -> AxisScale | None:
    if axis.minimum is not None:
        whole = all(tick.value is None or tick.value.is_integer() for tick in ticks)
        are_levels = axis.logarithmic is None and len(ticks) > 3 and evenness(list(map(place_of, ticks))) == 1
        return "discrete" if are_levels or (whole and _is_counted(axis)) else "continuous"
    if not ticks:
        return None if axis.title is None else "discrete" if _is_counted(axis) else "continuous"
    if sum(bool(vocabulary.ANGLE.fullmatch(tick.text)) for tick in ticks) >= MOST * len(ticks):
        return "continuous"
    ordered = sum(map(_is_level, axis.ticks)) >= MOST * len(ticks)
    return "discrete" if ordered else "nominal"


def _is_counted(axis: Axis) -> bool:
    title = axis.title or ""
    return bool(vocabulary.COUNTED.search(title)) and not axis.unit and not vocabulary.AVERAGED.search(title)


def _is_level(text: str) -> bool:
    """Such as "24 h", "day 3", "10-20", ">65" or "Jan"."""
    if match := _LEVEL.fullmatch(text):
        return all(not word or UNIT.fullmatch(word) for word in match.groups())
    return bool(vocabulary.DATE.search(text))


def content_of(axis: Axis) -> AxisContent | None:
    """None when neither a title nor the ticks say what the numbers are."""
    if axis.scale == "nominal":
        return "category"
    if axis.ticks and sum(bool(vocabulary.DATE.search(tick)) for tick in axis.ticks) >= MOST * len(axis.ticks):
        return "time"
    title, unit = axis.title or "", axis.unit or ""
    if cue := next((cue for cue in vocabulary.CUES if cue.fits(title, unit)), None):
        return cue.content
    if not title and 1900 <= (axis.minimum or 0) < (axis.maximum or 0) <= 2100:
        return "time"
    return "other" if title else None
