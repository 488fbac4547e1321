"""Takes apart a sentence that lists things with a pointer to each, before or after it."""

import re
from itertools import pairwise
from typing import NamedTuple

from slif.records.base import Span

_LINKING_WORDS = (
    "of|in|on|with|for|by|from|at|to|after|before|against|between|using|under|without|including|"
    "showing|shows?|showed|were|was|are|is|as|that|which"
)
_JOINING_WORDS = r"and|or|but|versus|vs\.?|while|whereas|as well as|compared (?:to|with)"
_LINK = re.compile(rf"\b(?:{_LINKING_WORDS})\b|:")
_JOIN = re.compile(rf"[,;](?:\s+(?:{_JOINING_WORDS})(?=\s))?(?=[\s(])|\s(?:{_JOINING_WORDS})(?=\s)")
_WORD = re.compile(r"[^\s(]+(?:\s?\([^()]{0,60}\))?")
_BEFORE_ITEM = re.compile(rf"(?:[,;:.(]|\b(?:the|{_JOINING_WORDS}|{_LINKING_WORDS}))\s*$")
_AFTER_ITEM = re.compile(rf"\s*(?:[,;.()]|$|(?:{_JOINING_WORDS}|{_LINKING_WORDS})\b)")
_REMARK = re.compile(r"(?:\s?\([^()]{0,40}\))?")
_VERB = re.compile(r"\b(?:shows?|showed|were|was|are|is|demonstrates?|reveals?|indicates?)\b")
_UNOPENED_BRACKET = re.compile(r"(?:[^()]|\([^()]*\))*+\)")
_SHORT_ITEM_WORDS = 6
_LOOK_BACK = 16


class Parts(NamedTuple):
    opening: Span
    """What comes before the list and holds for all of it."""
    items: list[Span]
    closing: Span
    leading: bool
    """Whether the pointers stand before their items."""


def split_list(text: str, sentence: Span, pointers: list[Span]) -> Parts:
    before = sum(_BEFORE_ITEM.search(text, max(0, p.start - _LOOK_BACK), p.start) is not None for p in pointers)
    after = sum(_AFTER_ITEM.match(text, p.end, sentence.end) is not None for p in pointers)
    if before + (pointers[0].start == sentence.start) > after:
        return split_leading(text, sentence, pointers)
    return _split_trailing(text, sentence, pointers)


def split_leading(text: str, sentence: Span, pointers: list[Span]) -> Parts:
    """In "Blots of (A) liver and (B) brain from mice", the last item is taken to be about as long as the others."""
    cuts = [_cut_before(text, *pair) for pair in pairwise(pointers)]
    others = [text[pointer.end : cut] for pointer, cut in zip(pointers, cuts, strict=False)]
    end = _end_of_last(text, Span(pointers[-1].end, sentence.end), others)
    return _parts(sentence, [pointers[0].start, *cuts, end], leading=True)


def _split_trailing(text: str, sentence: Span, pointers: list[Span]) -> Parts:
    """In "Blots of liver (A) and brain (B) from mice", the first item is taken to be built like the second."""
    cuts = [_cut_after(text, *pair) for pair in pairwise(pointers)]
    if not cuts:
        return _parts(sentence, list(sentence), leading=False)
    start = _start_of_first(text, Span(sentence.start, pointers[0].start), Span(cuts[0], pointers[1].start))
    # Where the first item goes on after its pointer, so does the last.
    goes_on = len(text[_after_remark(text, pointers[0]) : cuts[0]].split()) > 2
    return _parts(sentence, [start, *cuts, sentence.end if goes_on else _after_remark(text, pointers[-1])], False)


def _parts(sentence: Span, cuts: list[int], leading: bool) -> Parts:
    cuts = [min(cut, sentence.end) for cut in cuts]
    items = [Span(*pair) for pair in pairwise(cuts)]
    return Parts(Span(sentence.start, cuts[0]), items, Span(cuts[-1], sentence.end), leading)


def _joins(text: str, pointer: Span, following: Span) -> list[re.Match[str]]:
    return list(_JOIN.finditer(text, pointer.end, following.start + 1))


def _cut_before(text: str, previous: Span, pointer: Span) -> int:
    """An item can start before its pointer, as in "(A) the skull; the jaw in (B) side view"."""
    joins = _joins(text, previous, pointer)
    led_in = _BEFORE_ITEM.search(text, max(0, pointer.start - _LOOK_BACK), pointer.start)
    return min(joins[-1].end(), pointer.start) if joins and led_in else pointer.start


def _cut_after(text: str, pointer: Span, following: Span) -> int:
    end = min(_after_remark(text, pointer), following.start)
    joins = _joins(text, Span(pointer.start, end), following)
    return min(joins[0].end(), following.start) if joins else end


def _after_remark(text: str, pointer: Span) -> int:
    """As in "MRI (B) (arrows)"."""
    remark = _REMARK.match(text, pointer.end)
    return remark.end() if remark else pointer.end


def _end_of_last(text: str, last: Span, others: list[str]) -> int:
    if others and (closing := _UNOPENED_BRACKET.match(text, *last)):
        return closing.end()
    if others and not any(map(_VERB.search, others)) and (verb := _VERB.search(text, *last)):
        last = Span(last.start, verb.start())
    if not others or any(";" in other or _LINK.search(other) for other in others):
        return last.end
    length = max(len(_WORD.findall(_JOIN.sub(" ", other + " "))) for other in others)
    words = list(_WORD.finditer(text, *last))
    if length > _SHORT_ITEM_WORDS or len(words) <= length:
        return last.end
    link = _LINK.search(text, words[0].end(), words[min(length + 1, len(words) - 1)].end())
    return link.start() if link else words[length].start() if length <= 2 else last.end


def _start_of_first(text: str, first: Span, second: Span) -> int:
    words = list(_WORD.finditer(text, *first))
    length = max(1, len(_WORD.findall(text, *second)))
    if len(words) <= length + 1 or length > 2 * _SHORT_ITEM_WORDS:
        return first.start
    links = list(_LINK.finditer(text, words[-length - 2].start(), first.end))
    inner = len(_LINK.findall(text, *second))
    return links[-inner - 1].end() if len(links) > inner else words[-length].start()
