"""Recognises single channels beside their merge, and measures how far two channels overlap."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from slif.decoding import Pixels
from slif.fluorescence.colours import plane_in
from slif.fluorescence.planes import Plane, brightest
from slif.records.base import Box
from slif.records.captions import Colour
from slif.records.fluorescence import Colocalisation, SingleChannel

THUMBNAIL = (28, 28)
SAME_SIZE = 0.12
FARTHEST_TILES = 6
LEAST_LIKENESS = 0.62
SURE_LIKENESS = 0.75
LEAST_CORRELATION = 0.5
Vector = NDArray[np.float32]


class Single(NamedTuple):
    tile: int
    box: Box
    colour: Colour
    look: Vector


def look_of(plane: Plane) -> Vector:
    """A unit vector of the plane's coarse detail, which survives boxes that are a few pixels apart."""
    small = cv2.resize(plane, THUMBNAIL, interpolation=cv2.INTER_AREA).astype(np.float32) ** 0.7
    detail = (cv2.GaussianBlur(small, (0, 0), 0.7) - cv2.GaussianBlur(small, (0, 0), 4))[1:-1, 1:-1].ravel()
    return np.asarray((detail - detail.mean()) / (np.linalg.norm(detail - detail.mean()) + 1e-3))


def beside(box: Box, singles: Sequence[Single]) -> list[Single]:
    """Those of the same size in its row or column, or at its corner."""
    return [single for single in singles if single.box != box and _in_one_grid(box, single.box)]


def colours_shown_singly(pixels: Pixels, neighbours: Sequence[Single], margin: float) -> set[Colour]:
    """The colours of those neighbours that are part of this tile.

    A ghost looks like the whole tile, so a neighbour must be `margin` more like its own colour's plane than that.
    """
    looks = {colour: look_of(plane_in(pixels, colour)) for colour in {one.colour for one in neighbours} - {"grey"}}
    whole = look_of(brightest(pixels))
    return {
        one.colour
        for one in neighbours
        if one.colour in looks
        and float(one.look @ looks[one.colour]) > max(SURE_LIKENESS, float(one.look @ whole) + margin)
    }


def match_singles(box: Box, planes: Mapping[Colour, Plane], neighbours: Sequence[Single]) -> list[SingleChannel]:
    """At most one tile for each of a merge's channels, the most alike first, and the nearer of equals."""
    looks = {colour: look_of(plane) for colour, plane in planes.items()}
    pairs = [
        (likeness - 0.01 * sum(box.gap(single.box)) / box.width, single.tile, colour)
        for colour, look in looks.items()
        for single in neighbours
        if single.colour in (colour, "grey") and (likeness := float(single.look @ look)) > LEAST_LIKENESS
    ]
    matched: dict[Colour, int] = {}
    for _, tile, colour in sorted(pairs, reverse=True):
        if colour not in matched and tile not in matched.values():
            matched[colour] = tile
    return [SingleChannel(tile=matched[colour], colour=colour) for colour in planes if colour in matched]


def colocalisations(planes: Mapping[Colour, Plane]) -> Iterator[Colocalisation]:
    """Only pixels with signal count: the dark background would make any two channels of a cell agree."""
    smooth = {colour: cv2.blur(plane, (3, 3)) for colour, plane in planes.items()}
    lit = {colour: cv2.threshold(plane, 0, 1, cv2.THRESH_OTSU)[1] > 0 for colour, plane in smooth.items()}
    for first, second in combinations(planes, 2):
        where = lit[first] | lit[second]
        values = np.array([smooth[first][where], smooth[second][where]], np.float32)
        if where.sum() > 20 and values.std(axis=1).min() > 1:
            correlation = float(np.asarray(np.corrcoef(values))[0, 1])
            if correlation >= LEAST_CORRELATION:
                yield Colocalisation(colours=[first, second], correlation=round(correlation, 2))


def _in_one_grid(first: Box, second: Box) -> bool:
    if abs(first.width - second.width) > SAME_SIZE * first.width + 4:
        return False
    if abs(first.height - second.height) > SAME_SIZE * first.height + 4:
        return False
    across, down = first.gap(second)
    steps = sorted((across / first.width, down / first.height))
    return steps[1] < (FARTHEST_TILES if steps[0] == 0 else 0.5)
