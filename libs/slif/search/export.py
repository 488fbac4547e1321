"""All results of a query, page after page, as CSV or JSON Lines."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from slif.records.search import MAX_LIMIT, Hit, SearchRequest, SearchResult, SimilarRequest

Request = TypeVar("Request", SearchRequest, SimilarRequest)

# A spreadsheet runs a cell that begins with one of these.
FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r")


def pages(ask: Callable[[Request], SearchResult], request: Request) -> Iterator[Hit]:
    """Asks for the first page at once, so that a bad query fails before a response has begun."""
    request = request.model_copy(update={"limit": MAX_LIMIT, "facets": False})

    def hits_from(page: SearchResult) -> Iterator[Hit]:
        yield from page.hits
        while page.cursor:
            page = ask(request.model_copy(update={"cursor": page.cursor}))
            yield from page.hits

    return hits_from(ask(request))


def json_lines(hits: Iterable[Hit]) -> Iterator[str]:
    return (hit.model_dump_json() + "\n" for hit in hits)


def _channels(hit: Hit) -> str:
    described = (
        (channel.colour, channel.protein or channel.stain, channel.pattern, channel.structure)
        for channel in (hit.tile.channels if hit.tile else [])
    )
    return "; ".join(" ".join(filter(None, words)) for words in described)


def _axis_title(hit: Hit, name: str) -> str | None:
    axis = getattr(hit.tile.axes, name) if hit.tile and hit.tile.axes else None
    return axis.title if axis else None


COLUMNS: dict[str, Callable[[Hit], object]] = {
    "id": lambda hit: hit.id,
    "paper_id": lambda hit: hit.paper_id,
    "label": lambda hit: hit.label,
    "panel": lambda hit: hit.panel_label,
    "type": lambda hit: hit.tile and hit.tile.type,
    "proteins": lambda hit: "; ".join(protein.name for protein in hit.proteins),
    "shown": lambda hit: "; ".join(protein.name for protein in hit.proteins if protein.evidence == "shown"),
    "cells": lambda hit: "; ".join(hit.cells),
    "channels": _channels,
    "microns_per_pixel": lambda hit: hit.tile and hit.tile.microns_per_pixel,
    "x": lambda hit: _axis_title(hit, "x"),
    "y": lambda hit: _axis_title(hit, "y"),
    "caption": lambda hit: hit.scope.text,
    "title": lambda hit: hit.reference.title,
    "journal": lambda hit: hit.reference.journal,
    "year": lambda hit: hit.reference.year,
    "doi": lambda hit: hit.reference.doi,
    "pmcid": lambda hit: hit.reference.pmcid,
    "license": lambda hit: hit.reference.license,
    "retracted": lambda hit: hit.reference.retracted,
    "image_url": lambda hit: hit.image_url,
}


def csv_lines(hits: Iterable[Hit]) -> Iterator[str]:
    """Begins with a byte order mark, without which Excel garbles Greek letters."""
    yield "\ufeff" + csv_line(COLUMNS)
    for hit in hits:
        yield csv_line(column(hit) for column in COLUMNS.values())


def csv_line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(
        f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_SIGNS) else cell for cell in cells
    )
    return line.getvalue()
