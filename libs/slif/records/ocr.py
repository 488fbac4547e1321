"""What the OCR analyser is asked and answers."""

from slif.images import FigureImage
from slif.records.base import Box, Record
from slif.records.captions import Entity


class Text(Record):
    """One line of text inside an image."""

    box: Box
    text: str
    confidence: float = 1.0
    angle: int = 0
    """Degrees anticlockwise from horizontal: 90 reads upwards."""
    entities: list[Entity] = []
    """Names in this line; their offsets count from its start."""


class OcrRequest(Record):
    image: FigureImage
    embedded: list[Text] = []
    """Text that the source file states, as a PDF does for a vector figure."""


class OcrResult(Record):
    texts: list[Text] = []
