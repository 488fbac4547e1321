"""Splits a caption into the text of each panel and the text that all share."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from slif.captions.lists import split_leading, split_list
from slif.captions.marks import Mark
from slif.captions.notes import is_note, start_of_notes
from slif.captions.pointers import find_pointers
from slif.captions.sentences import between, sentence_starts, trimmed
from slif.records.base import Span
from slif.records.captions import Scope

Letters = frozenset[str]

_SEMICOLON = re.compile(r";\s")


class _Piece(NamedTuple):
    span: Span
    letters: Letters


class _Sentence(NamedTuple):
    span: Span
    marks: list[Mark]

    @property
    def pointers(self) -> list[Mark]:
        return [mark for mark in self.marks if not mark.cited]


def find_scopes(caption: str, bold: list[Span]) -> list[Scope]:
    starts = sentence_starts(caption)
    marks = find_pointers(caption, starts, bold)
    everything = _letters([mark for mark in marks if not mark.cited])
    if not everything:
        return []
    pieces = list(_Reader(caption, everything).read(_sentences(caption, starts, marks)))
    return [
        Scope(
            label=letter,
            spans=_merged(caption, [piece.span for piece in pieces if letter in piece.letters]),
            own=_merged(caption, [p.span for p in pieces if letter in p.letters and p.letters is not everything]),
        )
        for letter in sorted(everything)
    ]


def _letters(marks: list[Mark]) -> Letters:
    return frozenset(letter for mark in marks for letter in mark.letters)


def _sentences(caption: str, starts: list[int], marks: list[Mark]) -> list[_Sentence]:
    """A pointer that opens a sentence starts one, and the full stop in "(A). Text" ends none."""
    offsets = [mark.span.start for mark in marks]

    def sentence(span: Span) -> _Sentence:
        return _Sentence(span, marks[bisect_left(offsets, span.start) : bisect_left(offsets, span.end)])

    def lists(whole: _Sentence) -> list[_Sentence]:
        """Semicolons part lists that each have several items."""
        cuts = [whole.span.start, *(match.end() for match in _SEMICOLON.finditer(caption, *whole.span))]
        clauses = [sentence(span) for span in between(cuts, whole.span.end)]
        counts = [len(clause.pointers) for clause in clauses]
        return clauses if min(counts) > 0 and max(counts) > 1 else [whole]

    openers = [mark.span for mark in marks if mark.opens_sentence]
    inside = {offset for span in openers for offset in range(span.start + 1, span.end + 3)}
    cuts = sorted(set(starts) - inside | {span.start for span in openers})
    return [part for span in between(cuts, len(caption)) for part in lists(sentence(span))]


class _Reader:
    """Reads sentence by sentence. One without a pointer goes on about the panels of the one before."""

    def __init__(self, caption: str, everything: Letters) -> None:
        self._caption = caption
        self._everything = everything
        self._current = everything
        self._group: Letters = frozenset()
        """The letters of the last pointer that opened a sentence, or of the range that it lies in."""
        self._introduced: Letters = frozenset()

    def read(self, sentences: list[_Sentence]) -> Iterator[_Piece]:
        notes = self._start_of_notes(sentences)
        for index, sentence in enumerate(sentences):
            if index >= notes:
                self._current = self._everything
            yield from self._pieces(sentence)
            self._introduced |= _letters(sentence.pointers)

    def _pieces(self, sentence: _Sentence) -> Iterator[_Piece]:
        pointers = sentence.pointers
        head = pointers.pop(0) if pointers and pointers[0].opens_sentence else None
        if head:
            self._current = frozenset(head.letters)
            self._group = max(self._current, self._group)
        # A pointer to an earlier panel, in the middle of another's text, only cites it.
        earlier = self._introduced - self._current - self._group
        fresh = [pointer for pointer in pointers if not earlier.issuperset(pointer.letters)]
        if fresh or (len(pointers) > 1 and not head):
            yield from self._listed(sentence.span, head, fresh if head else pointers)
        else:
            yield _Piece(sentence.span, self._current)

    def _listed(self, span: Span, head: Mark | None, pointers: list[Mark]) -> Iterator[_Piece]:
        parts = split_list(self._caption, Span(head.span.end if head else span.start, span.end), _spans(pointers))
        is_inside = _letters(pointers) <= (self._current if head else self._group)
        if head and not is_inside and parts.leading:
            pointers = [head, *pointers]
            parts = split_leading(self._caption, span, _spans(pointers))
        common = _letters(pointers) | (self._current if head else frozenset())
        if span.start == 0 and not head and len(pointers) > 1 and common == self._everything:
            common = self._everything
        yield _Piece(Span(span.start, parts.opening.end), common)
        for item, pointer in zip(parts.items, pointers, strict=True):
            yield _Piece(
                item, common if head and len(pointers) == 1 and not parts.leading else frozenset(pointer.letters)
            )
        yield _Piece(parts.closing, common)
        self._current = self._group if is_inside and not head and (len(pointers) > 1 or not parts.leading) else common

    def _start_of_notes(self, sentences: list[_Sentence]) -> int:
        """The index from which the closing sentences are about the whole figure again."""
        texts = [sentence.span.of(self._caption) for sentence in sentences]
        seen: set[str] = set()
        openings = []
        for index, sentence in enumerate(sentences):
            pointers = sentence.pointers
            is_new = any(pointer.letters not in seen for pointer in pointers) and not (seen and is_note(texts[index]))
            if pointers and (pointers[0].opens_sentence or is_new or not _letters(pointers) <= set("".join(seen))):
                openings.append(index)
            seen.update(pointer.letters for pointer in pointers)
        none_leads = not any(sentences[index].pointers[0].opens_sentence for index in openings)
        one_sentence_each = len(openings) > 2 and openings[-1] - openings[0] == len(openings) - 1
        several = [len(_letters(sentence.marks)) > 1 for sentence in sentences]
        return start_of_notes(texts, openings, several, none_leads or one_sentence_each)


def _spans(marks: list[Mark]) -> list[Span]:
    return [mark.span for mark in marks]


def _merged(caption: str, spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for span in spans:
        if merged and merged[-1].end == span.start:
            merged[-1] = Span(merged[-1].start, span.end)
        else:
            merged.append(span)
    return [trimmed(caption, span) for span in merged if any(map(str.isalnum, span.of(caption)))]
