"""The subcellular-location analyser."""

import numpy as np

from slif.analyser import Artefacts
from slif.fluorescence.masking import clean, darkest
from slif.records.captions import Colour
from slif.records.fluorescence import Channel, LocationRequest, LocationResult, TileLocation

PRIMARIES: tuple[Colour, ...] = ("red", "green", "blue")


class LocationAnalyser:
    version = "1"

    def __init__(self, artefacts: Artefacts) -> None:
        self._artefacts = artefacts

    def __call__(self, request: LocationRequest) -> LocationResult:
        tiles = []
        for tile in request.tiles:
            pixels = clean(request.image.pixels, tile.box, [text.box for text in request.texts]).pixels
            residual = pixels - darkest(pixels)[..., None]
            strong = np.percentile(residual, 95, axis=(0, 1)) >= max(8, 0.1 * residual.max())
            colours = [colour for colour, kept in zip(PRIMARIES, strong, strict=True) if kept] or ["grey"]
            tiles.append(TileLocation(channels=[Channel(colour=colour) for colour in colours]))
        return LocationResult(tiles=tiles)
