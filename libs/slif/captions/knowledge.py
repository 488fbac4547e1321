"""What the tagger knows about words, apart from the lexicon: how common each is, and how corpora label it."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

# Each is a number of articles, or 1 for a name that MeSH lists.
COUNTS = (
    "caption protein", "caption cell", "caption location", "caption organism", "caption other", "caption unlabelled",
    "abstract protein", "abstract cell", "abstract other", "MeSH protein", "MeSH substance", "MeSH heading",
)  # fmt: skip


def key_hashes(keys: Sequence[str]) -> NDArray[np.uint32]:
    return np.fromiter((zlib.crc32(key.encode()) for key in keys), np.uint32, len(keys))


@dataclass(frozen=True)
class Knowledge:
    words: list[str]
    """Those with a vector in the model. The first, which is empty, stands for all others."""
    articles: NDArray[np.uint16]
    """In how many articles each word occurs."""
    hashes: NDArray[np.uint32]
    """Sorted hashes of the keys that have a row of `counts`."""
    counts: NDArray[np.uint8]

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            words = arrays["words"].tobytes().decode().split("\n")
            return cls(words, arrays["articles"], arrays["hashes"], arrays["counts"])

    def save(self, path: Path) -> None:
        words = np.frombuffer("\n".join(self.words).encode(), np.uint8)
        counts = np.asfortranarray(self.counts)
        np.savez_compressed(path, words=words, articles=self.articles, hashes=self.hashes, counts=counts)

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    def counts_of(self, keys: Sequence[str]) -> NDArray[np.uint8]:
        hashes = key_hashes(keys)
        rows = np.searchsorted(self.hashes, hashes).clip(max=len(self.hashes) - 1)
        counts: NDArray[np.uint8] = self.counts[rows] * (self.hashes[rows] == hashes)[:, None]
        return counts
