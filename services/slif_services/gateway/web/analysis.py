"""Drop in a figure or a paper; follow the papers that were sent to be stored."""

import json
from collections.abc import Iterator

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, StreamingResponse

from slif.errors import SlifError
from slif.pipeline import FigureTask
from slif.records.figure import Figure
from slif.search.examples import example_of
from slif_services.gateway.analyst import Analyst
from slif_services.gateway.context import Analysing, Reading, Services, Submitter
from slif_services.gateway.library import Library
from slif_services.gateway.questions import SimilarQuestion, TopicsQuestion
from slif_services.gateway.refusals import refusal_for
from slif_services.gateway.uploads import PostedFile
from slif_services.gateway.web.rendering import TEMPLATES, page

PREVIEW_SIDE = 2000
SIMILAR_SHOWN = 6

router = APIRouter()


@router.get("/analyze")
def form(request: Request, _: Submitter) -> HTMLResponse:
    return page(request, "analyze")


@router.post("/analyze")
def analyze(library: Reading, analyst: Analysing, posted: PostedFile) -> StreamingResponse:
    """JSON lines for the page's script: the number of figures, then each figure's HTML as it is done."""
    tasks = analyst.read(posted)

    def events() -> Iterator[dict[str, object]]:
        yield {"total": len(tasks)}
        try:
            for task, figure in zip(tasks, analyst.figures(tasks), strict=True):
                yield {"html": _section(library, analyst, task, figure)}
        except SlifError as error:
            yield {"error": refusal_for(error).detail}

    lines = (json.dumps(event) + "\n" for event in events())
    return StreamingResponse(lines, media_type="application/jsonl", headers={"X-Accel-Buffering": "no"})


@router.get("/jobs")
def jobs(request: Request, backend: Services, caller: Submitter) -> HTMLResponse:
    return page(request, "jobs", jobs=backend.jobs.jobs(caller))


def _section(library: Library, analyst: Analyst, task: FigureTask, figure: Figure) -> str:
    """The image travels inside the page, since the server keeps no copy."""
    image = analyst.preview(task.source.image, PREVIEW_SIDE) if task.source.image and figure.width else None
    similar, topics = [], None
    if figure.tiles:
        example = example_of(figure)
        similar = library.similar(SimilarQuestion(limit=SIMILAR_SHOWN, facets=False), example).hits
        topics = library.topics(TopicsQuestion(limit=3, panels=0), example)
    return TEMPLATES.get_template("analysed.html").render(figure=figure, image=image, similar=similar, topics=topics)
