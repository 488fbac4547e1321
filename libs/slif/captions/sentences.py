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
_FILLER = re.compile(r"(?:[\s.,;:)\]–—-]|(?:and|or)\b)*")


def sentence_starts(text: str) -> list[int]:
    starts = [0]
    for end in _END.finditer(text):
        shortened = _ABBREVIATION.search(text, max(0, end.start() - _LONGEST_ABBREVIATION), end.start() + 1)
        if not shortened and _NEXT.match(text, end.end()):
            starts.append(end.end())
    return starts


def between(cuts: list[int], end: int) -> list[Span]:
    return [Span(*pair) for pair in pairwise([*cuts, end]) if pair[0] < pair[1]]


def skip_filler(text: str, start: int, end: int) -> int:
    """Where the words begin, after the punctuation and the "and" that join two items of a list."""
    match = _FILLER.match(text, start, end)
    return match.end() if match else start


def trimmed(text: str, span: Span) -> Span:
    piece = span.of(text)
    start = span.start + len(piece) - len(piece.lstrip())
    return Span(start, start + len(piece.strip()))
