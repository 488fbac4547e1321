"""A made-up collection from real captions.

Scopes come from the product's own splitter, and names from a quick dictionary look-up. Tiles, channels, axes and
looks are drawn at random to suit each scope's words.
"""

import gzip
import json
import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from pathlib import Path
from random import Random
from typing import Any, get_args

import numpy as np
from pydantic import TypeAdapter

from slif.captions.scopes import find_scopes
from slif.identity import panel_ids
from slif.lexicon.lexicon import Lexicon
from slif.records.access import OPERATOR
from slif.records.axes import Axes, Axis, AxisContent, Plot
from slif.records.base import Box
from slif.records.captions import Entity, EntityType
from slif.records.classify import TileType
from slif.records.figure import Figure, Panel, Tile
from slif.records.fluorescence import PATTERN_OF, Channel
from slif.records.layout import TileText
from slif.records.ocr import Text
from slif.records.paper import Mention, Paper, Reference
from slif.search.bags import LOOK_SIZE
from slif.store.papers import StoredPaper

PAPER = TypeAdapter(StoredPaper)
COPY = "@copy@"
TYPES: tuple[TileType, ...] = get_args(TileType)
CLUES: dict[TileType, str] = {
    "gel": r"blot|\bgel\b|precipitat|RT-PCR",
    "fluorescence": r"fluoresc|confocal|DAPI|\(green\)|immunostain",
    "electron_microscopy": r"electron micro|\b[ST]EM image",
    "light_microscopy": r"histo|staining|micrograph",
    "radiology": r"\bMRI?\b|\bCT\b|radiograph",
    "structure": r"crystal|alignment|residues",
    "illustration": r"schem|model|diagram|pathway|tree",
    "photograph": r"photo|view of",
}
AXIS_TITLES: dict[AxisContent, tuple[str, ...]] = {
    "time": ("Time (min)", "Days after treatment", "Time (h)"),
    "ratio": ("Survival (%)", "Relative expression", "Fold change"),
    "amount": ("Cell number", "Tumor volume", "Intensity"),
    "concentration": ("Dose (µM)",),
    "category": ("",),
}
NAME_LIKE = re.compile(
    r"\b(?:[A-Za-z]+-?\d\w*|[A-Z]\w*[A-Z]\w+|[a-z]{3,}in|\w+(?:cyte|blast|phage)s|mice|human|rats?)\b"
)
COMMON_WORDS = ("protein", "domain", "brain", "strain", "chain", "within", "stain", "DNA", "RNA", "PCR", "SEM", "DAPI")

lexicon = Lexicon()


def base_papers(captions: Path) -> Iterator[bytes]:
    """Each article once, as JSON whose ids hold `COPY`."""
    with gzip.open(captions, "rt", encoding="utf-8") as lines:
        for number, (_, rows) in enumerate(groupby(map(json.loads, lines), key=lambda row: row["article"])):
            yield PAPER.dump_json(_paper(f"p{number}c{COPY}", list(rows), Random(number)))


class BasePapers:
    """Stands in for the store's papers while topics are fitted."""

    def __init__(self, papers: list[bytes]) -> None:
        self.by_id = {f"p{number}c{COPY}": paper for number, paper in enumerate(papers)}

    def for_indexing(self, paper_ids: Iterable[str]) -> dict[str, StoredPaper]:
        return {paper_id: PAPER.validate_json(self.by_id[paper_id]) for paper_id in paper_ids}


def _paper(paper_id: str, rows: list[dict[str, Any]], random: Random) -> StoredPaper:
    first = rows[0]
    licence = re.search(r"licenses/([a-z-]+)", first["licence"] or "")
    reference = Reference(
        title=first["title"] or "",
        authors=[f"Author {random.randrange(5000)}" for _ in range(6)],
        journal=first["journal"],
        year=int(first["year"]) if (first["year"] or "").isdecimal() else None,
        license=f"CC {licence[1].upper()}" if licence else None,
    )
    body = " ".join(row["caption"] for row in rows)
    figures = [_figure(f"{paper_id}-f{number}", row, random) for number, row in enumerate(rows)]
    paper = Paper(id=paper_id, reference=reference, body=body, owner=OPERATOR, public=True)
    return StoredPaper(paper, figures, [], {figure.id: figure.id for figure in figures})


@cache
def _link(name: str) -> tuple[EntityType, list[str]] | None:
    kinds: tuple[EntityType, ...] = ("organism", "cell", "protein") if name.islower() else ("protein", "cell")
    found = ((kind, lexicon.ids(kind, name)[:1]) for kind in kinds if len(name) > 2 and name not in COMMON_WORDS)
    return next((pair for pair in found if pair[1]), None)


def _entities(text: str) -> list[Entity]:
    linked = ((match, _link(match[0])) for match in NAME_LIKE.finditer(text))
    return [Entity(start=m.start(), end=m.end(), text=m[0], type=link[0], ids=link[1]) for m, link in linked if link]


def _figure(figure_id: str, row: dict[str, Any], random: Random) -> Figure:
    caption = row["caption"]
    figure = Figure(id=figure_id, label=row["label"], caption=caption, width=1000, height=800)
    figure.scopes, figure.entities = find_scopes(caption, []), _entities(caption)
    figure.mentions = [Mention(text=caption.partition(". ")[0])]
    labels: list[str | None] = [scope.label for scope in figure.scopes] or [None]
    for label, panel_id in zip(labels, panel_ids(figure_id, labels), strict=True):
        panel = Panel(id=panel_id, label=label, box=Box(0, 0, 500, 400))
        figure.panels.append(panel)
        scope = figure.scope_of(panel)
        spans = scope.own or scope.spans
        text = figure.text_of(spans)
        kind: TileType = next((name for name, clue in CLUES.items() if re.search(clue, text, re.IGNORECASE)), "chart")
        proteins = [entity for entity in figure.entities_in(spans) if entity.type == "protein"]
        count = random.randint(1, 6 if kind == "fluorescence" else 2)
        panel.tiles = [_tile(figure, kind, text.split(), proteins, random) for _ in range(count)]
    return figure


def _tile(figure: Figure, kind: TileType, words: list[str], proteins: list[Entity], random: Random) -> Tile:
    centre = np.random.default_rng(TYPES.index(kind)).normal(size=LOOK_SIZE)
    look = (centre + np.random.default_rng(random.getrandbits(32)).normal(size=LOOK_SIZE)) * 20
    side = random.randint(80, 700)
    tile = Tile(box=Box(0, 0, side, side), type=kind, confidence=random.uniform(0.6, 1))
    tile.embedding = look.clip(-127, 127).astype(np.int8).tobytes()
    shown = random.sample(proteins, min(len(proteins), 2))
    for text in [entity.text for entity in shown] + random.sample(words, min(len(words), 4)):
        tile.texts.append(TileText(index=len(figure.texts), role="band" if kind == "gel" else "inside"))
        figure.texts.append(Text(box=tile.box, text=text, entities=_entities(text)))
    if kind == "fluorescence":
        tile.microns_per_pixel = round(10 ** random.uniform(-1.5, 0.7), 3)
        tile.channels = [Channel(colour="blue", pattern="nuclear", stain="DAPI")]
        for entity in shown:
            structure, pattern = random.choice(list(PATTERN_OF.items()))
            named = {"protein": entity.text, "protein_ids": entity.ids}
            tile.channels.append(Channel(colour="green", pattern=pattern, structure=structure, **named))
    if kind == "chart":
        x, y = (Axis(title=random.choice(titles), content=c) for c, titles in random.sample([*AXIS_TITLES.items()], 2))
        tile.axes, tile.plot = Axes(x=x, y=y), Plot(area=tile.box, kind=random.choice(("bar", "line", "scatter")))
    return tile
