"""Turns text into terms, so that a name matches however it is typed.

A word is a run of letters and digits with its inner hyphens. It has *parts*, cut at hyphens, digits and Greek letters,
and *joins* of neighbouring parts. NF-κB has the parts nf, κ, b and the whole join nfkb, as have NF-kappaB and NFkB.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

from slif.records.base import Span

MAX_WORD_LENGTH = 60
MAX_JOINED_PARTS = 4
MIN_STEMMED_LENGTH = 4
MIN_TELLING_LENGTH = 3
CACHED_WORDS = 1 << 17
# A figure's panels repeat its shared text.
CACHED_TEXTS = 256

STOP_WORDS = frozenset(
    re.findall(
        r"\w+",
        "a an and are as at be been by for from has have in into is it its of on or than that the their these this "
        "those to was were which with",
    )
)

_WORD = re.compile(r"([^\W_]+(?:(?:[-‐‑‒–−\u00ad](?=[^\W_])|[\u0300-\u036f])[^\W_]*)*+)")
_PART = re.compile(r"[α-ω]|\d+|[^\W\d_α-ω]+")
_GREEK = {
    "alpha": "α",
    "beta": "β",
    "gamma": "γ",
    "delta": "δ",
    "epsilon": "ε",
    "zeta": "ζ",
    "theta": "θ",
    "kappa": "κ",
    "lambda": "λ",
    "sigma": "σ",
    "omega": "ω",
}
_SPELLED_GREEK = re.compile("|".join(_GREEK))
_LOOKALIKES = str.maketrans({"ß": "β", "ĸ": "κ", "ɑ": "α", "ɣ": "γ", "\u00ad": None})
_AS_LATIN = str.maketrans("αβγδεζκλμσ", "abgdezklus")
_BRITISH_ISE = re.compile(r"(?<=\w{3})([iy])s(?=(?:e[ds]?|ing|ations?)$)")
_SAME_WORD = {
    "mice": "mouse",
    "nuclei": "nucleus",
    "nucleoli": "nucleolus",
    "mitochondrial": "mitochondria",
    "mitochondrion": "mitochondria",
    "cytoplasmic": "cytoplasm",
    "apoptotic": "apoptosis",
    "mitotic": "mitosis",
    "larvae": "larva",
    "tumour": "tumor",
    "tumours": "tumor",
    "colour": "color",
    "behaviour": "behavior",
    "fibre": "fiber",
    "fibres": "fiber",
}
_STEMMER = TextAnalyzerBuilder(Tokenizer.raw()).filter(Filter.stemmer("english")).build()


class Word(NamedTuple):
    parts: tuple[str, ...]
    whole: str
    terms: frozenset[str]
    """The parts and all joins."""
    plain: str
    """The whole, not stemmed."""
    has_gaps: bool
    """Whether others may write it with spaces, as "IL-2" and "TNFα" but not "p53"."""
    is_telling: bool
    """Whether it says something on its own, unlike "the", "25" or "µm"."""


@lru_cache(CACHED_WORDS)
def _word(written: str) -> Word:
    written = written[:MAX_WORD_LENGTH]
    decomposed = unicodedata.normalize("NFKD", written.translate(_LOOKALIKES))
    folded = "".join(letter for letter in decomposed if not unicodedata.combining(letter)).casefold()
    folded = _SPELLED_GREEK.sub(lambda name: _GREEK[name[0]], folded)
    pieces = _PART.findall(folded) or [written]
    runs = (
        pieces[start:end]
        for start in range(len(pieces))
        for end in range(start + 2, min(start + MAX_JOINED_PARTS, len(pieces)) + 1)
    )
    parts, plain = tuple(map(_stem, pieces)), _join(pieces)
    terms = frozenset((*parts, _stem(plain), *(_stem(_join(run)) for run in runs)))
    is_telling = len(plain) >= MIN_TELLING_LENGTH and plain[0].isalpha() and plain not in STOP_WORDS
    return Word(parts, _stem(plain), terms, plain, len(pieces) > 1 and plain != folded, is_telling)


def _join(pieces: Sequence[str]) -> str:
    if len(pieces) == 1:
        return pieces[0]
    # 1-2 is not 12.
    return re.sub(r"(?<!\d)-|-(?!\d)", "", "-".join(pieces)).translate(_AS_LATIN)


def _stem(piece: str) -> str:
    if len(piece) < MIN_STEMMED_LENGTH or not piece.isalpha():
        return piece
    return _STEMMER.analyze(_BRITISH_ISE.sub(r"\1z", _SAME_WORD.get(piece, piece)))[0]


def written_words(text: str) -> list[str]:
    return _WORD.findall(text)


def words_of(text: str) -> list[Word]:
    return list(map(_word, _WORD.findall(text)))


def indexed_forms(texts: Iterable[str]) -> list[str]:
    return [form for text in texts for form in _forms(text)]


@lru_cache(CACHED_TEXTS)
def _forms(text: str) -> list[str]:
    """Runs of terms between spaces: the text by its parts and by its whole words, then all other joins."""
    words = words_of(text)
    by_parts = " ".join([part for word in words for part in word.parts])
    if compounds := [word for word in words if len(word.parts) > 1]:
        joins = {term for word in compounds if len(word.parts) > 2 for term in word.terms - {word.whole, *word.parts}}
        return [by_parts, " ".join([word.whole for word in words]), *sorted(joins)]
    return [by_parts]


Phrase = tuple[str, ...]


def phrases_for(text: str) -> list[Phrase]:
    """The runs of terms, any of which stands for this text."""
    words = words_of(text)
    wholes = tuple(word.whole for word in words)
    parts = tuple(part for word in words for part in word.parts)
    if parts == wholes or (len(words) == 1 and not words[0].has_gaps):
        return [wholes] if words else []
    return [wholes, parts]


def find(phrases: Iterable[Phrase], text: str) -> list[Span]:
    """Where the phrases stand in the text, in order and without overlaps."""
    phrases = list(phrases)
    if not phrases:
        return []
    pieces = _WORD.split(text)
    words = list(map(_word, pieces[1::2]))
    openers = {phrase[0] for phrase in phrases}
    firsts = [index for index, word in enumerate(words) if not openers.isdisjoint(word.terms)]
    ranges = sorted({found for phrase in phrases for first in firsts for found in _word_ranges(phrase, words, first)})
    ends = list(accumulate(map(len, pieces))) if ranges else []
    spans: list[Span] = []
    for first, last in ranges:
        start, end = ends[2 * first], ends[2 * last + 1]
        if spans and start < spans[-1].end:
            start, end = spans[-1].start, max(end, spans.pop().end)
        spans.append(Span(start, end))
    return spans


def _word_ranges(phrase: Phrase, words: list[Word], first: int) -> Iterator[tuple[int, int]]:
    """The first and last word of a match that begins in this word."""
    if phrase[0] not in words[first].terms:
        return
    window = words[first : first + len(phrase)]
    if len(window) == len(phrase) and all(term in word.terms for term, word in zip(phrase, window, strict=True)):
        yield first, first + len(phrase) - 1
        return
    parts = [(part, first + offset) for offset, word in enumerate(window) for part in word.parts]
    for start in range(len(words[first].parts)):
        if tuple(part for part, _ in parts[start : start + len(phrase)]) == phrase:
            yield first, parts[start + len(phrase) - 1][1]
