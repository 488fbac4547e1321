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
Tag = Literal["gel", "pathway", "structure", "time"]


class TileToClassify(Record):
    box: Box
    scope: str = ""


class ClassifyRequest(Record):
    image: FigureImage
    caption: str = ""
    tiles: list[TileToClassify] = []


class TileClass(Record):
    type: TileType
    confidence: float
    embedding: bytes = b""


class ClassifyResult(Record):
    tiles: list[TileClass] = []
    tags: list[Tag] = []
