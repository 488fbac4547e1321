"""Takes apart a sentence that lists things with a pointer to each, before or after it."""

import re
from itertools import pairwise
from typing import NamedTuple

from slif.captions.sentences import skip_filler
from slif.records.base import Span

_LINKING_WORDS = (
    "of|in|on|with|for|by|from|at|to|after|before|against|between|using|under|without|including|"
    "showing|shows?|showed|were|was|are|is|as|that|which"
)
_LINK = re.compile(rf"\b(?:{_LINKING_WORDS})\b|:")
_WORD = re.compile(r"\S+")
_BEFORE_ITEM = re.compile(rf"(?:[,;:.(]|\b(?:and|or|versus|vs|the|{_LINKING_WORDS}))\s*$")
_AFTER_ITEM = re.compile(rf"\s*(?:[,;.)]|$|(?:and|or|but|versus|vs|compared|{_LINKING_WORDS})\b)")
_SHORT_ITEM_WORDS = 6
_LOOK_BACK = 14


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
    items = [Span(*pair) for pair in pairwise([*(pointer.start for pointer in pointers), sentence.end])]
    others = [text[pointer.end : item.end] for pointer, item in zip(pointers[:-1], items, strict=False)]
    end = sentence.end
    if others and not any(";" in other or _LINK.search(other) for other in others):
        length = max(len(other.replace(" and ", " ").split()) for other in others)
        words = list(_WORD.finditer(text, pointers[-1].end, end))
        if length <= _SHORT_ITEM_WORDS and len(words) > length + 1:
            link = _LINK.search(text, words[0].end(), words[length + 1].end())
            end = link.start() if link else words[length].start() if length <= 2 else end
    items[-1] = Span(items[-1].start, end)
    return Parts(Span(sentence.start, items[0].start), items, Span(end, sentence.end), leading=True)


def _split_trailing(text: str, sentence: Span, pointers: list[Span]) -> Parts:
    """In "Blots of liver (A) and brain (B) from mice", the first item is taken to be built like the second."""
    starts = [skip_filler(text, pointer.end, following.start) for pointer, following in pairwise(pointers)]
    first = sentence.start
    if starts:
        first = _start_of_first(text, Span(first, pointers[0].start), Span(starts[0], pointers[1].start))
    items = [Span(*pair) for pair in pairwise([first, *starts, pointers[-1].end])]
    return Parts(Span(sentence.start, first), items, Span(pointers[-1].end, sentence.end), leading=False)


def _start_of_first(text: str, first: Span, second: Span) -> int:
    words = list(_WORD.finditer(text, *first))
    length = max(1, len(second.of(text).split()))
    if len(words) <= length + 1 or length > 2 * _SHORT_ITEM_WORDS:
        return first.start
    links = list(_LINK.finditer(text, words[-length - 2].start(), first.end))
    inner = len(_LINK.findall(text, *second))
    return links[-inner - 1].end() if len(links) > inner else words[-length].start()
