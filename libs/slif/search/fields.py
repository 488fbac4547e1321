"""The fields of the query language, and the values that they take."""

import math
import re
from typing import NamedTuple, get_args

from slif.records.axes import ChartKind
from slif.records.classify import Tag, TileType
from slif.records.fluorescence import Pattern, Structure


class Field(NamedTuple):
    help: str
    values: tuple[str, ...] = ()
    """All that it takes, if it takes few."""
    numeric: bool = False


FIELDS = {
    "caption": Field("Words in the panel's part of the caption, shared text included"),
    "text": Field("Words inside the image, or in a table's cells"),
    "mention": Field("Words in a sentence of the paper that cites the panel"),
    "fulltext": Field("Words anywhere in the paper"),
    "protein": Field("A protein or gene, by any of its names or its UniProt accession"),
    "shown": Field("A protein that is a channel or a band's label, not only mentioned"),
    "cell": Field("A cell line or cell type"),
    "organism": Field("An organism that the caption names"),
    "type": Field("What kind of picture a tile is", get_args(TileType)),
    "kind": Field("What kind of plot a chart is", get_args(ChartKind)),
    "tag": Field("What a figure is about", get_args(Tag)),
    "location": Field(
        "Where a channel is seen in the cell, counterstains aside", get_args(Pattern) + get_args(Structure)
    ),
    "go": Field("Where the Gene Ontology places a protein: a cellular component or any part of it"),
    "x": Field("The horizontal axis: words of its title, or its content, such as time"),
    "y": Field("A vertical axis: words of its title, or its content, such as ratio"),
    "resolution": Field("Micrometres a pixel, as <0.2 or 0.1..0.5", numeric=True),
    "pixels": Field("The shorter side of a tile in pixels, as >500", numeric=True),
    "topic": Field("A topic's id"),
    "title": Field("Words in the paper's title"),
    "author": Field("An author's name"),
    "journal": Field("The journal's name, or words of it"),
    "year": Field("The year of publication, as 2020, >2015 or 2010..2020", numeric=True),
    "license": Field('The licence, as "CC BY"'),
    "paper": Field("A paper's id, PMCID, DOI or PMID"),
    "figure": Field("A figure's id"),
}


class Range(NamedTuple):
    """Both ends are included."""

    low: float
    high: float

    def holds(self, value: float | None) -> bool:
        return value is not None and self.low <= value <= self.high


_NUMBER = r"(\d{1,9}(?:\.\d{1,12})?(?:e-?\d{1,2})?|\.\d{1,12})"
_END = rf"(?:{_NUMBER}|\*)"
_COMPARISON = re.compile(rf"(<=?|>=?|≤|≥|=?) *{_NUMBER}")
_BETWEEN = re.compile(rf"\[? *{_END}? *(?:\.\.|to|-(?<=\d-)|–) *{_END}? *\]?", re.IGNORECASE)


def range_of(text: str) -> Range | None:
    """Reads 5, <5, >=5, 1..5, 1-5, 1.. and [1 TO 5]."""
    if found := _COMPARISON.fullmatch(text):
        sign, number = found[1], float(found[2])
        low = math.nextafter(number, math.inf) if sign == ">" else number
        high = math.nextafter(number, -math.inf) if sign == "<" else number
        return Range(0 if sign.startswith(("<", "≤")) else low, math.inf if sign.startswith((">", "≥")) else high)
    if found := _BETWEEN.fullmatch(text):
        return Range(*sorted((float(found[1] or 0), float(found[2] or math.inf))))
    return None


RESOLUTION_BANDS = {"0..0.1": 0.1, "0.1..0.3": 0.3, "0.3..1": 1, "1..10": 10, ">10": math.inf}


def resolution_band(microns_per_pixel: float) -> str:
    return next(band for band, end in RESOLUTION_BANDS.items() if microns_per_pixel <= end)


def choice_of(text: str) -> str:
    """How "Light microscopy" is written among a field's `values`."""
    return re.sub(r"[\s-]+", "_", text.strip().lower())
