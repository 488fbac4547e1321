"""The looks and topics of all entries, a row each, in files that only grow and that readers map into memory.

An exact scan of a million rows takes some tens of milliseconds at most, costs nothing to build, and suits any filter.
"""

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from slif.topics.corpus import Floats

SCALE = 127


def quantised(vectors: Floats) -> NDArray[np.int8]:
    return np.rint(vectors * SCALE).clip(-SCALE, SCALE).astype(np.int8)


def write_rows(path: Path, first_row: int, vectors: Sequence[Floats | None], width: int) -> None:
    """Takes unit vectors. Overwrites whatever an interrupted writer left after the last committed row."""
    rows = np.zeros((len(vectors), width), np.float32)
    for row, vector in enumerate(vectors):
        if vector is not None:
            rows[row] = vector
    path.touch()
    with path.open("r+b") as file:
        file.seek(first_row * width)
        file.write(quantised(rows).tobytes())
        file.flush()
        os.fsync(file.fileno())


def read_rows(path: Path, count: int, width: int) -> NDArray[np.int8]:
    if not count * width:
        return np.zeros((count, width), np.int8)
    return np.asarray(np.memmap(path, np.int8, "r", shape=(count, width)))


def cosines(rows: NDArray[np.int8], vector: Floats, weight: float) -> Floats:
    """With a unit vector, times the weight. A row of zeros gives 0."""
    import numkong  # only similarity needs it

    products = np.asarray(numkong.dots_packed(rows, numkong.dots_pack(quantised(vector)[None], dtype="int8")))
    return np.asarray(np.multiply(products.ravel(), weight / SCALE**2, dtype=np.float32))
