"""What the panel classifier is asked and answers."""

from typing import Literal

from slif.images import FigureImage
from slif.records.base import Box, Record

TileType = Literal[
    "fluorescence",
    "gel",
    "chart",
    "illustration",
    "light_microscopy",
    "electron_microscopy",
    "radiology",
    "photograph",
    "structure",
]
DRAWN_TYPES: tuple[TileType, ...] = ("chart", "illustration", "structure")
"""Marks on paper, as against pictures with straight edges."""
Tag = Literal["gel", "pathway", "structure", "time"]


class TileToClassify(Record):
    box: Box
    look: bytes = b""
    """As the splitter gave it."""
    panel: int = 0
    """Which of the request's `scopes` is this tile's."""
    texts: list[str] = []
    """The lines in and beside the tile."""
    footer: list[str] = []
    """The lowest of them, where a plot names its horizontal axis."""
    proteins: int = 0
    """How many the lines name."""


class ClassifyRequest(Record):
    image: FigureImage | None = None
    caption: str = ""
    scopes: list[str] = []
    """For each panel, the part of the caption that is about it alone."""
    texts: list[str] = []
    """All lines read inside the image."""
    tiles: list[TileToClassify] = []
    proteins_in_caption: int = 0
    proteins_in_image: int = 0


class TileClass(Record):
    type: TileType
    confidence: float
    embedding: bytes = b""


class ClassifyResult(Record):
    tiles: list[TileClass] = []
    tags: list[Tag] = []
