"""Labelled figures as the classifier's requests, made by the product's own earlier stages."""

from pathlib import Path

import numpy as np

from slif.analyser import NoArtefacts
from slif.assemble import tile_types
from slif.assemble.draft import Draft
from slif.assemble.tile_texts import give_texts
from slif.classify.evidence import TYPES, Table
from slif.classify.heads import encode
from slif.decoding import decode
from slif.images import FigureImage
from slif.inference import Model
from slif.layout.split import look
from slif.layout.votes import collect_votes
from slif.records.base import Box
from slif.records.captions import PaperContext
from slif.records.classify import ClassifyRequest
from slif.records.figure import Figure, Panel, Tile
from slif.records.sources import SourceFigure
from slif.stages import STAGES
from training.layout.corpus import LabelledFigure, read_pictures

PICTURE_STEP = 3


def _draft(labelled: LabelledFigure, figure: Figure) -> Draft:
    image = FigureImage.from_bytes(labelled.image.read_bytes())
    return Draft(SourceFigure(caption=labelled.caption, image=image), PaperContext(), image, figure)


class TextStages:
    """OCR and the caption analyser."""

    def __init__(self) -> None:
        self._stages = [(stage, stage.load(NoArtefacts())) for stage in STAGES[:2]]

    def __call__(self, labelled: LabelledFigure) -> Figure:
        draft = _draft(labelled, Figure(id=labelled.id, caption=labelled.caption))
        for stage, analyser in self._stages:
            if request := stage.prepare(draft):
                stage.apply(draft, analyser(request))
        return draft.figure


def request_for(labelled: LabelledFigure, read: Figure, detector: Model) -> ClassifyRequest:
    """With the true panels and tiles. The detector speaks only of figures that it was not trained on."""
    votes = collect_votes(detector, labelled.pixels()) if labelled.held_out else None
    read.panels = [
        Panel(
            label=panel.label,
            box=panel.box,
            tiles=[Tile(box=tile.box, embedding=look(votes, tile.box) if votes else b"") for tile in panel.tiles],
        )
        for panel in labelled.panels
    ]
    give_texts(read)
    return tile_types.prepare(_draft(labelled, read)).model_copy(update={"image": None})


def tile_features(labelled: LabelledFigure, encoder: Model) -> Table:
    pixels = labelled.pixels()
    return np.stack([encode(encoder, pixels, tile.box) for tile in labelled.tiles])


def picture_features(data: Path, encoder: Model) -> tuple[Table, list[int]]:
    paths, kinds = zip(*read_pictures(data)[::PICTURE_STEP], strict=True)
    pictures = (decode(path.read_bytes()) for path in paths)
    features = [encode(encoder, pixels, Box(0, 0, pixels.shape[1], pixels.shape[0])) for pixels in pictures]
    return np.stack(features), list(map(TYPES.index, kinds))
