"""The values that tick labels state, and how they grow along an axis."""

import math
import re
from collections.abc import Sequence
from itertools import combinations
from statistics import median

_DECIMAL = r"(?:\d{1,12}(?:[.,]\d{1,12})?|\.\d{1,12})"
_NUMBER = re.compile(
    rf"(?P<sign>[-+]?)[$€£]?(?:(?:(?P<factor>{_DECIMAL})[x×·*])?(?P<base>10|2|e)\^(?P<power>[-+]?\d{{1,2}}(?:\.\d)?)"
    rf"|(?P<plain>{_DECIMAL}(?:[eE][-+]?\d{{1,2}})?)(?P<suffix>[%°kK]?))"
)
_THOUSANDS = re.compile(r"[-+$€£]*[1-9]\d{0,2}(?:[, ]\d{3})+(?:\.\d+)?")
_LOOK_ALIKES = str.maketrans("OoDlIi|SB", "000111158")
MAX_FITTED = 40
ON_THE_LINE = 0.15
"""How far from its expected place a tick may be, as a share of the usual distance between ticks."""


def value_of(label: str) -> float | None:
    """Reads "-0.5", "0,5", "10,000", "50%", "1e-3", "10^-3", "2×10^6" and "50K"."""
    label = label.replace(",", "") if _THOUSANDS.fullmatch(label) else label.replace(",", ".")
    if not (match := _NUMBER.fullmatch(label.replace(" ", ""))):
        return None
    sign = -1 if match["sign"] == "-" else 1
    if match["plain"]:
        return sign * float(match["plain"]) * (1000 if match["suffix"].lower() == "k" else 1)
    base = math.e if match["base"] == "e" else int(match["base"])
    return sign * float(match["factor"] or 1) * math.pow(base, float(match["power"]))


def as_number(label: str) -> str:
    """Among numbers, "1O" is 10 and "20-" is 20 with its tick mark. Any other label comes back unchanged."""
    mended = label.rstrip("-_.,:· ").translate(_LOOK_ALIKES)
    return mended if value_of(mended) is not None else label


def on_a_line(places: Sequence[float], values: Sequence[float]) -> list[bool]:
    """Which values grow in step with their places. Two always do, and a misread one does not spoil the rest."""
    pairs = list(zip(places, values, strict=True))[:MAX_FITTED]
    slopes = [(b - a) / (vb - va) for (a, va), (b, vb) in combinations(pairs, 2) if va != vb]
    if not slopes:
        return [False] * len(values)
    slope = median(slopes)
    origin = median(place - slope * value for place, value in pairs)
    slack = 1 + ON_THE_LINE * (max(places) - min(places)) / (len(places) - 1)
    return [abs(origin + slope * value - place) <= slack for place, value in zip(places, values, strict=True)]


def is_logarithmic(places: Sequence[float], values: Sequence[float]) -> bool | None:
    """None when the ticks fit both kinds of axis or neither."""
    positive = [(place, math.log(value)) for place, value in zip(places, values, strict=True) if value > 0]
    linear = sum(on_a_line(places, values))
    logarithmic = sum(on_a_line(*zip(*positive, strict=True))) if len(positive) > 2 else 0
    if max(linear, logarithmic) < max(3, 0.6 * len(values)):
        return False if len(values) == 2 and min(values) <= 0 else None
    return logarithmic > linear
