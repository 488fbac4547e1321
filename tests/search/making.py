"""Made-up records, written in a few words each."""

import re

import numpy as np

from slif.images import FigureImage
from slif.lexicon.lexicon import Lexicon
from slif.records.access import Caller
from slif.records.axes import Axes, Axis, Plot
from slif.records.base import Box, Span
from slif.records.captions import Entity, Scope
from slif.records.figure import Figure, Panel, Tile
from slif.records.fluorescence import PATTERN_OF, Channel
from slif.records.layout import TileText
from slif.records.ocr import Text
from slif.records.search import SearchRequest

BOX = Box(0, 0, 300, 200)
KNOWN = {
    "protein": r"LAMP1|LC3|p53|Trp53|TP53|AKT|GAPDH|β-actin|actin|α-tubulin|GFP|fibrillarin|Rab7|histone H3",
    "cell": r"HeLa|neurons",
    "organism": r"mice",
}
lexicon = Lexicon()


def entities(text):
    return [
        Entity(start=m.start(), end=m.end(), text=m[0], type=kind, ids=lexicon.ids(kind, m[0])[:1])
        for kind, names in KNOWN.items()
        for m in re.finditer(rf"\b(?:{names})\b", text)
    ]


def look(seed, noise=0):
    """Tiles with one seed look alike."""
    vector = np.random.default_rng(seed).normal(size=32)
    vector += 0.3 * np.random.default_rng(1000 + noise).normal(size=32) * bool(noise)
    return (vector * 25).astype(np.int8).tobytes()


def tile(kind, *lines, role="inside", **fields):
    """Gives the tile with its lines, for `figure` to join."""
    return Tile(**{"box": BOX, "type": kind, "confidence": 0.9} | fields), [(line, role) for line in lines]


def gel(*bands, **fields):
    return tile("gel", *bands, role="band", **fields)


def micrograph(microns=None, **structures):
    channels = [Channel(colour="blue", pattern="nuclear", structure="nucleus", stain="DAPI")]
    for name, structure in structures.items():
        named = {"protein": name, "protein_ids": lexicon.ids("protein", name)[:1]}
        channels.append(Channel(colour="green", pattern=PATTERN_OF[structure], structure=structure, **named))
    return tile("fluorescence", channels=channels, microns_per_pixel=microns)


def chart(x, y, kind="line"):
    """Each axis is a title and a content."""
    axes = Axes(x=Axis(title=x[0], content=x[1]), y=Axis(title=y[0], content=y[1]))
    return tile("chart", x[0], y[0], axes=axes, plot=Plot(area=BOX, kind=kind))


def figure(figure_id, shared, *panels, **fields):
    """Each panel is its own text, then its tiles. Without any, the figure is one panel."""
    made = Figure(**{"id": figure_id, "label": "Figure 1", "caption": shared, "width": 900, "height": 600} | fields)
    for letter, (text, *tiles) in zip("ABCDEFGH", panels, strict=False):
        start = len(made.caption) + 1
        made.caption += f" ({letter}) {text}"
        own = Span(start, len(made.caption))
        made.scopes.append(Scope(label=letter, spans=[Span(0, len(shared)), own], own=[own]))
        made.panels.append(Panel(label=letter, box=BOX, tiles=[_joined(made, *parts) for parts in tiles]))
    made.panels = made.panels or [Panel(box=BOX)]
    made.entities = entities(made.caption)
    return made


def _joined(made, made_tile, lines):
    for line, role in lines:
        made_tile.texts.append(TileText(index=len(made.texts), role=role))
        made.texts.append(Text(box=BOX, text=line, entities=entities(line)))
    return made_tile


def image(name):
    """The index never decodes one."""
    return FigureImage.from_bytes(name.encode())


def search(engine, q="", owner=None, **options):
    return engine.search(SearchRequest(caller=Caller(owner=owner), q=q, **options))


def ids(engine, q="", **options):
    return [hit.id for hit in search(engine, q, **{"limit": 1000} | options).hits]
