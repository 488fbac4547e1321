"""What the index stores to show a result, so that a page of them needs no database."""

from collections.abc import Iterator

from slif.lexicon.names import normalise
from slif.records.base import Record
from slif.records.figure import Figure
from slif.records.paper import Paper, Table
from slif.records.search import Hit, HitProtein, HitTile, Snippet
from slif.search.contents import EVIDENCE, Contents


class Card(Record):
    hit: Hit
    """As it is before any query has marked it."""
    lines: list[str] = []
    """The text inside a panel, or a table's rows."""
    mentions: list[str] = []
    tiles: list[HitTile] = []
    sites: list[tuple[int, str]] = []
    """A tile's index, with the terms that meet on it or on one of its channels."""
    names: list[tuple[str, str, str]] = []
    """Each name's type and written form, and its keys."""

    def to_bytes(self) -> bytes:
        return self.model_dump_json(exclude_defaults=True).encode()


def panel_card(paper: Paper, figure: Figure, item: Contents, *, pictured: bool) -> Card:
    panel = item.panel
    hit = Hit(
        id=panel.id,
        paper_id=paper.id,
        figure_id=figure.id,
        panel_id=panel.id,
        label=figure.label,
        panel_label=panel.label,
        box=panel.box,
        image_url=f"/v1/panels/{panel.id}/image" if pictured else None,
        scope=item.scope,
        proteins=list(_proteins(item)),
        cells=list(dict.fromkeys(name.label for name in item.named["cell"])),
        reference=paper.reference,
    )
    tiles = [
        HitTile(
            index=index,
            box=tile.box,
            type=tile.type,
            confidence=tile.confidence,
            microns_per_pixel=tile.microns_per_pixel,
            channels=[channel.model_copy(update={"embedding": b""}) for channel in tile.channels],
            axes=tile.axes,
        )
        for index, tile in enumerate(panel.tiles)
    ]
    names = [(kind, name.written, " ".join(sorted(name.keys))) for kind, named in item.named.items() for name in named]
    sites = [
        (index, " ".join(sorted(term for term in site if not term.startswith("go:"))))
        for index, (own, channels) in enumerate(zip(item.tile_sites, item.channel_sites, strict=True))
        for site in (own, *channels)
    ]
    return Card(hit=hit, lines=item.lines, mentions=item.mentions, tiles=tiles, sites=sites, names=names)


def _proteins(item: Contents) -> Iterator[HitProtein]:
    """Each once, under the name and the evidence that it is best known by here."""
    seen = set()
    for name, evidence in sorted(item.named["protein"].items(), key=lambda pair: EVIDENCE.index(pair[1])):
        if name.label not in seen:
            seen.add(name.label)
            image_only = normalise(name.label) not in item.captioned
            yield HitProtein(name=name.written, ids=list(name.ids), evidence=evidence, image_only=image_only)


def table_card(paper: Paper, table: Table) -> Card:
    hit = Hit(
        id=table.id,
        paper_id=paper.id,
        table_id=table.id,
        label=table.label,
        scope=Snippet(text=table.caption),
        reference=paper.reference,
    )
    return Card(hit=hit, lines=[*(" | ".join(row.cells) for row in table.rows), table.footer])
