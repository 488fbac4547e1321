"""A fluorescence tile together with all that the figure says about it."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from slif.records.base import Span
from slif.records.captions import Scope
from slif.records.figure import Figure, Panel, Tile
from slif.records.fluorescence import TileLocation
from slif.records.layout import TextRole, TileText
from slif.records.ocr import Text


@dataclass(eq=False, repr=False)
class Shown:
    figure: Figure
    panel: Panel
    tile: Tile
    number: int
    """Its place among all of the figure's tiles."""
    found: TileLocation
    field: int
    """The number of its merge, or its own: tiles with one value show the same cells."""
    kin: list["Shown"]
    """The micrographs of its panel, itself included."""

    @cached_property
    def scope(self) -> Scope:
        return self.figure.scope_of(self.panel)

    def states(self, part: Span) -> bool:
        """Whether this part of the caption is in its scope."""
        return any(part.overlaps(span) for span in self.scope.spans)

    def texts(self, *roles: TextRole) -> list[Text]:
        return [self.figure.texts[text.index] for text in self.tile.texts if text.role in roles]

    def faces(self, label: TileText, part: Span) -> bool:
        """Whether this part of a heading is meant for this tile, and not for its neighbour."""
        text = self.figure.texts[label.index]
        axis = 0 if label.role == "column" else 1
        if label.role not in ("column", "row") or bool(text.angle % 180) != axis:
            return True
        first, last = text.box[axis::2][:: -1 if text.angle == 90 else 1]
        start, end = sorted(first + (last - first) * offset / max(1, len(text.text)) for offset in part)
        low, high = self.tile.box[axis::2]
        return min(end, high) - max(start, low) >= 0.4 * min(end - start, high - low)

    def own_part(self, label: TileText) -> Span | None:
        """OCR may join the headings of several columns into one line."""
        words = [Span(*word.span()) for word in re.finditer(r"\S+", self.figure.texts[label.index].text)]
        faced = [word for word in words if self.faces(label, word)]
        return Span(faced[0].start, faced[-1].end) if faced else None

    def in_row_of(self, other: "Shown") -> bool:
        return self.tile.box.y0 < other.tile.box.centre[1] < self.tile.box.y1

    def in_column_of(self, other: "Shown") -> bool:
        return self.tile.box.x0 < other.tile.box.centre[0] < self.tile.box.x1


def micrographs_of(figure: Figure) -> list[Shown]:
    micrographs: list[Shown] = []
    numbers = count()
    for panel in figure.panels:
        kin: list[Shown] = []
        kin += [
            Shown(figure, panel, tile, number, TileLocation(), number, kin)
            for tile, number in zip(panel.tiles, numbers, strict=False)
            if tile.type == "fluorescence"
        ]
        micrographs += kin
    return micrographs
