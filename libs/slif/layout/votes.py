"""Run the detector, and count its votes: each cell of 8 pixels names the tile and the panel that it lies in."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from slif.decoding import Pixels
from slif.inference import Model
from slif.records.base import Box

Floats = NDArray[np.float32]
STRIDE, STEP = 8, 32
SIDE = 448
"""The image is scaled to the area of a square of this side."""
LONGEST_SIDE = 3.0
"""In multiples of the square's side."""
LEAST_VOTE, AGREEING = 0.15, 0.55
MOST_ROUNDS = 1500


class Elected(NamedTuple):
    box: Box
    support: float
    """From 0 to 1: how much of the box voted for it, and how surely."""


@dataclass(frozen=True)
class Ballot:
    """One vote from each cell."""

    sureness: Floats
    """(rows, columns)."""
    boxes: Floats
    """(rows, columns, 4), in pixels of the figure."""


@dataclass(frozen=True)
class Votes:
    tiles: Ballot
    panels: Ballot
    letters: Floats
    """For each cell, the logit that a panel letter stands there."""
    types: Floats
    """(rows, columns, tile types): logits."""
    cell: tuple[float, float]
    """A cell's width and height in pixels of the figure."""

    @property
    def cell_size(self) -> float:
        return math.sqrt(self.cell[0] * self.cell[1])

    def cells(self, box: Box) -> tuple[slice, slice]:
        """Those whose centres lie in the box, and at least one."""
        (rows, columns), (width, height) = self.letters.shape, self.cell
        x0, y0 = min(columns - 1, max(0, round(box.x0 / width))), min(rows - 1, max(0, round(box.y0 / height)))
        return slice(y0, max(y0 + 1, round(box.y1 / height))), slice(x0, max(x0 + 1, round(box.x1 / width)))


def collect_votes(detector: Model, pixels: Pixels, side: int = SIDE) -> Votes:
    height, width = pixels.shape[:2]
    stretch = min(LONGEST_SIDE, max(1 / LONGEST_SIDE, math.sqrt(width / height)))
    size = STEP * round(side * stretch / STEP), STEP * round(side / stretch / STEP)
    small = cv2.resize(pixels, size, interpolation=cv2.INTER_AREA if width > size[0] else cv2.INTER_LINEAR)
    (votes,), (types,) = detector(small.transpose(2, 0, 1)[None].astype(np.float32))
    cell = STRIDE * width / size[0], STRIDE * height / size[1]
    types = types.transpose(1, 2, 0).repeat(2, axis=0).repeat(2, axis=1)
    return Votes(_ballot(votes[:5], cell), _ballot(votes[5:10], cell), votes[10], types, cell)


def _ballot(votes: Floats, cell: tuple[float, float]) -> Ballot:
    ys, xs = np.indices(votes.shape[1:], np.float32) + 0.5
    left, up, right, down = np.exp(votes[1:].clip(max=5))
    rows, columns = ys.shape
    boxes = np.stack([xs - left, ys - up, xs + right, ys + down], axis=2).clip(0, [columns, rows] * 2)
    return Ballot(0.5 + 0.5 * np.tanh(votes[0] / 2), (boxes * np.tile(cell, 2)).astype(np.float32))


def elect(votes: Votes, ballot: Ballot) -> list[Elected]:
    """Groups the votes that agree, the surest first. The result may overlap; its best supported boxes come first."""
    ys, xs = np.nonzero(ballot.sureness > LEAST_VOTE)
    order = np.argsort(-ballot.sureness[ys, xs], kind="stable")
    ys, xs = ys[order], xs[order]
    sureness, boxes = ballot.sureness[ys, xs], ballot.boxes[ys, xs]
    places = np.tile((np.stack([xs, ys], axis=1) + 0.5) * votes.cell, 2)
    # A cell knows best the sides that are near it.
    weights = sureness[:, None] ** 2 / (np.abs(boxes - places) + 2 * max(votes.cell))
    open_votes, elected = np.arange(len(boxes)), []
    for _ in range(MOST_ROUNDS):
        if not len(open_votes):
            break
        box, remaining = boxes[open_votes[0]], boxes[open_votes]
        agreeing = overlaps(remaining, box) > AGREEING
        agreeing[0] = True
        if agreeing.sum() > 2:
            voters = open_votes[agreeing]
            box = np.average(boxes[voters], axis=0, weights=weights[voters])
            agreeing |= overlaps(remaining, box) > AGREEING
            winner = Box(*box.round().astype(int).tolist())
            elected.append(Elected(winner, support(votes, ballot, winner)))
        open_votes = open_votes[~agreeing]
    return sorted(elected, key=lambda one: -one.support)


def support(votes: Votes, ballot: Ballot, box: Box) -> float:
    inside = votes.cells(box)
    agreement = overlaps(ballot.boxes[inside], np.array(box, np.float32))
    return float((ballot.sureness[inside] * (2.5 * agreement - 1).clip(0, 1)).mean())


def overlaps(boxes: Floats, box: Floats) -> Floats:
    """Intersection over union of boxes of shape (..., 4) with one box."""
    x0, y0, x1, y1 = (boxes[..., side] for side in range(4))
    width, height = np.minimum(x1, box[2]) - np.maximum(x0, box[0]), np.minimum(y1, box[3]) - np.maximum(y0, box[1])
    shared = np.maximum(width, 0) * np.maximum(height, 0)
    return np.asarray(shared / ((x1 - x0) * (y1 - y0) + (box[2] - box[0]) * (box[3] - box[1]) - shared + 1e-6))


def apart(elected: Sequence[Elected], least_support: float, most_shared: float = 0.4) -> list[Elected]:
    """The best supported boxes that neither cover nor lie in one another."""
    kept: list[Elected] = []
    for one in elected:
        if one.support >= least_support and all(
            one.box.intersection(other.box).area <= most_shared * min(one.box.area, other.box.area) for other in kept
        ):
            kept.append(one)
    return kept
