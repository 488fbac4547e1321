"""What a reader makes of a file, before any analysis."""

from typing import Literal

from slif.images import FigureImage
from slif.records.base import Box, Record, Span
from slif.records.fluorescence import Micrograph
from slif.records.ocr import Text
from slif.records.paper import Mention, Reference, Table

Form = Literal["jats", "pdf", "image"]


class StatedPanel(Record):
    """A panel that the source gives as a graphic of its own."""

    label: str
    box: Box


class SourceFigure(Record):
    id: str | None = None
    """The id that a `.jsonl` list gives it."""
    label: str | None = None
    caption: str = ""
    bold: list[Span] = []
    image: FigureImage | None = None
    embedded: list[Text] = []
    """Text that the file states, in the image's pixels. The image may hold more."""
    panels: list[StatedPanel] = []
    """Set when the image was stacked from one lettered graphic for each panel."""
    mentions: list[Mention] = []
    micrograph: Micrograph | None = None
    """Set when the image is known to be one fluorescence micrograph."""
    problems: list[str] = []
    """What is missing or was left out, such as an image file."""


class SourceTable(Record):
    table: Table
    image: FigureImage | None = None
    """Set when the table is given only as a picture."""


class Document(Record):
    """One form of a paper. A single image is a paper with one figure."""

    form: Form
    source: str
    """The input's path as given."""
    version: int | None = None
    """The paper's version, where the source states one."""
    reference: Reference = Reference()
    abstract: str = ""
    body: str = ""
    figures: list[SourceFigure] = []
    tables: list[SourceTable] = []
    warnings: list[str] = []
