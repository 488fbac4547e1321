"""From the probabilities of overlapping candidates to names that do not overlap."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from slif.captions.features import Features
from slif.records.base import Span
from slif.records.captions import EntityType

TYPES: tuple[EntityType, ...] = ("protein", "cell", "location", "organism")
"""The network's classes from the second on."""
THRESHOLD = 0.25
"""Below one half: a name that is missed cannot be searched for."""
_WORTH_A_LOOK = 0.02
_PULL_OF_REPEATS = 0.5


class Name(NamedTuple):
    span: Span
    type: EntityType
    probability: float


def decode(features: Features, probabilities: NDArray[np.float32], threshold: float = THRESHOLD) -> list[Name]:
    typed = probabilities[:, 1 : len(TYPES) + 1].copy()
    rows = _disjoint(features, typed.max(axis=1, initial=0))
    repeats = defaultdict(list)
    for row in rows:
        repeats[features.keys[row]].append(row)
    # A name means the same throughout a caption.
    for same in repeats.values():
        typed[same] += _PULL_OF_REPEATS * (typed[same].mean(axis=0) - typed[same])
    names = (Name(features.span(row), TYPES[typed[row].argmax()], float(typed[row].max())) for row in rows)
    return sorted(name for name in names if name.probability >= threshold)


def _disjoint(features: Features, scores: NDArray[np.float32]) -> list[int]:
    """The likeliest candidates first, each unless it overlaps one before."""
    taken = np.zeros(len(features.tokens), bool)
    likely = np.flatnonzero(scores > _WORTH_A_LOOK)
    rows = []
    for row in likely[np.argsort(-scores[likely], kind="stable")].tolist():
        first, last, _ = features.candidates[row]
        if not taken[first : last + 1].any():
            taken[first : last + 1] = True
            rows.append(row)
    return rows
