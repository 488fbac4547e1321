"""Joins the axis detector to a figure's chart tiles."""

from slif.assemble.draft import Draft
from slif.records.axes import AxesRequest, AxesResult, TileToPlot
from slif.records.figure import Figure, Panel, Tile


def prepare(draft: Draft) -> AxesRequest | None:
    figure = draft.figure
    tiles = [
        TileToPlot(box=tile.box, scope=figure.text_of(figure.scope_of(panel).own)) for panel, tile in _charts(figure)
    ]
    if draft.image is None or not tiles:
        return None
    texts = [text.model_copy(update={"entities": []}) for text in figure.texts]
    return AxesRequest(image=draft.image, tiles=tiles, texts=texts)


def apply(draft: Draft, result: AxesResult) -> None:
    for (_, tile), found in zip(_charts(draft.figure), result.tiles, strict=True):
        tile.axes, tile.plot = found.axes, found.plot


def _charts(figure: Figure) -> list[tuple[Panel, Tile]]:
    return [(panel, tile) for panel in figure.panels for tile in panel.tiles if tile.type == "chart"]
