"""Takes a figure's fluorescence tiles apart into channels, each tile helped by its neighbours."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from slif.fluorescence import merges
from slif.fluorescence.colours import Palette, choose_palette, histogram, is_empty, palette_scores, unmix
from slif.fluorescence.masking import CleanTile, clean
from slif.fluorescence.planes import Plane, brightest
from slif.records.captions import Colour
from slif.records.fluorescence import ColouredText, LocationRequest, SingleChannel, TileToLocate

NAMED_ODDS = 1.0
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
    for tile in tiles:
        neighbours = merges.beside(tile.asked.box, singles)
        inside = {label.colour for label in labels if boxes[label.index].share_inside(tile.asked.box) > 0.5}
        palette = tuple(tile.asked.colours) or _palette(tile, neighbours, inside)
        tile.planes = dict(zip(palette, unmix(tile.clean.pixels, palette), strict=True))
    singles = [single for single in singles if len(tiles[single.tile].planes) == 1]
    for tile in tiles:
        if len(tile.planes) > 1:
            tile.singles = merges.match_singles(tile.asked.box, tile.planes, merges.beside(tile.asked.box, singles))
    return tiles


def _palette(tile: SeparatedTile, neighbours: list[merges.Single], labelled: set[Colour]) -> Palette:
    hints: Counter[Colour] = Counter()
    hints.update(dict.fromkeys({*tile.asked.named_colours, *labelled}, NAMED_ODDS))
    hints.update(dict.fromkeys(merges.colours_shown_singly(tile.clean.pixels, neighbours), SHOWN_SINGLY_ODDS))
    return choose_palette(tile.scores, hints)
