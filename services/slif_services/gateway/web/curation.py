"""The curator's page."""

from typing import NamedTuple

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from slif.curation.rounds import LABELS, next_round
from slif.records.curation import Question, Subject
from slif_services.gateway.context import Curator, Reading, Services
from slif_services.gateway.views import PanelInFigure
from slif_services.gateway.web.rendering import page

router = APIRouter()


class Shown(NamedTuple):
    question: Question
    panel: PanelInFigure
    place: int
    """The tile's place in its panel."""


@router.get("/curate")
def curate(
    request: Request, backend: Services, library: Reading, caller: Curator, subject: Subject = "type"
) -> HTMLResponse:
    shown = []
    for question in next_round(backend.store, caller, subject):
        panel = library.panel(question.panel_id)
        boxes = [tile.box for tile in panel.tiles]
        if panel.image_url and question.box in boxes:
            shown.append(Shown(question, panel, boxes.index(question.box)))
    return page(request, "curate", subject=subject, labels=LABELS[subject], round=shown)
