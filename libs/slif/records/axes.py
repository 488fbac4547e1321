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
    scale: AxisScale | None = None
    content: AxisContent | None = None
    unit: str | None = None


class Axes(Record):
    x: Axis | None = None
    y: Axis | None = None
    y2: Axis | None = None


class Plot(Record):
    area: Box
    """The part between the axes."""
    kind: ChartKind = "other"
    legend: list[str] = []


class AxesRequest(Record):
    image: FigureImage
    tiles: list[Box] = []
    texts: list[Text] = []


class TileAxes(Record):
    axes: Axes | None = None
    plot: Plot | None = None


class AxesResult(Record):
    tiles: list[TileAxes] = []
