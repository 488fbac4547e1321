"""Cuts text into pieces so fine that a name can start or end inside a word: si|RAB|7, GFP|LC|3, MEF|s."""

import math
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import accumulate, pairwise

from slif.records.base import Span

_PIECE = re.compile(
    r"""
    (?:si|sh|sg|anti|[hmp])(?=p\d)                                # sh|p53
    | [A-Z]{1,9}?(?=[A-Z]\d{2,4}[A-Z]|(?:WT|KO)\b)                # FUS|R521C, CYLD|WT
    | [A-Za-z][a-z]{0,20}?(?=(?:m|s[ih])RNA|fl/|(?<=biquitin)[ay])  # actin|mRNA, ubiquitin|ated
    | [A-Z]+[a-zà-ÿ]* | [a-zà-ÿ]+ | \d+ | \S | \n
    """,
    re.VERBOSE,
)
_CAPITALS_THEN_SMALL = re.compile(r"([A-Z]{2,})([^A-Z]+)")
_LONGEST_JOINED = 40
_COST_OF_A_CUT = 9.0
_CACHED_WORDS = 50_000


class Tokeniser:
    def __init__(self, articles: Mapping[str, int]) -> None:
        """`articles` tells in how many articles each word, in lower case, occurs."""
        self._articles = articles
        self._lengths = lru_cache(_CACHED_WORDS)(self._split)

    def __call__(self, text: str) -> list[Span]:
        return list(self._tokens(text))

    def _tokens(self, text: str) -> Iterator[Span]:
        for match in _PIECE.finditer(text):
            piece = match[0]
            if len(piece) < 3 or len(piece) > _LONGEST_JOINED or piece[0].isdigit():
                yield Span(*match.span())
            else:
                yield from (Span(*pair) for pair in pairwise(accumulate(self._lengths(piece), initial=match.start())))

    def _split(self, piece: str) -> tuple[int, ...]:
        """The lengths of the piece's parts."""
        if mixed := _CAPITALS_THEN_SMALL.fullmatch(piece):
            capitals, small = mixed.groups()
            capitalised = self._articles.get((capitals[-1] + small).lower(), 0) > 2 * self._articles.get(small, 0)
            cut = len(capitals) - (capitalised and len(small) > 1)
            return self._words(piece[:cut].lower()) + self._words(piece[cut:].lower())
        if piece[0].isupper() and piece.lower() not in self._articles and piece[1:] in self._articles:
            return 1, len(piece) - 1
        return self._words(piece.lower())

    def _words(self, letters: str) -> tuple[int, ...]:
        """An unknown word is read as the likeliest run of known ones, if there is one."""
        if letters in self._articles:
            return (len(letters),)
        best: dict[int, tuple[float, tuple[int, ...]]] = {0: (0.0, ())}
        for end in range(2, len(letters) + 1):
            for start, (cost, lengths) in list(best.items()):
                if end - start > 1 and (count := self._articles.get(letters[start:end])):
                    option = cost + _COST_OF_A_CUT - math.log(count) / 2, (*lengths, end - start)
                    best[end] = min(option, best.get(end, option))
        lengths = best.get(len(letters), (0.0, ()))[1]
        return lengths if 0 < len(lengths) <= max(2, len(letters) // 4) else (len(letters),)
