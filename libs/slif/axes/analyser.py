"""The axis-detector stage."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from slif.analyser import Artefacts, checksum
from slif.axes.canvas import Label
from slif.axes.diagram import Diagram, read_diagram
from slif.axes.kinds import MODEL, KindNetwork, kind_of
from slif.axes.legend import entries_beside
from slif.axes.meaning import axis_of, with_levels
from slif.axes.sharing import share_axes
from slif.decoding import Pixels
from slif.records.axes import Axes, AxesRequest, AxesResult, Axis, Plot, TileAxes
from slif.records.base import Box

CODE_VERSION = 2
MIN_SIDE = 16
MIN_CHANCE = 0.5
REACH = 3.0
"""A label that lies in no tile may belong to one that is within so many letter heights."""
MAX_LABELS = 500
"""Of a plot with more, the outermost are read."""


class AxisDetector:
    def __init__(self, artefacts: Artefacts) -> None:
        self.version = f"{CODE_VERSION}.{checksum(MODEL)}"

    @cached_property
    def _network(self) -> KindNetwork:
        return KindNetwork()

    def __call__(self, request: AxesRequest) -> AxesResult:
        pixels = request.image.pixels
        boxes = [tile.box.intersection(Box(0, 0, pixels.shape[1], pixels.shape[0])) for tile in request.tiles]
        chances = {
            index: self._network(pixels[box.slices])
            for index, box in enumerate(boxes)
            if min(box.width, box.height) >= MIN_SIDE
        }
        labels = [Label.of(line, index) for index, line in enumerate(request.texts)]
        loose = [label for label in labels if not any(_holds(box, label) for box in boxes)]
        diagrams = {
            index: read_diagram(pixels, boxes[index], _labels_of(boxes[index], labels, loose))
            for index in chances
            if chances[index].sum() >= MIN_CHANCE
        }
        share_axes(list(diagrams.values()), loose)
        _add_outer_legends(pixels, list(diagrams.values()), loose)
        return AxesResult(
            tiles=[
                _described(diagrams[index], chances[index], tile.scope) if index in diagrams else TileAxes()
                for index, tile in enumerate(request.tiles)
            ]
        )


def _holds(tile: Box, label: Label) -> bool:
    x, y = label.box.centre
    return tile.x0 <= x <= tile.x1 and tile.y0 <= y <= tile.y1


def _labels_of(tile: Box, labels: list[Label], loose: list[Label]) -> list[Label]:
    def depth(label: Label) -> int:
        box = label.box
        return min(box.x0 - tile.x0, box.y0 - tile.y0, tile.x1 - box.x1, tile.y1 - box.y1)

    near = [label for label in loose if max(label.box.gap(tile)) <= REACH * label.size]
    return sorted([label for label in labels if _holds(tile, label)] + near, key=depth)[:MAX_LABELS]


def _add_outer_legends(pixels: Pixels, diagrams: list[Diagram], loose: list[Label]) -> None:
    """A label goes to the plot that is nearest to it."""
    nearest = [min(diagrams, key=lambda it: sum(label.box.gap(it.area)), default=None) for label in loose]
    for diagram in diagrams:
        own = [label for label, owner in zip(loose, nearest, strict=True) if owner is diagram]
        diagram.legend = diagram.legend or entries_beside(pixels, diagram.area, own)


def _described(diagram: Diagram, chances: NDArray[np.float32], scope: str) -> TileAxes:
    x, y = axis_of(diagram.x), axis_of(diagram.y)
    axes = Axes(x=x, y=y, y2=axis_of(diagram.y2) if diagram.y2 else None)
    kind = kind_of(chances, axes, scope)
    if kind in ("bar", "box"):
        if _holds_the_levels(y, x):
            axes.y = with_levels(y)
        else:
            axes.x = with_levels(x)
    for axis in (axes.x, axes.y):
        if axis and axis.scale is None and kind not in ("scatter", "other"):
            axis.scale = "continuous"  # What a curve, or a bar's length, runs along.
    return TileAxes(axes=axes, plot=Plot(area=diagram.area, kind=kind, legend=diagram.legend))


def _holds_the_levels(y: Axis, x: Axis) -> bool:
    """Whether the bars lie on their side: then the x axis is an even scale, and the y axis is not."""
    return x.logarithmic is not None and y.logarithmic is None and (y.minimum is None or x.minimum == 0 != y.minimum)
