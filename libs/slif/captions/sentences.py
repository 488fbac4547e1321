"""Sentences of a caption."""

import re
from itertools import pairwise

from slif.records.base import Span

_END = re.compile(r"""[.!?][)\]"”]?(?:\s+|(?<=[a-z)]\.)(?=[A-Z(]))|\n\s*(?=[A-Z(]|[a-z][\s.,:)])""")
_NEXT = re.compile(r"""[^a-z]|[a-z](?![a-z])|[a-z]+[A-Z\d]""")
_ABBREVIATION = re.compile(
    r"(?:\b(?:[Ff]igs?|vs|cf|e\.g|i\.e|et al|approx|ca|[Nn]o|[Rr]efs?|Eqs?|St|Dr|[Ss]uppl?|Inc|i\.[pv])"
    r"|(?:^|[.;:,] |\()[A-Za-z](?:[,–-] ?[A-Za-z])?)\.$"
)
_LONGEST_ABBREVIATION = 9


def sentence_starts(text: str) -> list[int]:
    starts = [0]
    for end in _END.finditer(text):
        shortened = _ABBREVIATION.search(text, max(0, end.start() - _LONGEST_ABBREVIATION), end.start() + 1)
        if not shortened and _NEXT.match(text, end.end()):
            starts.append(end.end())
    return starts


def between(cuts: list[int], end: int) -> list[Span]:
    return [Span(*pair) for pair in pairwise([*cuts, end]) if pair[0] < pair[1]]


def trimmed(text: str, span: Span) -> Span:
    piece = span.of(text)
    start = span.start + len(piece) - len(piece.lstrip())
    return Span(start, start + len(piece.strip()))
