"""An analysed figure: its panels, and their tiles."""

from typing import Literal

from slif.records.axes import Axes, Plot
from slif.records.base import Box, Record, Span
from slif.records.captions import ColourPointer, Entity, PositionPointer, Scope
from slif.records.classify import Tag, TileType
from slif.records.fluorescence import Channel, Colocalisation, ScaleBar
from slif.records.layout import TileText
from slif.records.ocr import Text
from slif.records.paper import Mention


class Tile(Record):
    """One micrograph, blot, plot or drawing."""

    box: Box
    type: TileType | None = None
    """Null only when the classifier failed."""
    confidence: float = 0.0
    corrected: bool = False
    """Whether a curator set the type."""
    texts: list[TileText] = []
    microns_per_pixel: float | None = None
    scale_bar: ScaleBar | None = None
    channels: list[Channel] = []
    colocalisations: list[Colocalisation] = []
    merge_of: list[int] = []
    """The figure's tiles, counted through its panels, that show this one's channels singly."""
    axes: Axes | None = None
    plot: Plot | None = None
    embedding: bytes = b""
    """Signed 8-bit vector of the tile's look, compared by cosine."""


class Panel(Record):
    """All that belongs to one letter."""

    id: str = ""
    label: str | None = None
    box: Box | None = None
    """Null when the figure has no image."""
    label_box: Box | None = None
    tiles: list[Tile] = []


class Figure(Record):
    id: str
    source: str = ""
    label: str | None = None
    caption: str = ""
    width: int | None = None
    height: int | None = None
    status: Literal["complete", "partial"] = "complete"
    problems: list[str] = []
    tags: list[Tag] = []
    entities: list[Entity] = []
    scopes: list[Scope] = []
    colour_pointers: list[ColourPointer] = []
    position_pointers: list[PositionPointer] = []
    texts: list[Text] = []
    panels: list[Panel] = []
    mentions: list[Mention] = []

    @property
    def tiles(self) -> list[Tile]:
        return [tile for panel in self.panels for tile in panel.tiles]

    def scope_of(self, panel: Panel) -> Scope:
        """A panel that the caption does not point to has all of the caption, and none of it as its own."""
        for scope in self.scopes:
            if scope.label.lower() == (panel.label or "").lower():
                return scope
        whole = [Span(0, len(self.caption))] if self.caption else []
        return Scope(label=panel.label or "", spans=whole, own=whole if len(self.panels) == 1 else [])

    def text_of(self, spans: list[Span]) -> str:
        return " ".join(span.of(self.caption) for span in spans)

    def entities_in(self, spans: list[Span]) -> list[Entity]:
        return [entity for entity in self.entities if any(entity.span.overlaps(span) for span in spans)]
