"""A protein's page, the matrix of GO terms and locations, and the panels behind its cells."""

import math
from typing import Annotated, get_args
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Request
from fastapi.responses import HTMLResponse

from slif.locations.atlas import atlas_of
from slif.records.fluorescence import Pattern
from slif.records.locations import AssertionsQuestion, DisagreementsQuestion, MatrixQuestion, MatrixRow
from slif.search.language import condition
from slif_services.gateway.context import Reader, Reading, Services
from slif_services.gateway.questions import SearchQuestion, TopicsQuestion
from slif_services.gateway.web.rendering import page

SHADES = 5
PANELS_SHOWN = 8
TOPICS_SHOWN = 4
DISAGREEMENTS_SHOWN = 20

router = APIRouter()


class Evidence(AssertionsQuestion, defer_build=False):
    def url(self, path: str = "/locations/panels", **changes: object) -> str:
        return f"{path}?{urlencode(self.model_dump(exclude_defaults=True) | changes)}"


@router.get("/locations")
def matrix(request: Request, backend: Services, _: Reader) -> HTMLResponse:
    atlas = atlas_of(backend.store)
    found = atlas.matrix(MatrixQuestion())
    return page(
        request,
        "locations",
        locations=found.locations,
        patterns=get_args(Pattern),
        rows=[(row.term, zip(row.cells, _shades(row), strict=True)) for row in found.rows],
        disagreements=atlas.disagreements(DisagreementsQuestion(limit=DISAGREEMENTS_SHOWN)),
    )


@router.get("/locations/panels")
def evidence(
    request: Request, backend: Services, library: Reading, question: Annotated[Evidence, Query()]
) -> HTMLResponse:
    found = atlas_of(backend.store).assertions(question)
    withheld = {one.paper_id for one in found.assertions if library.licences.lists(one.reference)}
    return page(request, "evidence", question=question, found=found, withheld=withheld)


@router.get("/proteins/{name:path}")
def protein(request: Request, backend: Services, library: Reading, name: str) -> HTMLResponse:
    report, query = atlas_of(backend.store).protein(name), condition("protein", name)
    return page(
        request,
        "protein",
        name=name,
        report=report,
        query=query,
        patterns=get_args(Pattern),
        result=library.search(SearchQuestion(q=query, limit=PANELS_SHOWN)),
        topics=library.topics(TopicsQuestion(q=query, limit=TOPICS_SHOWN, panels=0)).topics,
    )


def _shades(row: MatrixRow) -> list[int]:
    """Relative to the row, since some components have many more proteins than others."""
    most = max((cell.panels for cell in row.cells), default=0)
    return [math.ceil(SHADES * cell.panels / max(1, most)) for cell in row.cells]
