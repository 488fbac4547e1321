"""Words that keep company with each type's cues in unlabelled captions, and so speak where no cue does."""

import math
import re
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

WORD = re.compile(r"[^\W\d]{2,}")
STEPS = 10
"""Of a stored weight to one unit of a logit."""


def distinct_words(text: str) -> set[str]:
    return set(WORD.findall(text.lower()))


class Associations:
    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            self._rows = {word: row for row, word in enumerate(stored["words"].tolist())}
            self._weights = stored["weights"]

    def __call__(self, text: str) -> NDArray[np.float64]:
        """A logit for each tile type."""
        rows = [self._rows[word] for word in distinct_words(text) if word in self._rows]
        return np.asarray(self._weights[rows].sum(axis=0) / STEPS / math.sqrt(max(1, len(rows))))
