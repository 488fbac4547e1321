"""The pages of a figure, a paper and a table."""

from collections import Counter
from typing import NamedTuple

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, RedirectResponse

from slif.records.captions import EntityType
from slif.search.language import condition
from slif_services.gateway.context import Reading
from slif_services.gateway.questions import TopicsQuestion
from slif_services.gateway.views import PaperView
from slif_services.gateway.web.rendering import page

TOPICS_SHOWN = 4

router = APIRouter()


class Named(NamedTuple):
    name: str
    figures: int


@router.get("/figures/{id}")
def figure(request: Request, library: Reading, id: str, panel: str = "") -> HTMLResponse:
    found = library.figure(id)
    about = panel if any(panel == other.id for other in found.panels) else id
    topics = library.topics(TopicsQuestion(ids=[about], limit=TOPICS_SHOWN, panels=0)).topics
    return page(request, "figure", figure=found, selected=panel, topics=topics)


@router.get("/panels/{id}")
def panel(library: Reading, id: str) -> RedirectResponse:
    return RedirectResponse(f"/figures/{library.panel(id).figure_id}?panel={id}")


@router.get("/papers/{id:path}")
def paper(request: Request, library: Reading, id: str) -> HTMLResponse:
    found = library.paper(id)
    topics = library.topics(TopicsQuestion(q=condition("paper", found.id), limit=TOPICS_SHOWN, panels=0)).topics
    names = {kind: _named(found, kind) for kind in ("protein", "cell", "organism")}
    return page(request, "paper", paper=found, names=names, topics=topics)


@router.get("/tables/{id}")
def table(request: Request, library: Reading, id: str) -> HTMLResponse:
    return page(request, "table", table=library.table(id))


def _named(paper: PaperView, kind: EntityType) -> list[Named]:
    """As the paper first writes each, those of the most figures first."""
    spelling: dict[str, str] = {}
    figures: Counter[str] = Counter()
    for figure in paper.figures:
        entities = [entity for entity in figure.entities if entity.type == kind]
        names = (spelling.setdefault((entity.name or entity.text).lower(), entity.text) for entity in entities)
        figures.update(list(dict.fromkeys(names)))
    return [Named(*item) for item in figures.most_common()]
