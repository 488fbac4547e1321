"""What the classifier tells apart, and how that reads as one of SLIF's four patterns and a finer structure."""

from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from slif.records.fluorescence import PATTERN_OF, Pattern, Structure

STRUCTURES: tuple[Structure, ...] = get_args(Structure)
CLASSES = (*STRUCTURES, "whole_cell", "unresolved")
"""`whole_cell` is an evenly filled cell or a mixture; `unresolved` is tissue, a kymograph, or no cell at all."""
CLASS_PATTERNS: tuple[Pattern, ...] = (*(PATTERN_OF[name] for name in STRUCTURES), "other", "unknown")
PATTERNS: tuple[Pattern, ...] = ("nuclear", "cytoplasmic", "punctate", "other")
LEAST_STRUCTURE_SHARE = 1 / 3
_MEMBERS = {pattern: np.isin(CLASS_PATTERNS, pattern) for pattern in PATTERNS}


class Verdict(NamedTuple):
    pattern: Pattern
    structure: Structure | None
    confidence: float


def allowed_classes(pattern: Pattern, structure: str | None = None) -> NDArray[np.bool_]:
    """The classes that agree with a label."""
    return np.isin(CLASSES, structure) if structure else np.isin(CLASS_PATTERNS, pattern)


def unresolved_odds(logits: NDArray[np.float32]) -> float:
    """Log odds that no cell is resolved."""
    return float(logits[-1] - np.logaddexp.reduce(logits[:-1]))


def as_unlisted(logits: NDArray[np.float32]) -> NDArray[np.float32]:
    """The same odds that cells are resolved, with a pattern of `other` and no structure."""
    moved = np.full_like(logits, -np.inf)
    moved[CLASSES.index("whole_cell")], moved[-1] = np.logaddexp.reduce(logits[:-1]), logits[-1]
    return moved


def verdict(logits: NDArray[np.float32]) -> Verdict:
    """For a channel that is known to show cells."""
    shares = np.pad(np.exp(logits[:-1] - np.logaddexp.reduce(logits[:-1])), (0, 1))
    pattern = max(PATTERNS, key=lambda name: float(shares @ _MEMBERS[name]))
    within = shares * _MEMBERS[pattern]
    best = int(within.argmax())
    clear = best < len(STRUCTURES) and within[best] >= LEAST_STRUCTURE_SHARE * within.sum()
    return Verdict(pattern, STRUCTURES[best] if clear else None, float(within.sum()))
