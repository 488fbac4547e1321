"""The subcellular-location analyser."""

from collections import defaultdict
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from slif.analyser import Artefacts
from slif.fluorescence.classes import CLASSES, as_unlisted, unresolved_odds, verdict
from slif.fluorescence.colours import is_empty
from slif.fluorescence.layer import PATTERN_LAYER
from slif.fluorescence.lettering import coloured_spans
from slif.fluorescence.merges import colocalisations
from slif.fluorescence.network import Network
from slif.fluorescence.separation import SeparatedTile, separate
from slif.records.captions import Colour
from slif.records.fluorescence import Channel, ColouredText, LocationRequest, LocationResult, TileLocation, TileToLocate

VERSION = "7"
PANEL_WEIGHT = 0.7
"""How much of the choice between cells and tissue is made by a panel's tiles together."""
BLUE_NUCLEUS_ODDS = 2.0
"""By convention blue is the colour of nuclei."""


class _Reading(NamedTuple):
    embedding: NDArray[np.int8]
    logits: NDArray[np.float32]


_Readings = dict[Colour, _Reading]


class LocationAnalyser:
    def __init__(self, artefacts: Artefacts) -> None:
        self._artefacts = artefacts

    @property
    def version(self) -> str:
        return f"{VERSION}+{PATTERN_LAYER.version(self._artefacts)}"

    def __call__(self, request: LocationRequest) -> LocationResult:
        image = request.image.pixels
        labels = [
            ColouredText(index=index, span=span, colour=colour)
            for index, text in enumerate(request.texts)
            for span, colour in coloured_spans(image, text)
        ]
        tiles = separate(request, labels)
        readings = self._read(tiles)
        found = [
            TileLocation(
                channels=[_channel(colour, read.get(colour), doubt) for colour in tile.planes],
                bars=tile.clean.bars,
                colocalisations=list(colocalisations({colour: tile.planes[colour] for colour in read})),
                singles=tile.singles,
            )
            for tile, read, doubt in zip(tiles, readings, _doubts(tiles, readings), strict=True)
        ]
        return LocationResult(tiles=found, coloured_texts=labels)

    @cached_property
    def _network(self) -> Network:
        return Network()

    def _read(self, tiles: list[SeparatedTile]) -> list[_Readings]:
        """A channel that is also shown alone is read there, once, beside the nuclei of its merge."""
        head = PATTERN_LAYER.current(self._artefacts)
        merge_of = {single.tile: (tile, single.colour) for tile in tiles for single in tile.singles}
        readings: list[_Readings] = [{} for _ in tiles]
        for number, tile in enumerate(tiles):
            for colour, plane in tile.planes.items():
                if not is_empty(plane) and colour not in [single.colour for single in tile.singles]:
                    merge, role = merge_of.get(number, (tile, colour))
                    nuclear = merge.asked.nuclear_colour
                    nuclei = merge.planes.get(nuclear) if nuclear and role != nuclear else None
                    embedding = self._network.embed(plane, nuclei)
                    readings[number][colour] = _Reading(
                        embedding, _with_stain(head.logits(embedding), role, merge.asked)
                    )
        for tile, read in zip(tiles, readings, strict=True):
            read |= {single.colour: reading for single in tile.singles for reading in readings[single.tile].values()}
        return readings


def _with_stain(logits: NDArray[np.float32], colour: Colour, asked: TileToLocate) -> NDArray[np.float32]:
    """Only a counterstain's identity may sway its pattern. Chloroplasts, which have no class, look like nuclei."""
    if colour == asked.chlorophyll_colour:
        return as_unlisted(logits)
    leaning = logits.copy()
    leaning[CLASSES.index("nucleus")] += BLUE_NUCLEUS_ODDS * (colour == asked.nuclear_colour == "blue")
    return leaning


def _doubts(tiles: list[SeparatedTile], readings: list[_Readings]) -> list[float]:
    """For each tile, the log odds that it resolves no cell."""
    own = [fmean([unresolved_odds(reading.logits) for reading in read.values()] or [0]) for read in readings]
    panels: dict[int, list[float]] = defaultdict(list)
    for tile, read, odds in zip(tiles, readings, own, strict=True):
        panels[tile.asked.panel] += [odds] * len(read)
    shared = {panel: fmean(odds or [0]) for panel, odds in panels.items()}
    return [
        PANEL_WEIGHT * shared[tile.asked.panel] + (1 - PANEL_WEIGHT) * odds - tile.asked.cell_odds
        for tile, odds in zip(tiles, own, strict=True)
    ]


def _channel(colour: Colour, reading: _Reading | None, doubt: float) -> Channel:
    if reading is None:
        return Channel(colour=colour)
    channel = Channel(colour=colour, embedding=reading.embedding.tobytes())
    if doubt < 0:
        channel.pattern, channel.structure, confidence = verdict(reading.logits)
        channel.confidence = round(confidence / (1 + float(np.exp(doubt))), 3)
    return channel
