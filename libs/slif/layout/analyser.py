"""The splitter."""

from slif.analyser import Artefacts
from slif.layout.gutters import split_at_gutters
from slif.records.base import Box
from slif.records.layout import FoundPanel, FoundTile, SplitRequest, SplitResult


class Splitter:
    version = "gutters-1"

    def __init__(self, artefacts: Artefacts) -> None:
        pass

    def __call__(self, request: SplitRequest) -> SplitResult:
        boxes = split_at_gutters(request.image.pixels)
        if not boxes:
            return SplitResult()
        return SplitResult(panels=[FoundPanel(box=Box.around(boxes), tiles=[FoundTile(box=box) for box in boxes])])
