"""The panel classifier."""

from slif.analyser import Artefacts
from slif.decoding import Pixels
from slif.records.classify import ClassifyRequest, ClassifyResult, TileClass, TileType


class PanelClassifier:
    version = "brightness-1"

    def __init__(self, artefacts: Artefacts) -> None:
        pass

    def __call__(self, request: ClassifyRequest) -> ClassifyResult:
        if request.image is None:
            return ClassifyResult()
        crops = [request.image.pixels[tile.box.slices][::4, ::4] for tile in request.tiles]
        return ClassifyResult(tiles=[TileClass(type=_by_brightness(crop), confidence=0.5) for crop in crops])


def _by_brightness(crop: Pixels) -> TileType:
    if (crop.min(axis=2) > 235).mean() > 0.5:
        return "chart"
    if crop.mean() < 80:
        return "fluorescence"
    return "gel" if crop.std(axis=2).mean() < 3 else "light_microscopy"
