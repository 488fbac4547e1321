"""Which lines of text belong to which tile, and as what: headings of a grid, labels of a blot's lanes and bands."""

import numpy as np
from numpy.typing import NDArray

from slif.records.base import Box
from slif.records.figure import Figure, Panel, Tile
from slif.records.layout import TextRole, TileText

PICTURES = {"fluorescence", "light_microscopy", "electron_microscopy", "radiology", "photograph"}
INSIDE = 0.6
HEADING_REACH = 4
"""In line heights, from a heading to the first tile that it heads."""
NEIGHBOUR_GAP = 0.25
"""Of a tile's size: a wider gap ends a row or column."""
SAME_SIZE = 0.2
X, Y = 0, 1


def give_texts(figure: Figure) -> None:
    """Fills `Tile.texts`. The roles depend on the tiles' types, so this runs again once those are known."""
    tiles = figure.tiles
    for tile in tiles:
        tile.texts = []
    if not tiles:
        return
    grid = _Grid(figure.panels)
    letters = [panel.label_box for panel in figure.panels if panel.label_box]
    for index, text in enumerate(figure.texts):
        if len(text.text.strip("()[].: ")) == 1 and any(box.share_inside(text.box) > 0.3 for box in letters):
            continue
        for number, role in grid.owners(text.box):
            tiles[number].texts.append(TileText(index=index, role=role))


class _Grid:
    def __init__(self, panels: list[Panel]) -> None:
        self._tiles: list[Tile] = [tile for panel in panels for tile in panel.tiles]
        self._boxes = np.array([tile.box for tile in self._tiles])
        self._panel_of = np.array([number for number, panel in enumerate(panels) for _ in panel.tiles])
        self._panels = np.array([panel.box or Box(0, 0, 0, 0) for panel in panels])
        self._lone = np.bincount(self._panel_of)[self._panel_of] == 1

    def owners(self, text: Box) -> list[tuple[int, TextRole]]:
        gaps = _gaps(self._boxes, text)
        covered = (-gaps).clip(min=0).prod(axis=1)
        if covered.max() > INSIDE * text.area:
            return [(int(covered.argmax()), "inside")]
        line = max(1, min(text.width, text.height))
        in_panel = (_gaps(self._panels, text).max(axis=1) < -line / 2)[self._panel_of]
        distance = gaps.clip(min=0).sum(axis=1).astype(float)
        # Headings stand above and to the left more often than on the other sides.
        distance += line * (0.7 * (self._boxes[:, 3] <= text.y0 + line / 2) + 0.3 * (self._boxes[:, 2] <= text.x0))
        distance += line * (gaps.min(axis=1) >= 0)
        nearest = int(np.where(in_panel | ~in_panel.any(), distance, np.inf).argmin())
        if not in_panel.any() and distance[nearest] > HEADING_REACH * line:
            return []
        return self._beside(text, nearest, gaps, line)

    def _beside(self, text: Box, nearest: int, gaps: NDArray[np.int64], line: int) -> list[tuple[int, TextRole]]:
        tile = self._tiles[nearest]
        along = Y if gaps[nearest, Y] > gaps[nearest, X] else X
        across = gaps[:, 1 - along]
        if tile.type == "gel":
            slack = line if along == X else 0
            return [(nearest, ("lane" if along == Y else "band") if across[nearest] < slack else "nearby")]
        if across[nearest] >= line or gaps[nearest, along] > 2 * HEADING_REACH * line:
            return [(nearest, "nearby")]
        # A heading may span several columns, or be centred on the gap between two.
        faced = across < -min(line, (text.width, text.height)[1 - along] / 3)
        before = text.centre[along] < tile.box.centre[along]
        facing_sides = self._boxes[:, along if before else along + 2]
        level = np.abs(facing_sides - facing_sides[nearest]) < line
        level &= self._grid_of(nearest)
        first = np.flatnonzero(level & (faced if faced[nearest] else across < line)).tolist()
        if not before and tile.type not in PICTURES:
            return [(nearest, "nearby")]
        role: TextRole = "column" if along == Y else "row"
        return [(number, role) for start in first for number in self._line_from(start, along, before, line)]

    def _grid_of(self, number: int) -> NDArray[np.bool_]:
        """The tiles that may share a heading with this one. Pictures with a letter each still form one grid."""
        lettered = self._lone & self._lone[number] & (self._tiles[number].type in PICTURES)
        return np.asarray(lettered | (self._panel_of == self._panel_of[number]))

    def _line_from(self, start: int, along: int, forwards: bool, line: int) -> list[int]:
        """The tiles of a row or column, up to a gap that could hold another heading."""
        boxes, first = self._boxes, self._boxes[start]
        size = first[2:] - first[:2]
        sides = [1 - along, 3 - along]
        aligned = (np.abs(boxes[:, sides] - first[sides]) < SAME_SIZE * size[1 - along]).all(axis=1)
        aligned &= self._grid_of(start)
        near, far = (boxes[:, along], boxes[:, along + 2]) if forwards else (-boxes[:, along + 2], -boxes[:, along])
        members = [start]
        for number in sorted(np.flatnonzero(aligned & (near > near[start])).tolist(), key=lambda number: near[number]):
            if near[number] - far[members[-1]] > min(1.3 * line, NEIGHBOUR_GAP * size[along]):
                break
            members.append(number)
        return members


def _gaps(boxes: NDArray[np.int64], text: Box) -> NDArray[np.int64]:
    """Horizontal and vertical, from each box; negative by the length of an overlap."""
    return np.asarray(np.maximum(boxes[:, :2], text[:2]) - np.minimum(boxes[:, 2:], text[2:]))
