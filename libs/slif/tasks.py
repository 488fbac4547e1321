"""Turns a document into one task for each of its figures."""

from slif.assemble.context import paper_context
from slif.identity import new_paper_id, part_ids
from slif.pipeline import FigureTask
from slif.records.access import OPERATOR
from slif.records.sources import Document


def figure_tasks(document: Document, paper_id: str | None = None) -> list[FigureTask]:
    """Without a paper id the figures will not be stored, so they may keep the ids that a list gave them."""
    labels = [figure.label for figure in document.figures]
    ids = part_ids(paper_id or new_paper_id(OPERATOR, document), labels, "figure")
    context = paper_context(document)
    return [
        FigureTask(ours if paper_id or figure.id is None else figure.id, figure, context, document.source)
        for ours, figure in zip(ids, document.figures, strict=True)
    ]
