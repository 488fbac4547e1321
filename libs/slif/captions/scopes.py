"""Splits a caption into the text of each panel and the text that all share."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from slif.captions.lists import split_leading, split_list
from slif.captions.marks import Mark
from slif.captions.pointers import find_pointers
from slif.captions.sentences import between, sentence_starts, trimmed
from slif.records.base import Span
from slif.records.captions import Scope

Letters = frozenset[str]

# What a caption ends with and means for every panel, unless earlier panels have a note of the same kind.
_NOTES = [
    re.compile(r"\b(?:[Ss]cale|[Cc]alibration)(?: ?bars?\b|\s?[=:,])|^\W*(?:The )?[Bb]ars?\b.{0,25}\d ?[µμumnc]+m\b"),
    re.compile(r"^\W*(?:(?:The )?[Oo]riginal )?[Mm]agnifications?\b"),
    re.compile(r"^\W*(?:Data|Results|Values|Error|The (?:data|results|values|error)|Each|Means?|Bars|Columns|n ?=)\b"),
    re.compile(r"\b[Pp] ?[<=≤>]|\b[Ss]tatistical|\bANOVA|\bt.test|\b[Nn]\.?[Ss]\.?[,:=]|^\W*Asterisks?"),
    re.compile(r"\bindependent experiments|\brepresentative of|\b(?:triplicate|repeated)"),
    re.compile(r"^\W*(?:[Aa]rrow|The arrow|(?:[A-Z]\w+ )arrow)"),
]
_ALWAYS_SHARED = re.compile(
    r"^\W*(?:Abbreviations?|Key\b|Notes?:|Legend|All\b|Both\b|(?:In|For) (?:all|both|each)\b|Data information|"
    r"See (?:also|text)|Source data|DOI|Adapted|Reproduced|Reprinted|Modified|Copyright|©|For (?:interp|details)|"
    r"Created|Related to)|\b(?:all|both|each) (?:the )?(?:panels?|images|graphs|cases|figures)\b|"
    r"^[\w/+&-]{1,12}(?:\s?[,:=]| indicates)\s?[^;.]{2,60}(?:[;,] (?:and )?[\w/+&-]{1,12}\s?[,:=;]|\.?\s*$)"
)
_LONG_ITEM_WORDS = 14


class _Piece(NamedTuple):
    span: Span
    letters: Letters


class _Sentence(NamedTuple):
    span: Span
    pointers: list[Mark]


def find_scopes(caption: str, bold: list[Span]) -> list[Scope]:
    starts = sentence_starts(caption)
    pointers = find_pointers(caption, starts, bold)
    if not pointers:
        return []
    everything = _letters([pointer for pointer in pointers if not pointer.cited])
    pieces = list(_Reader(caption, everything).read(_sentences(caption, starts, pointers)))
    return [
        Scope(
            label=letter,
            spans=_merged(caption, [piece.span for piece in pieces if letter in piece.letters]),
            own=_merged(caption, [p.span for p in pieces if letter in p.letters and p.letters is not everything]),
        )
        for letter in sorted(everything)
    ]


def _letters(pointers: list[Mark]) -> Letters:
    return frozenset(letter for pointer in pointers for letter in pointer.letters)


def _sentences(caption: str, starts: list[int], pointers: list[Mark]) -> list[_Sentence]:
    """A pointer that opens a sentence starts one, and the full stop in "(A). Text" ends none."""
    openers = [pointer.span for pointer in pointers if pointer.opens_sentence]
    inside = {offset for span in openers for offset in range(span.start + 1, span.end + 3)}
    cuts = sorted(set(starts) - inside | {span.start for span in openers})
    offsets = [pointer.span.start for pointer in pointers]
    return [
        _Sentence(span, pointers[bisect_left(offsets, span.start) : bisect_left(offsets, span.end)])
        for span in between(cuts, len(caption))
    ]


@dataclass
class _Reader:
    """Reads sentence by sentence. One without a pointer goes on about the panels of the one before."""

    caption: str
    everything: Letters

    def __post_init__(self) -> None:
        self._current = self.everything
        self._introduced: Letters = frozenset()

    def read(self, sentences: list[_Sentence]) -> Iterator[_Piece]:
        notes = self._start_of_notes(sentences)
        for index, sentence in enumerate(sentences):
            if index >= notes:
                self._current = self.everything
            yield from self._pieces(sentence)
            self._introduced |= _letters([pointer for pointer in sentence.pointers if not pointer.cited])

    def _pieces(self, sentence: _Sentence) -> Iterator[_Piece]:
        pointers = [pointer for pointer in sentence.pointers if not pointer.cited]
        head = pointers.pop(0) if pointers and pointers[0].opens_sentence else None
        if head:
            self._current = frozenset(head.letters)
        inner = [p for p in pointers if self._current >= set(p.letters) or not self._introduced >= set(p.letters)]
        if inner or (pointers and not head and not self._leads(sentence)):
            yield from self._listed(sentence.span, head, inner or pointers)
        elif self._current is self.everything and self._introduced and sentence.pointers:
            yield _Piece(sentence.span, _letters(sentence.pointers))
        else:
            yield _Piece(sentence.span, self._current)

    def _leads(self, sentence: _Sentence) -> bool:
        return len(sentence.pointers) < 2

    def _listed(self, span: Span, head: Mark | None, pointers: list[Mark]) -> Iterator[_Piece]:
        body = Span(head.span.end if head else span.start, span.end)
        parts = split_list(self.caption, body, [pointer.span for pointer in pointers])
        listed = _letters(pointers)
        if head and parts.leading and not listed <= self._current:
            pointers = [head, *pointers]
            parts = split_leading(self.caption, span, [pointer.span for pointer in pointers])
            listed = _letters(pointers)
        governs = listed <= self._current and (head or self._current is not self.everything)
        common = self._current if governs else listed | self._current if head else listed
        if not self._introduced and not head and (parts.leading or common == self.everything):
            common = self.everything
        yield _Piece(Span(span.start, parts.opening.end), common)
        yield from (_Piece(item, frozenset(p.letters)) for item, p in zip(parts.items, pointers, strict=True))
        yield _Piece(parts.closing, common)
        if not governs:
            runs_on = parts.leading and len(parts.items[-1].of(self.caption).split()) > _LONG_ITEM_WORDS
            self._current = frozenset(pointers[-1].letters) if runs_on or (len(pointers) == 1 and not head) else common
        elif parts.leading and self._introduced | self._current < self.everything:
            self._current = common

    def _start_of_notes(self, sentences: list[_Sentence]) -> int:
        """The index from which the closing sentences are about the whole figure again."""
        last = self._last_introduction(sentences)
        texts = [sentence.span.of(self.caption) for sentence in sentences]
        first = next(index for index, sentence in enumerate(sentences) if sentence.pointers)
        kinds = [note for note in _NOTES if not any(map(note.search, texts[first:last]))]
        start = len(sentences)
        for index in range(len(sentences) - 1, last, -1):
            if texts[index].startswith(("Abbreviations", "Data information", "Notes:")):
                start = index
            elif start == index + 1 and (
                _ALWAYS_SHARED.search(texts[index])
                or any(note.search(texts[index]) for note in kinds)
                or len(_letters(sentences[index].pointers)) > 1
            ):
                start = index
        return start

    @staticmethod
    def _last_introduction(sentences: list[_Sentence]) -> int:
        """The last sentence that a pointer opens, or that brings a new letter."""
        seen: Letters = frozenset()
        last = 0
        for index, sentence in enumerate(sentences):
            pointers = [pointer for pointer in sentence.pointers if not pointer.cited]
            if pointers and (pointers[0].opens_sentence or not seen >= _letters(pointers)):
                last = index
            seen |= _letters(pointers)
        return last


def _merged(caption: str, spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for span in spans:
        if merged and merged[-1].end == span.start:
            merged[-1] = Span(merged[-1].start, span.end)
        else:
            merged.append(span)
    return [trimmed(caption, span) for span in merged if any(map(str.isalnum, span.of(caption)))]
