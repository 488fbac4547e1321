"""A fluorescence tile together with all that the figure says about it."""

from dataclasses import dataclass
from functools import cached_property

from slif.records.captions import Scope
from slif.records.figure import Figure, Panel, Tile
from slif.records.fluorescence import TileLocation
from slif.records.layout import TextRole
from slif.records.ocr import Text


@dataclass(eq=False)
class Shown:
    figure: Figure
    panel: Panel
    tile: Tile
    number: int
    """Its place among all of the figure's tiles."""
    found: TileLocation
    field: int
    """The number of its merge, or its own: tiles with one value show the same cells."""

    @cached_property
    def scope(self) -> Scope:
        return self.figure.scope_of(self.panel)

    def texts(self, *roles: TextRole) -> list[Text]:
        return [self.figure.texts[text.index] for text in self.tile.texts if text.role in roles]

    def in_row_of(self, other: "Shown") -> bool:
        return self.tile.box.y0 < other.tile.box.centre[1] < self.tile.box.y1

    def in_column_of(self, other: "Shown") -> bool:
        return self.tile.box.x0 < other.tile.box.centre[0] < self.tile.box.x1


def micrographs_of(figure: Figure) -> list[Shown]:
    tiles = [(panel, tile) for panel in figure.panels for tile in panel.tiles]
    return [
        Shown(figure, panel, tile, number, TileLocation(), number)
        for number, (panel, tile) in enumerate(tiles)
        if tile.type == "fluorescence"
    ]
