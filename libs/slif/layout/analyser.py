"""The splitter."""

from functools import cached_property
from pathlib import Path

import cv2

from slif.analyser import Artefacts, checksum
from slif.decoding import Pixels
from slif.inference import Model
from slif.layout.letters import corner_places, find_places
from slif.layout.scorer import Scorer
from slif.layout.snapping import Page
from slif.layout.split import split
from slif.layout.tiles import TileFinder
from slif.layout.votes import collect_votes
from slif.records.layout import SplitRequest, SplitResult

CODE_VERSION = 4
MODELS = Path(__file__).parent / "models"
DETECTOR, READER, OWNER = MODELS / "detector.onnx", MODELS / "letters.onnx", MODELS / "owner.npz"
SECOND_SIDE = 320
"""A second look at another scale makes other mistakes."""
LEAST_SIDE, LEAST_CONTRAST = 12, 8


class Splitter:
    def __init__(self, artefacts: Artefacts) -> None:
        pass

    @cached_property
    def version(self) -> str:
        return "-".join([str(CODE_VERSION), *map(checksum, (DETECTOR, READER, OWNER))])

    @cached_property
    def _models(self) -> tuple[Model, Model, Scorer]:
        return Model(DETECTOR), Model(READER), Scorer.load(OWNER)

    def __call__(self, request: SplitRequest) -> SplitResult:
        pixels = request.image.pixels
        if _shows_nothing(pixels):
            return SplitResult()
        detector, reader, owner = self._models
        votes = collect_votes(detector, pixels)
        places = find_places(reader, pixels, votes, request.texts)
        finder = TileFinder(
            Page(pixels, votes.cell_size), [votes, collect_votes(detector, pixels, SECOND_SIDE)], request.texts
        )
        panels = split(finder, places, request.pointers, owner)
        read = {panel.label.lower() for panel in panels if panel.label and panel.label_box}
        missing = {pointer.lower() for pointer in request.pointers} - read
        if missing and (more := corner_places(reader, pixels, votes, finder.boxes, places)):
            panels = split(finder, places + more, request.pointers, owner)
        return SplitResult(panels=panels)


def _shows_nothing(pixels: Pixels) -> bool:
    height, width = pixels.shape[:2]
    if min(height, width) < LEAST_SIDE:
        return True
    rows = pixels.reshape(height, -1)
    darkest, lightest = (cv2.reduce(rows, 0, kind).reshape(-1, 3) for kind in (cv2.REDUCE_MIN, cv2.REDUCE_MAX))
    return bool((lightest.max(axis=0) - darkest.min(axis=0)).max() < LEAST_CONTRAST)
