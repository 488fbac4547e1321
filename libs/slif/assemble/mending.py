"""Corrects near misses of the OCR by the paper's own words, but never turns one name into another."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, cached_property
from itertools import pairwise

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from slif.lexicon.lexicon import Lexicon
from slif.notation import plain

_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
_SAME_SHAPE = str.maketrans({"I": "l", "1": "l", "O": "0", "α": "a", "β": "B", "γ": "y", "κ": "K", "μ": "u", "χ": "x"})
MIN_LENGTH, MIN_SPELLED_LENGTH = 3, 7
DOUBTFUL = 0.99
"""Only a line that was read with less confidence can have a wrong letter of another shape."""


@cache
def _lexicon() -> Lexicon:
    return Lexicon()


def _names(word: str) -> list[str]:
    """The protein and the cell that the word stands for, if any."""
    return [*_lexicon().ids("protein", word)[:1], *_lexicon().ids("cell", word)[:1]]


class Mender:
    def __init__(self, caption: str, words: Iterable[str]) -> None:
        self._caption = _WORD.findall(plain(caption))
        whole = {*self._caption, *_WORD.findall(plain(" ".join(words)))}
        self._words = whole | {part for word in whole if "-" in word for part in word.split("-")}
        self._known = {word.lower() for word in self._words}

    def __call__(self, line: str, confidence: float) -> str:
        return _WORD.sub(lambda word: self._mended(word[0], confidence), line)

    def _mended(self, word: str, confidence: float) -> str:
        if len(word) < MIN_LENGTH or word.lower() in self._known or not any(map(str.isalpha, word)):
            return word
        meant = self._by_shape.get(_shape(word)) or self._run_together.get(word, set())
        if not meant and confidence < DOUBTFUL:
            meant = self._one_letter_away(word)
        if len(meant) != 1:
            return word
        (mended,) = meant
        loses_greek = mended.isascii() and not word.isascii()
        return word if loses_greek or _names(word) not in ([], _names(mended)) else mended

    @cached_property
    def _by_shape(self) -> dict[str, set[str]]:
        words = defaultdict(set)
        for word in self._words | {word.capitalize() for word in self._words if word.isascii() and word.islower()}:
            if any(map(str.isalpha, word)):
                words[_shape(word)].add(word)
        return words

    @cached_property
    def _run_together(self) -> dict[str, set[str]]:
        plain_words = [word if _is_plain(word) and len(word) > MIN_LENGTH else "" for word in self._caption]
        pairs = [(a, b) for first, b in pairwise(plain_words) if first and b for a in (first.lower(), first.title())]
        return {a + b: {f"{a} {b}"} for a, b in pairs}

    @cached_property
    def _spelled(self) -> list[str]:
        return [word for word in self._known if len(word) >= MIN_SPELLED_LENGTH and word.isalpha()]

    def _one_letter_away(self, word: str) -> set[str]:
        """For ordinary words only. Their ends must agree, or a plural would become a singular."""
        if len(word) < MIN_SPELLED_LENGTH or not _is_plain(word):
            return set()
        lower = word.lower()
        near = process.extract(lower, self._spelled, scorer=Levenshtein.distance, score_cutoff=1)
        return {word[0] + other[1:] for other, _, _ in near if other[:2] == lower[:2] and other[-2:] == lower[-2:]}


def _shape(word: str) -> str:
    return word.translate(_SAME_SHAPE).replace("rn", "m")


def _is_plain(word: str) -> bool:
    return word.isalpha() and word[1:].islower()
