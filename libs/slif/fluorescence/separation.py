"""Takes a figure's fluorescence tiles apart into channels, each tile helped by its neighbours."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from slif.fluorescence import merges
from slif.fluorescence.colours import (
    RGB,
    Palette,
    choose_palette,
    heat_map_plane,
    histogram,
    is_empty,
    palette_scores,
    unmix,
)
from slif.fluorescence.masking import CleanTile, clean
from slif.fluorescence.planes import Plane, brightest
from slif.records.base import Box
from slif.records.captions import Colour
from slif.records.fluorescence import ColouredText, LocationRequest, SingleChannel, TileToLocate

GREY: Palette = ("grey",)
HEADING_GAP = 30
NAMED_ODDS = 1.2
SHOWN_SINGLY_ODDS = 3.0


@dataclass
class SeparatedTile:
    asked: TileToLocate
    clean: CleanTile
    scores: NDArray[np.float32]
    planes: dict[Colour, Plane] = field(default_factory=dict)
    singles: list[SingleChannel] = field(default_factory=list)


def separate(request: LocationRequest, labels: list[ColouredText]) -> list[SeparatedTile]:
    boxes = [text.box for text in request.texts]
    tiles = []
    for asked in request.tiles:
        cleaned = clean(request.image.pixels, asked.box, boxes)
        tiles.append(SeparatedTile(asked, cleaned, palette_scores(histogram(cleaned.pixels))))
    singles = [
        merges.Single(number, tile.asked.box, palette[0], merges.look_of(brightest(tile.clean.pixels)))
        for number, tile in enumerate(tiles)
        if len(palette := choose_palette(tile.scores, {})) == 1 and not is_empty(brightest(tile.clean.pixels))
    ]
    labelled = {panel: _label_colours(request, labels, panel) for panel in {asked.panel for asked in request.tiles}}
    for tile in tiles:
        neighbours = merges.beside(tile.asked.box, singles)
        palette = tuple(tile.asked.colours) or _palette(tile, neighbours, labelled[tile.asked.panel])
        # A lab may call its one channel green, and send it as the camera's grey image.
        as_printed = GREY if len(tile.asked.colours) == 1 and choose_palette(tile.scores, {}) == GREY else palette
        tile.planes = dict(zip(palette, unmix(tile.clean.pixels, as_printed), strict=True))
        if tile.asked.pseudocolour and not tile.asked.colours and len(palette) > 1:
            _join_heat_map(tile)
    singles = [single for single in singles if len(tiles[single.tile].planes) == 1]
    for tile in tiles:
        if len(tile.planes) > 1:
            tile.singles = merges.match_singles(tile.asked.box, tile.planes, merges.beside(tile.asked.box, singles))
    return tiles


def _join_heat_map(tile: SeparatedTile) -> None:
    """It is one channel, which goes by its commonest colour."""
    if (plane := heat_map_plane(tile.clean.pixels)) is not None:
        tile.planes = {max(tile.planes, key=lambda colour: float(tile.planes[colour].mean())): plane}


def _label_colours(request: LocationRequest, labels: list[ColouredText], panel: int) -> set[Colour]:
    grid = Box.around(tile.box for tile in request.tiles if tile.panel == panel)
    return {label.colour for label in labels if max(request.texts[label.index].box.gap(grid)) < HEADING_GAP}


def _palette(tile: SeparatedTile, neighbours: list[merges.Single], labelled: set[Colour]) -> Palette:
    """A merge mostly holds the colours that its panel names, and no others; a single channel is plain to see."""
    is_merge = len(choose_palette(tile.scores, {})) > 1
    named = {*tile.asked.named_colours, *labelled}
    singly = merges.colours_shown_singly(tile.clean.pixels, neighbours, margin=-0.02 if is_merge else 0.05)
    hints = {colour: SHOWN_SINGLY_ODDS * (colour in singly) for colour in RGB}
    if is_merge:
        for colour in RGB:
            # Captions often leave the blue of the nuclei unsaid.
            hints[colour] += NAMED_ODDS * (1 if colour in named else -(len(named) > 1 and colour != "blue"))
    return choose_palette(tile.scores, hints)
