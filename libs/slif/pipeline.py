"""Runs the stages over one figure. It does not know whether an analyser is local or remote."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from slif.analyser import Analyser, Artefacts
from slif.assemble.corrections import apply_corrections
from slif.assemble.draft import Draft
from slif.errors import InputError, UnavailableError
from slif.identity import panel_ids
from slif.images import content_key
from slif.records.base import Record
from slif.records.captions import PaperContext
from slif.records.curation import Correction
from slif.records.figure import Figure
from slif.records.ocr import OcrRequest
from slif.records.paper import Table
from slif.records.sources import SourceFigure, SourceTable
from slif.stages import OCR, STAGES, Stage
from slif.table_cells import rows_from_texts

Analysers = Mapping[str, Analyser[Any, Any]]

log = logging.getLogger(__name__)


class Step(Record):
    """An analyser's answer, kept so that it is asked again only when it or its request has changed."""

    stage: str
    version: str
    request_hash: str
    result: str


class Analysis(Record):
    figure: Figure
    steps: list[Step] = []


@dataclass(frozen=True)
class FigureTask:
    id: str
    source: SourceFigure
    context: PaperContext = field(default_factory=PaperContext)
    path: str = ""
    previous: Sequence[Step] = ()
    corrections: Sequence[Correction] = ()


class _LoadedOnUse(dict[str, Analyser[Any, Any]]):
    def __init__(self, artefacts: Artefacts) -> None:
        self._artefacts = artefacts

    def __missing__(self, name: str) -> Analyser[Any, Any]:
        stage = next(stage for stage in STAGES if stage.name == name)
        return self.setdefault(name, stage.load(self._artefacts))


def local_analysers(artefacts: Artefacts) -> Analysers:
    """Each is loaded when a figure first needs it."""
    return _LoadedOnUse(artefacts)


def analyze_figure(task: FigureTask, analysers: Analysers) -> Analysis:
    """A failing analyser leaves a partial figure. An unreachable one raises, since trying later will mend that."""
    draft = _start(task)
    figure = draft.figure
    steps = []
    for stage in STAGES:
        try:
            if step := _run(stage, draft, analysers, task.previous):
                steps.append(step)
        except UnavailableError:
            raise
        except Exception as error:
            log.debug("%s failed on %s", stage.name, task.id, exc_info=True)
            figure.problems.append(f"{stage.name} failed: {str(error) or type(error).__name__}")
        # After every stage, so that the later ones see a tile as the curator does.
        apply_corrections(figure, task.corrections)
    for panel, panel_id in zip(figure.panels, panel_ids(figure.id, [p.label for p in figure.panels]), strict=True):
        panel.id = panel_id
    figure.status = "partial" if figure.problems else "complete"
    return Analysis(figure=figure, steps=steps)


def read_table(source: SourceTable, analysers: Analysers) -> Table:
    """Fills the cells of a table that is given as a picture."""
    if source.image is None:
        return source.table
    texts = analysers[OCR.name](OcrRequest(image=source.image)).texts
    return source.table.model_copy(update={"rows": rows_from_texts(texts)})


def _start(task: FigureTask) -> Draft:
    source = task.source
    figure = Figure(
        id=task.id,
        source=task.path,
        label=source.label,
        caption=source.caption,
        mentions=source.mentions,
        problems=list(source.problems),
    )
    image = source.image
    try:
        if image:
            figure.height, figure.width = image.pixels.shape[:2]
    except InputError as error:
        figure.problems.append(str(error))
        image = None
    return Draft(source, task.context, image, figure)


def _run(stage: Stage[Any, Any], draft: Draft, analysers: Analysers, previous: Sequence[Step]) -> Step | None:
    request = stage.prepare(draft)
    if request is None:
        return None
    analyser = analysers[stage.name]
    request_hash = content_key(request.model_dump_json().encode())
    for step in previous:
        if (step.stage, step.request_hash) == (stage.name, request_hash) and step.version == analyser.version:
            stage.apply(draft, stage.result_type.model_validate_json(step.result))
            return step
    result = analyser(request)
    step = Step(stage=stage.name, version=analyser.version, request_hash=request_hash, result=result.model_dump_json())
    stage.apply(draft, result)
    return step
