"""The splitter's stage: a figure gets its panels and tiles, and each tile its text."""

from slif.assemble.draft import Draft
from slif.assemble.tile_texts import give_texts
from slif.records.base import Box
from slif.records.figure import Panel, Tile
from slif.records.layout import FoundPanel, SplitRequest, SplitResult


def prepare(draft: Draft) -> SplitRequest | None:
    """Also gives the figure the panels that are known without the splitter, which remain if it fails."""
    figure = draft.figure
    if draft.image is None:
        figure.panels = [Panel(label=scope.label or None) for scope in figure.scopes] or [Panel()]
        return None
    whole = Box(0, 0, figure.width or 0, figure.height or 0)
    if draft.source.micrograph:
        figure.panels = [Panel(box=whole, tiles=[Tile(box=whole, type="fluorescence", confidence=1.0)])]
        give_texts(figure)
        return None
    figure.panels = _stated(draft, []) or [Panel(box=whole)]
    # Only what the splitter reads, so that a new lexicon does not make its result stale.
    texts = [text.model_copy(update={"entities": []}) for text in figure.texts]
    return SplitRequest(image=draft.image, texts=texts, pointers=[scope.label for scope in figure.scopes])


def apply(draft: Draft, result: SplitResult) -> None:
    if result.panels:
        found = [_panel(panel) for panel in result.panels]
        draft.figure.panels = _stated(draft, [tile for panel in found for tile in panel.tiles]) or found
        give_texts(draft.figure)


def _stated(draft: Draft, tiles: list[Tile]) -> list[Panel]:
    """The panels that the source gave as graphics of their own, each with the tiles that lie in it."""
    return [
        Panel(label=stated.label, box=stated.box, tiles=_cut_to(stated.box, tiles)) for stated in draft.source.panels
    ]


def _cut_to(box: Box, tiles: list[Tile]) -> list[Tile]:
    inside = (tile for tile in tiles if max(tile.box.share_inside(box), box.share_inside(tile.box)) > 0.5)
    return [tile.model_copy(update={"box": tile.box.intersection(box)}) for tile in inside]


def _panel(found: FoundPanel) -> Panel:
    tiles = [Tile(box=tile.box, embedding=tile.look) for tile in found.tiles]
    return Panel(label=found.label, box=found.box, label_box=found.label_box, tiles=tiles)
