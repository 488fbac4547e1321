"""The classifier's last layer. It is plain NumPy over `Channel.embedding`, so that curators' labels can refit it."""

import io
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

ARTEFACT = "patterns"
SHIPPED = Path(__file__).with_name("head.npz")


@dataclass(frozen=True)
class Head:
    weights: NDArray[np.float32]
    """(classes, dimensions), with the classes in the order of `slif.fluorescence.classes.CLASSES`."""
    bias: NDArray[np.float32]

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        with np.load(io.BytesIO(data)) as stored:
            return cls(stored["weights"], stored["bias"])

    @classmethod
    def shipped(cls) -> Self:
        return cls.from_bytes(SHIPPED.read_bytes())

    def to_bytes(self) -> bytes:
        buffer = io.BytesIO()
        np.savez(buffer, weights=self.weights, bias=self.bias)
        return buffer.getvalue()

    def logits(self, embeddings: NDArray[np.int8]) -> NDArray[np.float32]:
        return np.asarray(embeddings @ self.weights.T + self.bias)
