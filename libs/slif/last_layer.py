"""A classifier's last layer. It is plain NumPy over stored embeddings, so that curators' labels can refit it."""

import io
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from slif.analyser import Artefacts, checksum


@dataclass(frozen=True)
class LastLayer:
    weights: NDArray[np.float32]
    """(classes, dimensions)."""
    bias: NDArray[np.float32]
    labels: tuple[str, ...]
    """What a curator calls each class. Several classes may share a label."""

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        with np.load(io.BytesIO(data)) as stored:
            return cls(stored["weights"], stored["bias"], tuple(map(str, stored["labels"])))

    def to_bytes(self) -> bytes:
        buffer = io.BytesIO()
        np.savez(buffer, weights=self.weights, bias=self.bias, labels=self.labels)
        return buffer.getvalue()

    def logits(self, embeddings: NDArray[np.int8]) -> NDArray[np.float32]:
        return np.asarray(embeddings @ self.weights.T + self.bias)


@dataclass(frozen=True)
class RefittableLayer:
    """The layer in the package, and the place of its refitted versions in a store."""

    name: str
    path: Path

    @cached_property
    def shipped(self) -> LastLayer:
        return LastLayer.from_bytes(self.path.read_bytes())

    @cached_property
    def artefact(self) -> str:
        """Names the shipped layer too, so a release with a new model does not pick up a layer made for the old one."""
        return f"{self.name}-{checksum(self.path)}"

    def version(self, artefacts: Artefacts) -> str:
        refitted = artefacts.active(self.artefact)
        return f"{self.artefact}.{refitted.version if refitted else 0}"

    def current(self, artefacts: Artefacts) -> LastLayer:
        refitted = artefacts.active(self.artefact)
        return LastLayer.from_bytes(refitted.data) if refitted else self.shipped
