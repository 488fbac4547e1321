"""What the splitter is asked and answers."""

from typing import Literal

from slif.images import FigureImage
from slif.records.base import Box, Record
from slif.records.ocr import Text

TextRole = Literal["inside", "column", "row", "lane", "band", "nearby"]
LOOK_SCALE = 12
"""Steps of a `look` to one unit of a logit."""


class TileText(Record):
    """A line of the figure's `texts` that belongs to a tile."""

    index: int
    role: TextRole


class SplitRequest(Record):
    image: FigureImage
    texts: list[Text] = []
    pointers: list[str] = []
    """The panel letters that the caption names."""


class FoundTile(Record):
    box: Box
    look: bytes = b""
    """The detector's logit for each tile type as a signed byte, for the classifier."""


class FoundPanel(Record):
    box: Box
    label: str | None = None
    label_box: Box | None = None
    tiles: list[FoundTile] = []


class SplitResult(Record):
    panels: list[FoundPanel] = []
