"""Sends a figure's fluorescence tiles to the location analyser, and joins its answer with the caption and labels."""

from slif.assemble.draft import Draft
from slif.records.figure import Figure, Tile
from slif.records.fluorescence import LocationRequest, LocationResult, TileToLocate


def prepare(draft: Draft) -> LocationRequest | None:
    tiles = _fluorescence_tiles(draft.figure)
    if draft.image is None or not tiles:
        return None
    return LocationRequest(
        image=draft.image, tiles=[TileToLocate(box=tile.box) for tile in tiles], texts=draft.figure.texts
    )


def apply(draft: Draft, result: LocationResult) -> None:
    for tile, found in zip(_fluorescence_tiles(draft.figure), result.tiles, strict=True):
        tile.channels = found.channels
        tile.colocalisations = found.colocalisations


def _fluorescence_tiles(figure: Figure) -> list[Tile]:
    return [tile for tile in figure.tiles if tile.type == "fluorescence"]
