"""The panel classifier."""

from functools import cached_property
from typing import cast

import numpy as np

from slif.analyser import Artefacts, checksum
from slif.classify.evidence import TYPES, softmax
from slif.classify.heads import HEADS, TAGS, Heads, encode
from slif.classify.layer import MODELS, TYPE_LAYER
from slif.classify.signs import sure_tags
from slif.inference import Model
from slif.records.classify import ClassifyRequest, ClassifyResult, TileClass, TileType

CODE_VERSION = 3
ENCODER = MODELS / "encoder.onnx"


class PanelClassifier:
    def __init__(self, artefacts: Artefacts) -> None:
        self._artefacts = artefacts

    @property
    def version(self) -> str:
        return f"{self._shipped_version}-{TYPE_LAYER.version(self._artefacts)}"

    @cached_property
    def _shipped_version(self) -> str:
        # The heads are fitted to the encoder and the associations, so they change with those.
        return f"{CODE_VERSION}-{checksum(MODELS / HEADS)}"

    @cached_property
    def _encoder(self) -> Model:
        return Model(ENCODER)

    @cached_property
    def _heads(self) -> Heads:
        return Heads.load(MODELS)

    def __call__(self, request: ClassifyRequest) -> ClassifyResult:
        if request.image is None or not request.tiles:
            return ClassifyResult(tags=self._heads.tag(request, np.zeros((0, len(TYPES))), np.zeros((0, len(TAGS)))))
        features = np.stack([encode(self._encoder, request.image.pixels, tile.box) for tile in request.tiles])
        type_logits, tag_logits, looks = self._heads.see(features)
        embeddings, layer = self._heads.embed(request, type_logits, looks), TYPE_LAYER.current(self._artefacts)
        chances = softmax(layer.logits(embeddings).astype(float))
        tiles = [
            TileClass(type=cast(TileType, layer.labels[row.argmax()]), confidence=round(row.max(), 3), embedding=data)
            for row, data in zip(chances, map(bytes, embeddings), strict=True)
        ]
        tags = {*self._heads.tag(request, chances, tag_logits), *sure_tags(request, [tile.type for tile in tiles])}
        return ClassifyResult(tiles=tiles, tags=[tag for tag in TAGS if tag in tags])
