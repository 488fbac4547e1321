"""Searches, suggestions, similar pictures, topics and exports."""

from itertools import islice
from typing import Annotated, Literal

from fastapi import APIRouter, Query
from fastapi.responses import StreamingResponse

from slif.records.search import CountResult, Group, SearchRequest, SearchResult, Sort, SuggestResult
from slif.records.topics import TopicsResult
from slif.search import export
from slif_services.gateway.context import Analysing, Reading
from slif_services.gateway.questions import (
    CountQuestion,
    SearchQuestion,
    SimilarQuestion,
    SuggestQuestion,
    TopicsQuestion,
)
from slif_services.gateway.uploads import PostedFigure

LINES_A_CHUNK = 200
FORMATS = {"csv": (export.csv_lines, "text/csv"), "jsonl": (export.json_lines, "application/jsonl")}

router = APIRouter(prefix="/v1", tags=["search"])


@router.get("/search")
def search(library: Reading, question: Annotated[SearchQuestion, Query()]) -> SearchResult:
    """Find panels, figures, papers or tables."""
    return library.search(question)


@router.get("/suggest")
def suggest(library: Reading, question: Annotated[SuggestQuestion, Query()]) -> SuggestResult:
    """Complete the last word of a query, within the results of the rest."""
    return library.suggest(question)


@router.get("/count")
def count(library: Reading, question: Annotated[CountQuestion, Query()]) -> CountResult:
    """Count a query's papers by the values of one field."""
    return library.count(question)


@router.get("/similar")
def similar(library: Reading, question: Annotated[SimilarQuestion, Query()]) -> SearchResult:
    """Find more like the marked panels or figures, among the results of `q`."""
    return library.similar(question)


@router.post("/similar")
def similar_to_image(
    library: Reading, analyst: Analysing, posted: PostedFigure, question: Annotated[SimilarQuestion, Query()]
) -> SearchResult:
    """Find more like an image, which is not stored. For the next page, post it again with `cursor`."""
    return library.similar(question, analyst.example(posted))


@router.get("/topics")
def topics(library: Reading, question: Annotated[TopicsQuestion, Query()]) -> TopicsResult:
    """List the topics of a query's results, or of some panels or figures."""
    return library.topics(question)


@router.post("/topics")
def topics_of_image(
    library: Reading, analyst: Analysing, posted: PostedFigure, question: Annotated[TopicsQuestion, Query()]
) -> TopicsResult:
    """Suggest topics, words and proteins for an image, which is not stored."""
    return library.topics(question, analyst.example(posted))


@router.get(
    "/export",
    response_class=StreamingResponse,
    responses={200: {"content": {media_type: {} for _, media_type in FORMATS.values()}}},
)
def export_hits(
    library: Reading,
    q: str = "",
    within: str = "",
    group: Group = "panels",
    sort: Sort = "newest",
    format: Literal["csv", "jsonl"] = "csv",
) -> StreamingResponse:
    """Stream all results of a query."""
    request = SearchRequest(caller=library.caller, q=q, within=within, group=group, sort=sort)
    as_lines, media_type = FORMATS[format]
    lines = as_lines(export.pages(library.run_search, request))
    chunks = iter(lambda: "".join(islice(lines, LINES_A_CHUNK)), "")
    headers = {"Content-Disposition": f'attachment; filename="slif-{group}.{format}"'}
    return StreamingResponse(chunks, media_type=media_type, headers=headers)
