"""Decides which marks point to panels. Panels are lettered in order, in one case, and mostly in one style."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from slif.captions.marks import Mark, Style, find_marks
from slif.records.base import Span

# Evidence is counted in units of one "(B)" in mid-sentence.
_SKIPPED_LETTER = 0.45
_LATE_START = 1.3
_LEAST_EVIDENCE = 1.2
_OTHER_STYLE = 0.6
_WIDEST_GAP = 2
_WIDEST_STEP = 6
"""In a list such as (A, G), which names a column of a grid."""
_CAPITALISED = re.compile(r"\s?[A-Z]")
_LAST_WORD = re.compile(r"\b(\w)\w* ?$")
_SENTENCE = re.compile(r"\s?[A-Z][a-z]+ ")
_UNFINISHED = re.compile(r"(?:[,:;(]|\b(?:and|or|of|in|the|for|with|from|by|on|to|vs\.?|versus))\s?$")
_PAUSE = re.compile(r"[.,;]")
_LOOK_BACK = 30


class _Reading(NamedTuple):
    """One guess at the style and case of a caption's pointers, with the best run of marks that fits it."""

    evidence: float
    run: list[Mark]
    style: Style

    @property
    def opens_sentences(self) -> bool:
        return len(self.run) > 1 and all(mark.opens_sentence for mark in self.run[1:])


def find_pointers(caption: str, starts: list[int], bold: list[Span]) -> list[Mark]:
    """The marks that open a scope or cite one, in the caption's order."""
    marks = find_marks(caption, set(starts), bold)
    if not any(mark.numbered and mark.letters[0] in "Aa" and mark.opens_sentence for mark in marks):
        marks = [mark for mark in marks if not mark.numbered or mark.opens_sentence or mark.bold]
    cases = {upper: [mark for mark in marks if mark.letters.isupper() == upper] for upper in (True, False)}
    readings = [reading for case in cases.values() if (reading := _best_reading(caption, case))]
    if not readings:
        return []
    # Letters of the other case inside the panels' texts name their parts, however many they are.
    first = min(readings, key=lambda reading: reading.run[0].span)
    best = first if first.opens_sentences else max(readings, key=lambda reading: reading.evidence)
    pointers = _with_repeats(caption, best, cases[best.run[0].letters.isupper()])
    return _with_hidden_openings(caption, starts, list(_without_false_citations(pointers, best)))


def _best_reading(caption: str, marks: list[Mark]) -> _Reading | None:
    styles = {mark.style for mark in marks}
    readings = (_best_run(caption, marks, style) for style in Style if style in styles)
    return max((r for r in readings if r.evidence >= _LEAST_EVIDENCE), key=lambda r: r.evidence, default=None)


def _best_run(caption: str, marks: list[Mark], style: Style) -> _Reading:
    """The marks in alphabetical order with the most evidence, by dynamic programming over the highest letter."""
    best = {0: _Reading(0.0, [], style)}
    for mark in marks:
        first, last = (ord(letter.lower()) - ord("a") + 1 for letter in (min(mark.letters), max(mark.letters)))
        evidence = _evidence(caption, mark, style)
        step = _WIDEST_STEP if mark.opens_sentence or mark.style == Style.BRACKETS else 1
        for reached, (total, run, _) in list(best.items()):
            skipped = max(0, first - reached - 1)
            jumps = (run and skipped > _WIDEST_GAP) or last - max(first, reached) > step * len(mark.letters)
            total += evidence - (skipped * _SKIPPED_LETTER if run else min(_LATE_START, 2 * skipped * _SKIPPED_LETTER))
            if reached < last and not jumps and total >= (best[last].evidence if last in best else -_LATE_START):
                best[last] = _Reading(total, [*run, mark], style)
    return max(best.values(), key=lambda reading: reading.evidence)


def _evidence(caption: str, mark: Mark, style: Style) -> float:
    """How much a mark says for a reading in which pointers have that style."""
    weight = _evidence_of_place(caption, mark)
    weight += mark.bold * (0.6 if mark.cited else 0.8)
    weight += 0.3 * (len(mark.letters) > 1 and not mark.cited)
    return weight if mark.style == style else min(1.0, weight - _OTHER_STYLE)


def _evidence_of_place(caption: str, mark: Mark) -> float:
    capitalised = bool(_CAPITALISED.match(caption, mark.span.end))
    match mark.style, mark.opens_sentence:
        case Style.BRACKETS, True:
            return 2.6
        case Style.BRACKETS, False:
            return 0.55 if _abbreviates(caption, mark) else 0.7 if mark.cited else 1.0
        case Style.HALF, opens:
            return 1.5 if opens else 1.0
        case Style.PUNCTUATED, True:
            return 1.3
        case Style.PUNCTUATED, False:
            return 0.65 if mark.opens_clause else 0.1 if mark.cited else 0.35 + 0.2 * capitalised
        case Style.BARE, True:
            return 0.3 if mark.letters == "A" and not capitalised else 1.1
    is_no_word = mark.letters.islower() and mark.letters != "a"
    weight = 0.3 + 0.25 * capitalised + 0.15 * mark.opens_clause + 0.35 * is_no_word
    return weight * (0.3 if mark.cited and mark.letters.isupper() else 1)


def _abbreviates(caption: str, mark: Mark) -> bool:
    """As in "cytoplasm (C)"."""
    word = _LAST_WORD.search(caption, max(0, mark.span.start - _LOOK_BACK), mark.span.start)
    return bool(word and word[1].lower() == mark.letters.lower())


def _with_repeats(caption: str, reading: _Reading, marks: list[Mark]) -> list[Mark]:
    """The run, and the marks that return to one of its letters or come out of order."""
    _, run, style = reading
    leading = 2 * sum(mark.opens_sentence for mark in run) > len(run)
    if leading and not run[-1].opens_sentence and _abbreviates(caption, run[-1]):
        run = run[:-1]
    highest = max(max(mark.letters) for mark in run)
    for mark in marks:
        if mark.style == style == Style.BRACKETS and not leading and ord(min(mark.letters)) <= ord(highest) + 1:
            highest = max(highest, *mark.letters)

    grouped = {letter for mark in run if len(mark.letters) > 1 for letter in mark.letters}

    def repeats(mark: Mark) -> bool:
        if mark.style == Style.BRACKETS:
            return mark.opens_sentence or mark.letters in grouped or not (leading and _abbreviates(caption, mark))
        if mark.cited:
            return mark.letters != "a"
        return mark.bold or (mark.style == style and _evidence(caption, mark, style) >= 1)

    chosen = set(run)
    return [mark for mark in marks if mark in chosen or (max(mark.letters) <= highest and repeats(mark))]


def _without_false_citations(marks: list[Mark], reading: _Reading) -> Iterator[Mark]:
    """ "of (A) control and (B) treated cells" cites nothing: it is where A comes in, and no sentence opens with it."""
    opened = {letter for mark in marks if mark.opens_sentence for letter in mark.letters}
    pointed = {letter for mark in marks if not mark.cited for letter in mark.letters}
    chosen, seen = set(reading.run), set[str]()
    for mark in marks:
        comes_in = not (opened | seen).issuperset(mark.letters) and mark.style == reading.style == Style.BRACKETS
        if comes_in or (mark in chosen and not pointed.issuperset(mark.letters)):
            mark = replace(mark, cited=False)
        seen.update("" if mark.cited else mark.letters)
        yield mark


def _with_hidden_openings(caption: str, starts: list[int], marks: list[Mark]) -> list[Mark]:
    """Finds the pointers that open a panel's text though no full stop comes before them, as after a title."""
    pointers = [mark for mark in marks if not mark.cited]
    in_sentence = Counter(bisect_right(starts, mark.span.start) for mark in pointers)

    def is_hidden(index: int, mark: Mark) -> bool:
        before = caption[max(0, mark.span.start - _LOOK_BACK) : mark.span.start]
        if _SENTENCE.match(caption, mark.span.end) and not _UNFINISHED.search(before):
            return True
        if index == 0:
            return any(p.opens_sentence for p in pointers[1:2]) and not _PAUSE.match(caption, mark.span.end)
        return before.endswith("; ") and in_sentence[bisect_right(starts, mark.span.start)] == 1

    hidden = {mark for index, mark in enumerate(pointers) if is_hidden(index, mark)}
    return [replace(mark, opens_sentence=True) if mark in hidden else mark for mark in marks]
