"""A tiny network that weighs measured features, in NumPy."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from slif.layout.votes import Floats


@dataclass(frozen=True)
class Scorer:
    hidden: Floats
    """(features, units)."""
    bias: Floats
    output: Floats
    offset: Floats

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as stored:
            return cls(**stored)

    def __call__(self, features: ArrayLike) -> Floats:
        """A logit for each row."""
        return np.asarray(np.maximum(0, np.asarray(features) @ self.hidden + self.bias) @ self.output + self.offset)
