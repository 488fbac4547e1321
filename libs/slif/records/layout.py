"""What the splitter is asked and answers."""

from typing import Literal

from slif.images import FigureImage
from slif.records.base import Box, Record

TextRole = Literal["inside", "column", "row", "lane", "band", "nearby"]


class TileText(Record):
    """A line of the figure's `texts` that belongs to a tile."""

    index: int
    role: TextRole


class FoundBox(Record):
    box: Box
    confidence: float = 1.0


class SplitRequest(Record):
    image: FigureImage


class SplitResult(Record):
    panels: list[FoundBox] = []
    tiles: list[FoundBox] = []
    letters: list[FoundBox] = []
