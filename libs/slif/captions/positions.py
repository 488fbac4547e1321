"""Position pointers: the text that a caption ties to "left", "right", "top", "bottom" or "middle"."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import groupby, pairwise

from slif.captions.lists import split_leading, split_list
from slif.captions.sentences import trimmed
from slif.records.base import Span
from slif.records.captions import Position, PositionPointer

_POSITIONS: dict[str, Position] = {
    "left": "left", "right": "right", "top": "top", "upper": "top", "above": "top", "bottom": "bottom",
    "lower": "bottom", "below": "bottom", "middle": "middle", "centre": "middle", "center": "middle",
}  # fmt: skip
_WORD = re.compile("|".join(_POSITIONS), re.IGNORECASE)
_PLACE = rf"(?i:(?:{_WORD.pattern})(?:[- ](?:{_WORD.pattern}))?(?:[- ]hand)?)"
_PART = r" (?:panel|row|column|image|graph|blot|plot|picture|side)s?"
# The brackets or the comma tell a pointer from the left lung and the lower dose.
_POINTER = re.compile(
    rf"\((?:[A-Za-z][,;] )?{_PLACE}(?:{_PART})?\)|"
    rf"(?:^|(?<=[.;:,)] )|(?<=\. [A-Za-z] ))"
    rf"(?:{_PLACE}(?:{_PART})?(?:[:,]| [-–])(?= )|(?:[Tt]he )?{_PLACE}{_PART}(?= ))"
)


def find_position_pointers(caption: str, starts: list[int]) -> list[PositionPointer]:
    """`starts` are the offsets at which sentences begin."""
    sentences = [Span(*pair) for pair in pairwise([*starts, len(caption)])]
    by_sentence = groupby(_POINTER.finditer(caption), lambda match: bisect_right(starts, match.start()) - 1)
    return [
        pointer for index, matches in by_sentence for pointer in _pointers(caption, sentences[index], list(matches))
    ]


def _pointers(caption: str, sentence: Span, matches: list[re.Match[str]]) -> Iterator[PositionPointer]:
    split = split_list if all(match[0].startswith("(") for match in matches) else split_leading
    for match, item in zip(matches, split(caption, sentence, [Span(*m.span()) for m in matches]).items, strict=True):
        positions = [_POSITIONS[word.lower()] for word in _WORD.findall(match[0])]
        yield PositionPointer(positions=positions, span=trimmed(caption, item))
