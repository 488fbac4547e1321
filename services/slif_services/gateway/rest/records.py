"""Papers, figures, panels and tables by id, with their images."""

import re
from decimal import Decimal
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from slif.errors import InputError
from slif.records.captions import Colour
from slif.search.export import csv_line
from slif_services.gateway.context import Reading, Visit
from slif_services.gateway.pictures import Picture
from slif_services.gateway.views import FigureView, PanelInFigure, PaperView, TableView

Side = Annotated[
    int | None, Query(ge=16, le=4000, description="A JPEG no longer than this many pixels, in place of the full PNG.")
]
TileIndex = Annotated[int | None, Query(ge=0, description="Only this tile of the panel, counted from 0.")]
Alone = Annotated[Colour | None, Query(description="Only this channel of the tile, in grey.")]
IMAGE: dict[int | str, dict[str, Any]] = {
    200: {"content": {"image/png": {}, "image/jpeg": {}}},
    304: {"description": "It has not changed."},
}
IMAGE_CACHING = {"Cache-Control": "private, max-age=600", "Vary": "Authorization, Cookie"}

router = APIRouter(prefix="/v1", tags=["records"])


@router.get("/papers/{id:path}")
def paper(library: Reading, id: str) -> PaperView:
    """A paper with its figures and tables, by its id, PMCID, DOI or PMID."""
    return library.paper(id)


@router.get("/figures/{id}")
def figure(library: Reading, id: str) -> FigureView:
    return library.figure(id)


@router.get("/panels/{id}")
def panel(library: Reading, id: str) -> PanelInFigure:
    return library.panel(id)


@router.get("/tables/{id}")
def table(library: Reading, id: str) -> TableView:
    return library.table(id)


@router.get("/tables/{id}/csv", response_class=Response, responses={200: {"content": {"text/csv": {}}}})
def table_csv(library: Reading, id: str) -> Response:
    """A table's cells. A spreadsheet opens them as text or numbers, never as formulas."""
    found = library.table(id)
    text = "\ufeff" + "".join(csv_line(map(_cell, row.cells)) for row in found.rows)
    return Response(text, media_type="text/csv", headers={"Content-Disposition": f'attachment; filename="{id}.csv"'})


@router.get("/figures/{id}/image", response_class=Response, responses=IMAGE)
def figure_image(request: Request, library: Reading, id: str, size: Side = None) -> Response:
    return _image(request, library.figure_picture(id, size))


@router.get("/panels/{id}/image", response_class=Response, responses=IMAGE)
def panel_image(
    request: Request, library: Reading, id: str, tile: TileIndex = None, channel: Alone = None, size: Side = None
) -> Response:
    if tile is not None:
        return _image(request, library.tile_picture(id, tile, channel, size))
    if channel:
        raise InputError("say which tile's channel is meant")
    return _image(request, library.panel_picture(id, size))


def _cell(text: str) -> str | Decimal:
    """As text, a negative number would be quoted like a formula."""
    return Decimal(text) if re.fullmatch(r"-(0|[1-9][0-9]*)(\.[0-9]{1,6})?", text) else text


def _image(request: Request, picture: Picture) -> Response:
    headers = IMAGE_CACHING | {"ETag": picture.etag}
    if picture.etag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    return Response(Visit.of(request).gateway.pictures.draw(picture), media_type=picture.media_type, headers=headers)
