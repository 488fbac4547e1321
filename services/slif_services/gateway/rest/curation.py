"""Rounds of questions for curators, and their answers."""

from fastapi import APIRouter
from pydantic import BaseModel

from slif.curation import rounds
from slif.records.captions import Colour
from slif.records.curation import Correction, Question, Subject
from slif.store.corrections import Corrections
from slif_services.gateway.context import Curator, Services

router = APIRouter(prefix="/v1", tags=["curation"])


class Answer(BaseModel, use_attribute_docstrings=True):
    figure_id: str
    tile: int
    """Its place among the figure's tiles, counted through the panels."""
    colour: Colour | None = None
    """The channel whose pattern is meant; null when the label is the tile's type."""
    label: str


@router.get("/round")
def next_round(backend: Services, caller: Curator, subject: Subject = "type") -> list[Question]:
    """The ten tiles or channels of which the classifier is least sure, and ten random ones."""
    return rounds.next_round(backend.store, caller, subject)


@router.post("/corrections", status_code=201)
def correct(backend: Services, caller: Curator, answer: Answer) -> Correction:
    """Set or confirm a tile's type or a channel's pattern."""
    return rounds.correct(backend.store, caller, answer.figure_id, answer.tile, answer.colour, answer.label)


@router.get("/corrections")
def corrections(backend: Services, caller: Curator) -> list[Correction]:
    """Export the corrections of all figures that the caller may see."""
    return Corrections(backend.store.database).visible_to(caller)
