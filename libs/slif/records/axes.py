"""What the axis detector is asked and answers."""

from typing import Literal

from slif.images import FigureImage
from slif.records.base import Box, Record
from slif.records.ocr import Text

AxisScale = Literal["nominal", "discrete", "continuous"]
AxisContent = Literal["time", "location", "amount", "concentration", "ratio", "individuals", "category", "other"]
ChartKind = Literal["bar", "line", "scatter", "box", "survival", "histogram", "flow_cytometry", "other"]


class Axis(Record):
    title: str | None = None
    ticks: list[str] = []
    """The labels from left to right, or from bottom to top."""
    scale: AxisScale | None = None
    content: AxisContent | None = None
    unit: str | None = None
    minimum: float | None = None
    """The least value that a tick states."""
    maximum: float | None = None
    logarithmic: bool | None = None
    """Null when the ticks do not tell."""
    shared: bool = False
    """Whether its title or ticks are printed at another plot of the same row or column."""


class Axes(Record):
    x: Axis | None = None
    y: Axis | None = None
    y2: Axis | None = None


class Plot(Record):
    area: Box
    """The part between the axes."""
    kind: ChartKind = "other"
    legend: list[str] = []


class TileToPlot(Record):
    box: Box
    scope: str = ""
    """What the caption says of the tile's panel."""


class AxesRequest(Record):
    image: FigureImage
    tiles: list[TileToPlot] = []
    texts: list[Text] = []


class TileAxes(Record):
    """Both are null for a chart that is no axis diagram, such as a pie."""

    axes: Axes | None = None
    plot: Plot | None = None


class AxesResult(Record):
    tiles: list[TileAxes] = []
    """One for each tile of the request."""
