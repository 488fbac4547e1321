"""Decides which marks point to panels. Panels are lettered in order, in one case, and mostly in one style."""

import re
from dataclasses import replace
from string import ascii_lowercase

from slif.captions.marks import Mark, Style, find_marks
from slif.records.base import Span

_SKIPPED_LETTER = 0.45
_LATE_START = 1.3
_LEAST_EVIDENCE = 1.2
_WIDEST_GAP = 2
_CAPITALISED = re.compile(r"\s?[A-Z]")
_LAST_WORDS = re.compile(r"(?:(\w)\w*[ -])?(\w)\w* ?$")
_LOOK_BACK = 40


def find_pointers(caption: str, starts: list[int], bold: list[Span]) -> list[Mark]:
    """The marks that open a scope or cite one, in the caption's order."""
    marks = find_marks(caption, set(starts), bold)
    if not any(mark.numbered and mark.letters[0] in "Aa" and mark.opens_sentence for mark in marks):
        marks = [mark for mark in marks if not mark.numbered or mark.opens_sentence or mark.bold]
    cases = [[mark for mark in marks if mark.letters.isupper() == upper] for upper in (True, False)]
    readings = [(*_best_run(caption, case, style), style, case) for case in cases for style in {m.style for m in case}]
    readings = [reading for reading in readings if reading[0] >= _LEAST_EVIDENCE]
    if not readings:
        return []
    _, run, style, case = max(readings, key=lambda reading: _rank(reading[0], reading[1], reading[2]))
    return _with_first_opening(caption, _with_repeats(caption, run, style, case))


def _rank(evidence: float, run: list[Mark], style: Style) -> tuple[float, int]:
    """Small letters inside a capital's text are its parts, however many they are."""
    outer = len(run) > 1 and run[0].letters[0] == "A" and all(mark.opens_sentence for mark in run[1:])
    return evidence + 30 * (outer and evidence > len(run)), -style.value


def _evidence(caption: str, mark: Mark, style: Style) -> float:
    """How much a mark says for a reading in which pointers have that style."""
    capitalised = bool(_CAPITALISED.match(caption, mark.span.end))
    if mark.style == Style.BRACKETS:
        weight = 2.6 if mark.opens_sentence else 0.55 if _abbreviates(caption, mark) else 0.7 if mark.cited else 1.0
    elif mark.style == Style.HALF:
        weight = 1.5 if mark.opens_sentence else 1.0
    elif mark.opens_sentence:
        is_article = mark.letters == "A" and mark.style == Style.BARE and not capitalised
        weight = 0.3 if is_article else 1.3 if mark.style == Style.PUNCTUATED else 1.1
    elif mark.style == Style.PUNCTUATED:
        weight = 0.65 if mark.opens_clause else 0.1 if mark.cited else 0.35 + 0.2 * capitalised
    else:
        weight = (
            0.3
            + 0.25 * capitalised
            + 0.15 * mark.opens_clause
            + 0.35 * (mark.letters.islower() and mark.letters != "a")
        )
        weight *= 0.3 if mark.cited and mark.letters.isupper() else 1
    weight += 0.8 * mark.bold * (not mark.cited or mark.letters.islower()) + 0.3 * (len(mark.letters) > 1) * (
        not mark.cited
    )
    return weight if mark.style == style else min(1.0, weight - 0.6)


def _abbreviates(caption: str, mark: Mark) -> bool:
    """As in "cytoplasm (C)"."""
    words = _LAST_WORDS.search(caption[max(0, mark.span.start - _LOOK_BACK) : mark.span.start])
    return bool(words and words[2].lower() == mark.letters.lower())


def _number(letter: str) -> int:
    return ascii_lowercase.index(letter.lower()) + 1


def _best_run(caption: str, marks: list[Mark], style: Style) -> tuple[float, list[Mark]]:
    """The marks in alphabetical order with the most evidence, by dynamic programming over the highest letter."""
    best: dict[int, tuple[float, list[Mark]]] = {0: (0.0, [])}
    for mark in marks:
        first, last = _number(min(mark.letters)), _number(max(mark.letters))
        evidence = _evidence(caption, mark, style)
        for reached, (total, run) in list(best.items()):
            skipped = max(0, first - reached - 1)
            if reached < last and (not run or skipped <= _WIDEST_GAP):
                cost = min(_LATE_START, skipped * 2 * _SKIPPED_LETTER) if not run else skipped * _SKIPPED_LETTER
                if total + evidence - cost >= best.get(last, (-_LATE_START,))[0]:
                    best[last] = total + evidence - cost, [*run, mark]
    return max(best.values(), key=lambda reading: reading[0])


def _with_repeats(caption: str, run: list[Mark], style: Style, marks: list[Mark]) -> list[Mark]:
    """Adds the marks that return to a letter, or that come out of order."""
    leading = 2 * sum(mark.opens_sentence for mark in run) > len(run)
    if leading and not run[-1].opens_sentence and _abbreviates(caption, run[-1]):
        run = run[:-1]
    chosen = set(run)
    highest = max(max(mark.letters) for mark in run)

    def repeats(mark: Mark) -> bool:
        if max(mark.letters) > highest:
            return False
        if mark.style == Style.BRACKETS:
            return mark.opens_sentence or not (leading and _abbreviates(caption, mark))
        if mark.cited:
            return mark.letters != "a"
        return mark.bold or (mark.style == style and _evidence(caption, mark, style) >= 1)

    pointers = [mark for mark in marks if mark in chosen or repeats(mark)]
    opened = {letter for mark in pointers if not mark.cited for letter in mark.letters}
    # "of (A) control and (B) treated cells" cites nothing: these letters have no other pointer.
    return [
        replace(m, cited=False) if m.cited and (m in chosen or m.style == style) and not opened >= set(m.letters) else m
        for m in pointers
    ]


def _with_first_opening(caption: str, pointers: list[Mark]) -> list[Mark]:
    """A title often lacks its full stop, so that the first pointer seems to stand inside a sentence."""
    first, *others = pointers
    following = next((mark for mark in others if not mark.cited), None)
    if following and following.opens_sentence and caption[first.span.end : first.span.end + 1] not in (".", ","):
        return [replace(first, opens_sentence=True), *others]
    return pointers
