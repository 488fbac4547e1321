"""Asks the caption analyser about a figure, and files its answer."""

from slif.assemble.draft import Draft
from slif.records.captions import CaptionRequest, CaptionResult


def prepare(draft: Draft) -> CaptionRequest | None:
    figure = draft.figure
    if not figure.caption.strip() and not figure.texts:
        return None
    return CaptionRequest(
        caption=figure.caption,
        bold=draft.source.bold,
        texts=[line.text for line in figure.texts],
        context=draft.context,
    )


def apply(draft: Draft, result: CaptionResult) -> None:
    figure = draft.figure
    figure.scopes = result.scopes
    figure.entities = result.entities
    figure.colour_pointers = result.colour_pointers
    figure.position_pointers = result.position_pointers
    figure.problems += result.problems
    for line, found in zip(figure.texts, result.texts, strict=True):
        line.entities = found.entities
