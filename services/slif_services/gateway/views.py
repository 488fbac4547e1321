"""Stored records as callers get them: with their paper's reference, and links."""

from slif.records.base import Record
from slif.records.figure import Figure, Panel
from slif.records.paper import Reference, Table


class PanelView(Panel):
    scope: str
    """All of the caption that applies to this panel."""
    image_url: str | None
    """Null when there is no image, or its licence is withheld."""


class FigureView(Figure):
    panels: list[PanelView]  # type: ignore[assignment]
    paper_id: str
    reference: Reference
    image_url: str | None
    """Null when there is no image, or its licence is withheld."""


class PanelInFigure(PanelView):
    figure_id: str
    figure_label: str | None
    paper_id: str
    reference: Reference


class TableView(Table):
    paper_id: str
    reference: Reference
    csv_url: str


class PaperView(Record):
    id: str
    reference: Reference
    abstract: str
    public: bool
    own: bool
    """Whether it belongs to the caller."""
    figures: list[FigureView]
    tables: list[TableView]


class AnalysedFigure(Figure):
    overlay: str | None = None
    """When asked for: a `data:` URL of a PNG that shows what was found."""
