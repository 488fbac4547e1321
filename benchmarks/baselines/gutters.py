"""SLIF's splitter: cut recursively at bands of background (Murphy et al., 2001)."""

import numpy as np
from numpy.typing import NDArray

from slif.decoding import Pixels
from slif.records.base import Box

PAPER_WHITE = 235
LEAST_SIDE = 0.06
"""Of the figure's mean side: smaller pieces are text."""


def split_at_gutters(pixels: Pixels) -> list[Box]:
    ink = pixels.min(axis=2) < PAPER_WHITE
    least = max(8, LEAST_SIDE * ink.size**0.5)
    pending, tiles = [Box(0, 0, ink.shape[1], ink.shape[0])], []
    while pending:
        box = pending.pop()
        pieces = _cut(ink, box)
        if pieces == [box]:
            tiles.append(box)
        else:
            pending += [piece for piece in reversed(pieces) if min(piece.width, piece.height) >= least]
    return tiles


def _cut(ink: NDArray[np.bool_], box: Box) -> list[Box]:
    part = ink[box.slices]
    rows = [Box(box.x0, box.y0 + start, box.x1, box.y0 + end) for start, end in _runs(part.any(axis=1))]
    if rows != [box]:
        return rows
    return [Box(box.x0 + start, box.y0, box.x0 + end, box.y1) for start, end in _runs(part.any(axis=0))]


def _runs(filled: NDArray[np.bool_]) -> list[list[int]]:
    runs: list[list[int]] = np.flatnonzero(np.diff(filled, prepend=False, append=False)).reshape(-1, 2).tolist()
    return runs
