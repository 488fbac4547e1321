"""Cuts text into the stretches that a page marks."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise

from slif.records.base import Span
from slif.records.captions import Entity
from slif.records.figure import Figure
from slif.records.search import Snippet

LEAD = 60
"""Characters kept before a match."""


@dataclass
class Stretch:
    text: str
    marked: bool = False
    own: list[int] = field(default_factory=list)
    """The panels that this is about in particular."""
    shared: list[int] = field(default_factory=list)
    entity: Entity | None = None


class _Cut:
    def __init__(self, text: str, spans: Iterable[Span], window: Span | None = None) -> None:
        window = window or Span(0, len(text))
        inside = {offset for span in spans for offset in span if window.start < offset < window.end}
        self._offsets = sorted({*window, *inside})
        self.stretches = [Stretch(text[start:end]) for start, end in pairwise(self._offsets)]

    def within(self, spans: Iterable[Span]) -> list[Stretch]:
        ranges = (slice(*(bisect_left(self._offsets, offset) for offset in span)) for span in spans)
        return [stretch for indices in ranges for stretch in self.stretches[indices]]


def excerpt(snippet: Snippet, length: int | None = None) -> list[Stretch]:
    """About `length` characters with the matches marked."""
    window = _window(snippet, length) if length else Span(0, len(snippet.text))
    cut = _Cut(snippet.text, snippet.marks, window)
    for stretch in cut.within(snippet.marks):
        stretch.marked = True
    before, after = [Stretch("… ")] * (window.start > 0), [Stretch(" …")] * (window.end < len(snippet.text))
    return before + cut.stretches + after


def _window(snippet: Snippet, length: int) -> Span:
    """Shows the panel's own words, unless the only match lies elsewhere."""
    text, own = snippet.text, snippet.own
    if len(text) <= length:
        return Span(0, len(text))
    start = own[0].start if own else 0
    marks = [mark for mark in snippet.marks if any(map(mark.overlaps, own))] or snippet.marks
    if marks and not start <= marks[0].start < start + length - LEAD:
        start = text.rfind(" ", 0, max(0, marks[0].start - LEAD)) + 1
    end = start + length
    return Span(start, len(text) if end >= len(text) else max(text.rfind(" ", start, end), end - LEAD))


def caption_stretches(figure: Figure) -> list[Stretch]:
    """The whole caption, with the panels and the entity that each stretch belongs to."""
    scopes = [figure.scope_of(panel) for panel in figure.panels]
    spans = [span for scope in scopes for span in (*scope.spans, *scope.own)]
    cut = _Cut(figure.caption, [*spans, *(entity.span for entity in figure.entities)])
    for index, scope in enumerate(scopes):
        for stretch in cut.within(scope.own):
            stretch.own.append(index)
        for stretch in cut.within(scope.spans):
            stretch.shared.append(index)
    for entity in figure.entities:
        for stretch in cut.within([entity.span]):
            stretch.entity = entity
    return cut.stretches
