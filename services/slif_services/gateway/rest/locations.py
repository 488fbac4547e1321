"""Where the public papers see each protein."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query
from fastapi.responses import StreamingResponse

from slif.locations import tables
from slif.locations.atlas import atlas_of
from slif.records.base import Record
from slif.records.locations import (
    Assertions,
    AssertionsQuestion,
    Disagreements,
    DisagreementsQuestion,
    LocationMatrix,
    MatrixQuestion,
    ProteinReport,
)
from slif_services.gateway.context import Reader, Services

OR_CSV: dict[int | str, dict[str, Any]] = {200: {"content": {"text/csv": {}}}}

router = APIRouter(prefix="/v1/locations", tags=["locations"], responses=OR_CSV)


class Formatted(Record):
    format: Literal["json", "csv"] = "json"
    """A CSV file has all results, whatever `limit` and `offset` are."""


class AssertionsQuery(AssertionsQuestion, Formatted, defer_build=False):
    pass


class MatrixQuery(MatrixQuestion, Formatted, defer_build=False):
    pass


class DisagreementsQuery(DisagreementsQuestion, Formatted, defer_build=False):
    pass


class ProteinQuery(Formatted, defer_build=False):
    name: str
    """Any of the protein's names, or its accession."""


@router.get("/assertions", response_model=Assertions)
def location_assertions(
    backend: Services, _: Reader, query: Annotated[AssertionsQuery, Query()]
) -> Assertions | StreamingResponse:
    """List which protein shows which pattern in which cells, each with its evidence, the surest first."""
    atlas = atlas_of(backend.store)
    if query.format == "csv":
        return _csv("assertions", tables.assertion_rows(tables.all_assertions(atlas, query)))
    return atlas.assertions(query)


@router.get("/protein", response_model=ProteinReport)
def protein_locations(
    backend: Services, _: Reader, query: Annotated[ProteinQuery, Query()]
) -> ProteinReport | StreamingResponse:
    """The patterns seen for a protein and the panels that show them, beside what the Gene Ontology says."""
    atlas = atlas_of(backend.store)
    report = atlas.protein(query.name)
    if query.format == "csv":
        question = AssertionsQuestion(protein=query.name)
        return _csv("protein", tables.assertion_rows(tables.all_assertions(atlas, question)))
    return report


@router.get("/matrix", response_model=LocationMatrix)
def location_matrix(
    backend: Services, _: Reader, query: Annotated[MatrixQuery, Query()]
) -> LocationMatrix | StreamingResponse:
    """For the proteins that the Gene Ontology places in each component, what the images show."""
    matrix = atlas_of(backend.store).matrix(query)
    return _csv("matrix", tables.matrix_rows(matrix)) if query.format == "csv" else matrix


@router.get("/disagreements", response_model=Disagreements)
def location_disagreements(
    backend: Services, _: Reader, query: Annotated[DisagreementsQuery, Query()]
) -> Disagreements | StreamingResponse:
    """List the proteins whose papers disagree with each other or with the Gene Ontology."""
    atlas = atlas_of(backend.store)
    if query.format == "csv":
        return _csv("disagreements", tables.protein_rows(tables.all_disagreements(atlas, query)))
    return atlas.disagreements(query)


def _csv(name: str, rows: tables.Rows) -> StreamingResponse:
    headers = {"Content-Disposition": f'attachment; filename="slif-{name}.csv"'}
    return StreamingResponse(tables.as_csv(rows), media_type="text/csv", headers=headers)
