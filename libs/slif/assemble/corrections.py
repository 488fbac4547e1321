"""Curators' corrections outrank predictions."""

from collections.abc import Sequence
from typing import cast

from slif.records.classify import TileType
from slif.records.curation import Correction
from slif.records.figure import Figure, Tile
from slif.records.fluorescence import Channel, Pattern

# A new splitter moves a tile's edges a little; below this overlap it has found something else.
SAME_TILE = 0.5


def apply_corrections(figure: Figure, corrections: Sequence[Correction]) -> None:
    """A later correction overrules an earlier one. Applying them again changes nothing."""
    placed = ((corrected_tile(figure, correction), correction) for correction in corrections)
    for tile, correction in {(tile.box, item.colour): (tile, item) for tile, item in placed if tile}.values():
        if correction.colour is None:
            _set_type(figure, tile, cast(TileType, correction.label))
        for channel in tile.channels:
            if channel.colour == correction.colour:
                _set_pattern(channel, cast(Pattern, correction.label))


def corrected_tile(figure: Figure, correction: Correction) -> Tile | None:
    tile = max(figure.tiles, key=lambda tile: tile.box.iou(correction.box), default=None)
    return tile if tile and tile.box.iou(correction.box) >= SAME_TILE else None


def _set_type(figure: Figure, tile: Tile, kind: TileType) -> None:
    was_gel = tile.type == "gel"
    tile.type, tile.confidence, tile.corrected = kind, 1.0, True
    if kind != "fluorescence":
        tile.channels, tile.colocalisations, tile.merge_of = [], [], []
    if kind != "chart":
        tile.axes = tile.plot = None
    if kind == "gel" and "gel" not in figure.tags:
        figure.tags.insert(0, "gel")
    elif was_gel and all(other.type != "gel" for other in figure.tiles):
        figure.tags = [tag for tag in figure.tags if tag != "gel"]


def _set_pattern(channel: Channel, pattern: Pattern) -> None:
    if pattern != channel.pattern:
        channel.structure = None
    channel.pattern, channel.confidence, channel.corrected = pattern, 1.0, True
