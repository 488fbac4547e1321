"""The values that tick labels state, and how they grow along an axis."""

import math
import re
from collections.abc import Callable, Sequence
from itertools import combinations
from statistics import median

_DECIMAL = r"(?:\d{1,12}(?:[.,]\d{1,12})?|\.\d{1,12})"
_NUMBER = re.compile(
    rf"(?P<sign>[-+]?)[$€£]?(?:(?:(?P<factor>{_DECIMAL})[x×·*])?(?P<base>10|2|e)\^(?P<power>[-+]?\d{{1,2}}(?:\.\d)?)"
    rf"|(?P<plain>{_DECIMAL}(?:\.?[eE][-+]?\d{{1,2}})?)(?P<suffix>[%°kK]?))"
)
_THOUSANDS = re.compile(r"[-+$€£]*[1-9]\d{0,2}(?:(?:,\d{3})+|(?: [05]00)(?: 000)*)(?:\.\d+)?")
_IDLE_SPACE = re.compile(r"(?<!\d) | (?![\d.-])")
_LOOK_ALIKES = str.maketrans("OoDlIi|SB", "000111158")
MAX_FITTED = 40
ON_THE_LINE = 0.15
"""How far from its expected place a tick may be, as a share of the usual distance between ticks."""


def value_of(label: str) -> float | None:
    """Reads "-0.5", "0,5", "10,000", "50%", "1e-3", "10^-3", "2×10^6" and "50K"."""
    label = re.sub("[, ]", "", label) if _THOUSANDS.fullmatch(label) else label.replace(",", ".")
    if not (match := _NUMBER.fullmatch(_IDLE_SPACE.sub("", label))):
        return None
    sign = -1 if match["sign"] == "-" else 1
    if match["plain"]:
        return sign * float(match["plain"]) * (1000 if match["suffix"].lower() == "k" else 1)
    base = math.e if match["base"] == "e" else int(match["base"])
    return sign * float(match["factor"] or 1) * math.pow(base, float(match["power"]))


def as_number(label: str) -> str:
    """Among numbers, "1O" is 10 and "20-" is 20 with its tick mark. Any other label comes back unchanged."""
    mended = label.rstrip("-+_.,:· ").translate(_LOOK_ALIKES)
    return mended if value_of(mended) is not None else label


def mended(places: Sequence[float], labels: Sequence[str]) -> list[str]:
    """Restores a decimal point, a minus sign or an exponent that was missed, where the other ticks call for it."""
    if any(label.startswith("10^") for label in labels):
        return [re.sub(r"^10(?=-?[1-9]$)", "10^", label) for label in labels]
    numbers = [
        (place, value) for place, label in zip(places, labels, strict=True) if (value := value_of(label)) is not None
    ]
    fits = _line_through(numbers)
    if sum(fits(*number) for number in numbers) < max(3, 0.6 * len(labels)):
        return list(labels)
    return [
        next((it for it in _readings(label) if (value := value_of(it)) is not None and fits(place, value)), label)
        for place, label in zip(places, labels, strict=True)
    ]


def _readings(label: str) -> list[str]:
    pointed = [f"{label[:index]}.{label[index:]}" for index in range(1, min(6, len(label)))]
    return [label, f"-{label}", label.lstrip("-"), label.replace(" ", "."), *pointed]


def on_a_line(places: Sequence[float], values: Sequence[float]) -> list[bool]:
    """Which values grow in step with their places. Two always do, and a misread one does not spoil the rest."""
    return list(map(_line_through(list(zip(places, values, strict=True))), places, values))


def _line_through(ticks: list[tuple[float, float]]) -> Callable[[float, float], bool]:
    """Theil and Sen's fit, as a test of whether a place has a value."""
    ticks = ticks[:MAX_FITTED]
    slopes = [(b - a) / (vb - va) for (a, va), (b, vb) in combinations(ticks, 2) if va != vb]
    if not slopes:
        return lambda place, value: False
    slope = median(slopes)
    origin = median(place - slope * value for place, value in ticks)
    slack = 1 + ON_THE_LINE * (max(ticks)[0] - min(ticks)[0]) / (len(ticks) - 1)
    return lambda place, value: abs(origin + slope * value - place) <= slack


def is_logarithmic(places: Sequence[float], values: Sequence[float]) -> bool | None:
    """None when the ticks fit both kinds of axis or neither."""
    positive = [(place, math.log(value)) for place, value in zip(places, values, strict=True) if value > 0]
    linear = sum(on_a_line(places, values))
    logarithmic = sum(on_a_line(*zip(*positive, strict=True))) if len(positive) > 2 else 0
    # A series of doses is roughly logarithmic, so that needs more of the ticks.
    if logarithmic > linear and logarithmic >= max(3, 0.7 * len(values)):
        return True
    is_linear = linear >= max(3, 0.6 * len(values)) or (len(values) == 2 and min(values) <= 0)
    return False if is_linear else None
