"""The tagger's input: tokens, the runs of tokens that could be a name, and what is known about each run."""

import math
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from slif.captions.knowledge import COUNTS, Knowledge
from slif.captions.tokens import Tokeniser
from slif.lexicon.lexicon import Lexicon
from slif.lexicon.names import normalise
from slif.lexicon.tables import HUMAN, Kind, Match
from slif.records.base import Span

BUCKETS = 20_000
LONGEST_NAME = 9
"""In tokens."""
LISTINGS = (
    "human symbol", "human synonym", "family", "other symbol", "other synonym", "papers",
    "established line", "cell line", "cell type", "location", "organism",
)  # fmt: skip
EVIDENCE = len(COUNTS) + len(LISTINGS) + 2

_NEVER_INSIDE = frozenset(
    [
        *"\n,;:=<>%±[]*",
        "the",
        "and",
        "with",
        "were",
        "was",
        "in",
        "for",
        "to",
        "by",
        "on",
        "at",
        "is",
        "are",
        "as",
        "or",
        "from",
    ]
)
_SAME_SIGN = str.maketrans("‐‑‒–—−’′µ∆", "------''μΔ")
_REPEATS = re.compile(r"(.)\1{3,}")
_CACHED_TOKENS = 50_000


class Features(NamedTuple):
    tokens: list[Span]
    keys: list[str]
    """The normalised text of each candidate."""
    spellings: NDArray[np.int32]
    """(tokens, 8): hashes of a token, its ends and its shape."""
    words: NDArray[np.int32]
    """(tokens,): rows of the word vectors."""
    spaced: NDArray[np.bool_]
    """(tokens,): whether a space comes before."""
    candidates: NDArray[np.int32]
    """(candidates, 3): first token, last token, and row of the word vectors."""
    evidence: NDArray[np.float32]
    """(candidates, EVIDENCE); the first columns are the logarithms of COUNTS."""

    def span(self, candidate: int) -> Span:
        first, last, _ = self.candidates[candidate]
        return Span(self.tokens[first].start, self.tokens[last].end)


class Featuriser:
    def __init__(self, knowledge: Knowledge, lexicon: Lexicon) -> None:
        self._knowledge = knowledge
        self._lexicon = lexicon
        self.tokenise = Tokeniser(dict(zip(knowledge.words, knowledge.articles.tolist(), strict=True)))

    def __call__(self, text: str) -> Features:
        text = text.translate(_SAME_SIGN)
        tokens = self.tokenise(text)
        pieces = [text[start:end] for start, end in tokens]
        runs = list(_runs(pieces))
        keys = [key for _, _, key in runs]
        number = self._knowledge.numbers.get
        candidates = np.array([(first, last, number(key, 0)) for first, last, key in runs], np.int32).reshape(-1, 3)
        return Features(
            tokens,
            keys,
            np.array([_spelling(piece) for piece in pieces], np.int32),
            np.array([number(_key(piece) or piece, 0) for piece in pieces], np.int32),
            np.array([start == 0 or text[start - 1].isspace() for start, _ in tokens]),
            candidates,
            self._evidence(keys, candidates[:, 2]),
        )

    def _evidence(self, keys: list[str], words: NDArray[np.int32]) -> NDArray[np.float32]:
        repeats = Counter(keys)
        matches = self._lexicon.matches(repeats.keys() | {key[:-1] for key in repeats if key.endswith("s")})
        evidence = np.zeros((len(keys), EVIDENCE), np.float32)
        evidence[:, : len(COUNTS)] = scaled(self._knowledge.counts_of(keys))
        listed = {key: _listings(found) for key, found in matches.items()}
        for row, key in enumerate(keys):
            if listings := listed.get(key) or (key.endswith("s") and listed.get(key[:-1])):
                evidence[row, len(COUNTS) : -2] = listings if key in listed else np.multiply(listings, 0.5)
        evidence[:, -2] = scaled(self._knowledge.articles[words]) / 3
        evidence[:, -1] = [min(repeats[key] - 1, 3) / 3 for key in keys]
        return evidence


def scaled(counts: NDArray[np.integer]) -> NDArray[np.float32]:
    return np.log1p(counts.astype(np.float32))


def token_evidence(evidence: NDArray[np.float32], candidates: NDArray[np.int32], tokens: int) -> NDArray[np.float32]:
    """For each token: its own evidence, and the strongest of the longer candidates that start, end and go on there."""
    result = np.zeros((4, tokens, EVIDENCE), np.float32)
    first, last = candidates[:, 0], candidates[:, 1]
    result[0, first[first == last]] = evidence[first == last]
    known = evidence[:, :-1].any(axis=1)
    for extent in range(1, LONGEST_NAME):
        rows = np.flatnonzero(known & (last - first == extent))
        for offset in range(extent + 1 if len(rows) else 0):
            place = (1 if offset == 0 else 2 if offset == extent else 3), first[rows] + offset
            result[place] = np.maximum(result[place], evidence[rows])
    return result.transpose(1, 0, 2).reshape(tokens, 4 * EVIDENCE)


def _runs(pieces: list[str]) -> Iterator[tuple[int, int, str]]:
    """The first token, last token and key of each run that starts and ends with a letter or a digit."""
    keys = [_key(piece) for piece in pieces]
    for first, key in enumerate(keys):
        if not key:
            continue
        yield first, first, key
        for last in range(first + 1, min(first + LONGEST_NAME, len(pieces)) * (pieces[first] not in _NEVER_INSIDE)):
            if pieces[last] in _NEVER_INSIDE or (pieces[last] == "." and len(pieces[last - 1]) > 3):
                break
            if keys[last]:
                key += "/" * (pieces[last - 1] == "/" and key[-1].isdigit() and keys[last].isdigit()) + keys[last]
                yield first, last, key


_key = lru_cache(_CACHED_TOKENS)(normalise)


@lru_cache(_CACHED_TOKENS)
def _spelling(piece: str) -> tuple[int, ...]:
    kinds = "".join(
        "0" if c.isdigit() else c if not c.isascii() or not c.isalpha() else "A" if c.isupper() else "a" for c in piece
    )
    shape = _REPEATS.sub(r"\1\1\1\1", kinds)
    word = piece.lower()
    parts = shape, piece, word, word[:2], word[:4], word[-2:], word[-3:], word[-5:]
    return tuple(zlib.crc32(f"{index}{part}".encode(errors="replace")) % BUCKETS for index, part in enumerate(parts))


def _listings(matches: list[Match]) -> list[float]:
    """Names known only from the training captions are left out: `Knowledge` counts those."""
    listings = dict.fromkeys(LISTINGS, 0.0)
    for _, kind, _, entry in matches:
        if kind > Kind.SYNONYM:
            continue
        if entry.type == "protein":
            whose = "human" if entry.taxon == HUMAN else "other"
            listings["family" if entry.is_family else f"{whose} {'synonym' if kind else 'symbol'}"] = 1
            listings["papers"] = max(listings["papers"], math.log1p(entry.papers) / 5)
        elif entry.type == "cell":
            is_line = entry.id.startswith("Cellosaurus")
            listings["established line" if entry.papers else "cell line" if is_line else "cell type"] = 1
        else:
            listings[entry.type] = 1
    return list(listings.values())
