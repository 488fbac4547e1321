"""The panel classifier's stage: each tile gets its type and embedding, and the figure its tags."""

from collections.abc import Iterable

from slif.assemble.draft import Draft
from slif.assemble.tile_texts import give_texts
from slif.records.captions import Entity
from slif.records.classify import ClassifyRequest, ClassifyResult, TileToClassify
from slif.records.figure import Figure, Tile

FOOTER = 0.22
"""Of a tile's height."""


def prepare(draft: Draft) -> ClassifyRequest | None:
    figure = draft.figure
    if not figure.tiles and not figure.caption:
        return None
    tiles = [_described(figure, tile, number) for number, panel in enumerate(figure.panels) for tile in panel.tiles]
    return ClassifyRequest(
        image=draft.image if tiles else None,
        caption=figure.caption,
        scopes=[figure.text_of(figure.scope_of(panel).own) for panel in figure.panels],
        texts=[text.text for text in figure.texts],
        tiles=tiles,
        proteins_in_caption=_count_proteins(figure.entities),
        proteins_in_image=_count_proteins(entity for text in figure.texts for entity in text.entities),
    )


def _described(figure: Figure, tile: Tile, panel: int) -> TileToClassify:
    texts = [figure.texts[own.index] for own in tile.texts]
    low = tile.box.y1 - FOOTER * tile.box.height
    return TileToClassify(
        box=tile.box,
        look=tile.embedding,
        panel=panel,
        texts=[text.text for text in texts],
        footer=[text.text for text in texts if text.box.centre[1] > low and text.angle != 90],
        proteins=_count_proteins(entity for text in texts for entity in text.entities),
    )


def apply(draft: Draft, result: ClassifyResult) -> None:
    draft.figure.tags = [] if draft.source.micrograph else result.tags
    for tile, found in zip(draft.figure.tiles, result.tiles, strict=True):
        tile.embedding = found.embedding
        if not draft.source.micrograph:
            tile.type, tile.confidence = found.type, found.confidence
    give_texts(draft.figure)


def _count_proteins(entities: Iterable[Entity]) -> int:
    return len({entity.text.lower() for entity in entities if entity.type == "protein"})
