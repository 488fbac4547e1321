"""Made-up records with known contents, so that these tests do not depend on how good the analysers are."""

import hashlib

import numpy as np

from slif.decoding import encode_png
from slif.images import FigureImage
from slif.records.axes import Axes, Axis
from slif.records.base import Box, Span
from slif.records.captions import Entity, Scope
from slif.records.figure import Figure, Panel, Tile
from slif.records.fluorescence import Channel, ScaleBar
from slif.records.paper import Row, Table
from slif.search.refitting import fit_topics
from tests.support import put_paper

PROTEINS = {
    "LAMP1": "UniProt:P11279",
    "ACAT-1": "UniProt:P24752",
    "actin": "FamPlex:Actin",
    "RELA": "UniProt:Q04206",
    "Zanzibarin": "UniProt:P04637",
}
MARKUP = "<script>alert(1)</script>"
SECRETS = ("zanzibar", "hidden1")
"""One of these is in every text and id of the private paper."""


def look(name):
    return hashlib.shake_128(name.encode()).digest(128)


def image(seed):
    pixels = np.full((300, 900, 3), 255, np.uint8)
    pixels[20:280, 20:280] = (0, 200, 0)
    pixels[100:200, 100:200] = (0, 0, 200)
    pixels[20:280, 320:580] = 128
    pixels[0, 0] = seed
    return FigureImage.from_bytes(encode_png(pixels))


def figure(paper_id, protein, title, pattern="punctate", microns=0.5, number=1):
    """A micrograph of the protein beside DAPI, a blot of actin, and a time course."""
    parts = [title, f"(A) Confocal image of {protein} in HeLa cells.", "(B) Blot of actin.", "(C) Uptake over time."]
    caption = " ".join(parts)
    shared, *own = (Span(caption.index(part), caption.index(part) + len(part)) for part in parts)
    names = [(protein, "protein", PROTEINS[protein]), ("HeLa", "cell", "Cellosaurus:CVCL_0030")]
    entities = [
        Entity(start=(start := caption.rindex(text, 0, end)), end=start + len(text), text=text, type=kind, ids=[link])
        for (text, kind, link), end in zip(
            [*names, ("actin", "protein", PROTEINS["actin"])], [own[0].end, own[0].end, own[1].end], strict=True
        )
    ]
    channels = [
        Channel(colour="green", pattern=pattern, confidence=0.8, protein=protein, protein_ids=[PROTEINS[protein]]),
        Channel(colour="blue", pattern="nuclear", confidence=0.9, stain="DAPI"),
    ]
    for channel in channels:
        channel.embedding = look(channel.pattern)
    axes = Axes(x=Axis(title="Time (min)", content="time", ticks=["0", "60"]), y=Axis(title="Uptake (%)"))
    bar = ScaleBar(box=Box(230, 260, 270, 264), microns=40 * microns)
    tiles = [
        Tile(
            box=Box(20, 20, 280, 280), type="fluorescence", channels=channels, microns_per_pixel=microns, scale_bar=bar
        ),
        Tile(box=Box(320, 20, 580, 280), type="gel"),
        Tile(box=Box(620, 20, 880, 280), type="chart", axes=axes),
    ]
    for tile in tiles:
        tile.confidence, tile.embedding = 0.9, look(tile.type)[:112] + look(f"{paper_id}{number}")[:16]
    return Figure(
        id=f"{paper_id}-figure-{number}",
        label=f"Figure {number}",
        caption=caption,
        width=900,
        height=300,
        entities=entities,
        scopes=[Scope(label=letter, spans=[shared, span], own=[span]) for letter, span in zip("ABC", own, strict=True)],
        panels=[
            Panel(label=letter, box=Box(300 * index, 0, 300 * index + 300, 300), tiles=[tile])
            for index, (letter, tile) in enumerate(zip("ABC", tiles, strict=True))
        ],
    )


def table(paper_id, *cells):
    rows = [Row(cells=["Protein", "Change"], header=True), Row(cells=list(cells))]
    return Table(id=f"{paper_id}-table-1", label="Table 1", caption="Changes after starvation.", rows=rows)


def fill(store):
    """Four public papers of six figures in all, and one that is private to lab-a."""
    seeds = iter(range(100))

    def put(paper_id, figures, **more):
        put_paper(store, paper_id, figures, images=[image(next(seeds)) for _ in figures], **more)

    journal = {"authors": ["Ada Example"], "journal": "Made-up Cells", "year": 2021}
    lysosomes = [figure("lyso", "LAMP1", "Lysosomes move.", number=number) for number in (1, 2)]
    tables = [table("lyso", "=HYPERLINK(1)", "-0.50", "α, β")]
    put("lyso", lysosomes, tables=tables, title="Lysosomes", doi="10.1/lyso", license="CC BY", **journal)
    lipids = [figure("acat", "ACAT-1", "Lipid droplets."), figure("acat", "actin", "Fibres.", "cytoplasmic", 0.05, 2)]
    put("acat", lipids, title="Lipid droplets", license="CC BY-NC", **journal)
    put("rela", [figure("rela", "RELA", "Nuclear translocation.", "nuclear")], title="Stress", retracted=True)
    odd = [figure("odd", "LAMP1", f"Control\x02 characters and {MARKUP}.")]
    put("odd", odd, title=MARKUP, authors=[MARKUP], license="CC0", license_url="javascript:alert(1)")
    private = [figure("hidden1", "Zanzibarin", "Zanzibar lysosomes move.")]
    tables = [table("hidden1", "Zanzibarin", "1")]
    put("hidden1", private, tables=tables, owner="lab-a", title="Zanzibar", journal="Zanzibar Letters", year=1999)
    fit_topics(store, topics=3)
