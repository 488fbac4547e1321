"""What each panel of a figure says and shows, gathered from the figure's record."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import get_args

from slif.records.axes import Axis
from slif.records.base import Span
from slif.records.captions import Entity, EntityType
from slif.records.classify import Tag
from slif.records.figure import Figure, Panel, Tile
from slif.records.fluorescence import Channel
from slif.records.ocr import Text
from slif.records.search import Evidence, Snippet
from slif.search.names import Name, Names
from slif.search.words import words_of

EVIDENCE: tuple[Evidence, ...] = get_args(Evidence)
"""The strongest first."""

_TYPES_OF_TAG = {"gel": ("gel",), "pathway": ("illustration",), "structure": ("structure", "illustration")}


@dataclass
class Contents:
    panel: Panel
    scope: Snippet
    own: list[str]
    shared: list[str]
    lines: list[str]
    """The text inside the panel."""
    mentions: list[str]
    tags: list[Tag]
    named: dict[EntityType, dict[Name, Evidence]]
    """Each name with its strongest evidence."""
    captioned: frozenset[str]
    """The keys of the proteins anywhere in the caption."""
    tile_sites: list[set[str]] = field(default_factory=list)
    """By tile: the terms that meet on it."""
    channel_sites: list[list[set[str]]] = field(default_factory=list)
    """By tile and channel."""


def contents_of(figure: Figure, names: Names) -> list[Contents]:
    panels = figure.panels or [Panel(id=figure.id)]
    lines = [_lines_of(figure, panel) for panel in panels]
    placed = {id(line) for found in lines for line in found}
    stray = [line for line in figure.texts if id(line) not in placed]
    captioned = frozenset(key for name in _proteins(figure.entities, names) for key in name.keys)
    contents = []
    for panel, own_lines in zip(panels, lines, strict=True):
        scope = figure.scope_of(panel)
        own = scope.own if len(panels) > 1 else scope.spans
        shared = _without(scope.spans, own)
        letter = (panel.label or "").lower()
        cited = [m for m in figure.mentions if not (m.labels and letter) or letter in map(str.lower, m.labels)]
        entities: dict[Evidence, list[Entity]] = {
            "image": [entity for line in own_lines for entity in line.entities],
            "scope": figure.entities_in(own),
            "caption": figure.entities_in(shared) + [entity for line in stray for entity in line.entities],
        }
        item = Contents(
            panel=panel,
            scope=Snippet(text=figure.text_of(scope.spans), own=list(_placed(own, scope.spans))),
            own=[span.of(figure.caption) for span in own],
            shared=[span.of(figure.caption) for span in shared],
            lines=list(dict.fromkeys(line.text for line in own_lines)),
            mentions=[mention.text for mention in cited],
            tags=[tag for tag in figure.tags if _bears(panel, tag) or not any(_bears(p, tag) for p in panels)],
            named=_named(entities, names),
            captioned=captioned,
        )
        _add_tiles(item, figure, _proteins(entities["scope"], names), names)
        contents.append(item)
    contents[0].lines += [line.text for line in stray]
    return contents


def _lines_of(figure: Figure, panel: Panel) -> list[Text]:
    given = {text.index for tile in panel.tiles for text in tile.texts}
    taken = {text.index for tile in figure.tiles for text in tile.texts}
    return [
        line
        for index, line in enumerate(figure.texts)
        if index in given
        or len(figure.panels) <= 1
        or (index not in taken and panel.box and line.box.share_inside(panel.box) > 0.5)
    ]


def _without(spans: list[Span], holes: list[Span]) -> list[Span]:
    for hole in holes:
        sides = ((Span(s.start, min(s.end, hole.start)), Span(max(s.start, hole.end), s.end)) for s in spans)
        spans = [side for pair in sides for side in pair if side.start < side.end]
    return spans


def _placed(own: list[Span], spans: list[Span]) -> Iterator[Span]:
    """Where `own` lies once the spans are joined by spaces."""
    offset = 0
    for span in spans:
        shift = offset - span.start
        yield from (
            Span(max(p.start, span.start) + shift, min(p.end, span.end) + shift) for p in own if p.overlaps(span)
        )
        offset += span.end - span.start + 1


def _bears(panel: Panel, tag: Tag) -> bool:
    """Whether this panel is a reason for its figure's tag."""
    if tag == "time":
        return any(axis.content == "time" for tile in panel.tiles for _, axis in _axes_of(tile))
    return any(tile.type in _TYPES_OF_TAG[tag] for tile in panel.tiles)


def _named(entities: dict[Evidence, list[Entity]], names: Names) -> dict[EntityType, dict[Name, Evidence]]:
    named: dict[EntityType, dict[Name, Evidence]] = defaultdict(dict)
    for evidence, found in entities.items():
        for entity in found:
            if entity.type != "location" and (name := names.of(entity)).keys:
                named[entity.type].setdefault(name, evidence)
    return named


def _proteins(entities: Iterable[Entity], names: Names) -> list[Name]:
    return [name for entity in entities if entity.type == "protein" and (name := names.of(entity)).keys]


def _channel_proteins(channel: Channel, names: Names) -> list[Name]:
    name = channel.protein and names.name("protein", channel.protein, tuple(channel.protein_ids), channel.ambiguous)
    return [name] if name and name.keys else []


def _add_tiles(item: Contents, figure: Figure, scoped: list[Name], names: Names) -> None:
    """A tile that shows its own proteins takes none from the shared caption, nor any that another tile shows."""

    def labelled(tile: Tile, *roles: str) -> list[Name]:
        lines = (figure.texts[text.index] for text in tile.texts if not roles or text.role in roles)
        return _proteins((entity for line in lines for entity in line.entities), names)

    tiles, proteins = item.panel.tiles, item.named["protein"]
    shown = [
        [name for channel in tile.channels for name in _channel_proteins(channel, names)]
        + (labelled(tile, "band", "row") if tile.type == "gel" else [])
        for tile in tiles
    ]
    proteins.update({name: "shown" for found in shown for name in found})
    for channel in (channel for tile in tiles for channel in tile.channels if channel.cell):
        item.named["cell"][names.name("cell", channel.cell or "", tuple(channel.cell_ids), False)] = "shown"
    labels = {name.label for found in shown for name in found}
    unseen = [name for name in scoped if name.label not in labels]
    for tile, own in zip(tiles, shown, strict=True):
        about = [*own, *labelled(tile), *unseen] if own else proteins
        item.tile_sites.append({*_tile_terms(tile), *_protein_terms("protein", about), *_protein_terms("shown", own)})
        channels = [channel for channel in tile.channels if not channel.stain]
        item.channel_sites.append([_channel_terms(channel, _channel_proteins(channel, names)) for channel in channels])


def _axes_of(tile: Tile) -> list[tuple[str, Axis]]:
    """A second vertical axis counts as y."""
    axes = tile.axes
    return [(name, axis) for name, axis in (("x", axes.x), ("y", axes.y), ("y", axes.y2)) if axis] if axes else []


def _tile_terms(tile: Tile) -> Iterator[str]:
    if tile.type:
        yield f"type:{tile.type}"
    if tile.plot:
        yield f"kind:{tile.plot.kind}"
    for name, axis in _axes_of(tile):
        curve = "survival" if name == "y" and tile.plot and tile.plot.kind == "survival" else None
        words = words_of(" ".join(filter(None, (axis.title, axis.content, axis.unit, curve))))
        yield from [f"{name}:{term}" for word in words for term in word.terms]


def _protein_terms(kind: str, proteins: Iterable[Name]) -> set[str]:
    return {f"{kind}:{key}" for name in proteins for key in name.keys}


def _channel_terms(channel: Channel, proteins: list[Name]) -> set[str]:
    return {
        *(f"location:{place}" for place in (channel.pattern, channel.structure) if place),
        *_protein_terms("protein", proteins),
        *_protein_terms("shown", proteins),
        *(f"go:{term}" for name in proteins for term in name.components),
    }
