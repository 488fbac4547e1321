"""Relevance feedback: finds the panels that are like some and unlike others."""

import math
from collections import Counter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tantivy import DocAddress, Query

from slif.errors import InputError
from slif.records.search import Likeness, SimilarRequest
from slif.search.bags import unit
from slif.search.facets import Sample, sample_of
from slif.search.marked import Profile, profiles_of
from slif.search.paging import GROUP_FIELDS, Results
from slif.search.schema import among, either, every, term, worth
from slif.search.vectors import cosines
from slif.search.view import View
from slif.topics.corpus import Floats


class Weights(NamedTuple):
    look: float
    topics: float
    words: float


WEIGHTS: dict[Likeness, Weights] = {
    "look": Weights(1, 0, 0),
    "topics": Weights(0, 0.12, 0.88),
    "both": Weights(0.25, 0.1, 0.65),
}
NEIGHBOURS = 200
DISLIKE = 0.5
"""How much the uninteresting examples count against the interesting ones, as in Rocchio's method."""
TELLING_WORDS = 32
MAX_WORD_FIGURES = 5000
SPARE_SAMPLED = 2
LEAST_LIKENESS = 1e-9
CHECKING_COST = 8
"""Checking a row against a filter takes as long as listing this many."""
LISTED_SHARE = 1 / 12
"""A filter that lets through less than this is listed, and only its rows are compared."""

Rows = NDArray[np.int64]


def neighbours(view: View, allowed: Query, request: SimilarRequest) -> tuple[Results, list[tuple[float, DocAddress]]]:
    """The nearest of the allowed panels, and the likeness of each."""
    liked, disliked = profiles_of(view, request.like, request.example), profiles_of(view, request.unlike)
    if not liked:
        raise InputError("mark at least one panel or figure as interesting, or give an image")
    key_field = GROUP_FIELDS[request.group]
    marked = [address for profile in liked + disliked for address in profile.panels]
    allowed = every(allowed, without=[among("row", _rows_of(view, marked, key_field))])
    sample = sample_of(view, allowed)
    listed = _listed(view, allowed, sample)
    scores = _scores(view, allowed, listed, liked, disliked, WEIGHTS[request.by])
    rows = _candidates(view, allowed, scores, sample) if listed is None else listed
    nearest = every(view.visible("panel"), among("row", rows[_highest(scores[rows], NEIGHBOURS)].tolist()))
    addresses = view.first(nearest, NEIGHBOURS)
    likenesses = scores[view.values("row", addresses)].tolist()
    return Results.of(view, nearest), list(zip(likenesses, addresses, strict=True))


def _rows_of(view: View, marked: list[DocAddress], key_field: str) -> list[int]:
    """The marked panels with their twins, and with the rest of their figure or paper when those are the results."""
    groups = among(key_field, set(view.values(key_field, marked)))
    return view.listed("row", groups)


def _listed(view: View, allowed: Query, sample: Sample) -> Rows | None:
    """The allowed rows, if they are few."""
    if sample.scale == 1:
        return _rows(view, allowed, sample.size)
    rows = view.snapshot.mark.rows
    return _rows(view, allowed, rows) if sample.size * sample.scale < LISTED_SHARE * rows else None


def _scores(
    view: View, allowed: Query, listed: Rows | None, liked: list[Profile], disliked: list[Profile], weights: Weights
) -> Floats:
    """By row. If rows are listed, the scores of the others mean nothing."""
    snapshot = view.snapshot
    scores = np.zeros(snapshot.mark.rows, np.float32)
    for weight, rows, name in ((weights.look, snapshot.looks, "look"), (weights.topics, snapshot.topics, "topics")):
        direction = np.mean([getattr(profile, name) for profile in liked], axis=0)
        if weight and direction.any():
            if disliked:
                direction -= DISLIKE * np.mean([getattr(profile, name) for profile in disliked], axis=0)
            if listed is None:
                scores += cosines(rows, unit(direction), weight)
            elif len(listed):
                scores[listed] += cosines(rows.take(listed, axis=0), unit(direction), weight)
    if weights.words and (words := _telling_words(view, liked, disliked)):
        hits = view.searcher.search(every(worth(0, allowed), either(words)), 2 * NEIGHBOURS, count=False).hits
        rows_hit = view.values("row", [address for _, address in hits])
        scores[rows_hit] += weights.words * np.sqrt([score for score, _ in hits])
    return scores


def _telling_words(view: View, liked: list[Profile], disliked: list[Profile]) -> list[Query]:
    """The examples' rarest words, with weights that add up to 1. Topics alone are too broad to tell much."""
    counts: Counter[str] = Counter()
    for profile in liked:
        counts.update({word: 1 + math.log(count) for word, count in profile.words.items()})
    for word in {word for profile in disliked for word in profile.words}:
        del counts[word]
    # Only public figures are counted, or a score would tell which words a private paper has.
    figures, merits = view.searcher.doc_freq("facts", "uses:"), {}
    is_stored = any(profile.panels for profile in liked)
    for word, count in counts.items():
        frequency = view.searcher.doc_freq("facts", f"uses:{word}")
        if is_stored < frequency <= MAX_WORD_FIGURES:
            merits[word] = count * math.log(1 + figures / frequency) ** 2
    best = sorted(merits, key=lambda word: (-merits[word], word))[:TELLING_WORDS]
    whole = sum(merits[word] for word in best)
    return [
        worth(merits[word] / whole, either(term(name, word) for name in ("own", "shared", "text"))) for word in best
    ]


def _candidates(view: View, allowed: Query, scores: Floats, sample: Sample) -> Rows:
    """Checks the filter on all rows above a score that the sample suggests, unless listing its matches is quicker."""
    sampled = np.sort(scores[_rows(view, sample.query, sample.size)])[::-1]
    place = SPARE_SAMPLED + int(2 * NEIGHBOURS / sample.scale)
    while place < len(sampled):
        near = np.flatnonzero(scores >= max(sampled[place], LEAST_LIKENESS))
        if len(near) * CHECKING_COST > sample.size * sample.scale:
            break
        rows = _rows(view, every(among("row", near.tolist()), allowed), len(near))
        if len(rows) >= NEIGHBOURS or sampled[place] <= LEAST_LIKENESS:
            return rows
        place *= 2
    return _rows(view, allowed, len(scores))


def _rows(view: View, query: Query, most: int) -> Rows:
    return np.array(view.listed("row", query, most), np.int64)


def _highest(scores: Floats, count: int) -> NDArray[np.intp]:
    """The places of the highest positive scores."""
    places = np.argpartition(scores, -count)[-count:] if count < len(scores) else np.arange(len(scores))
    return places[scores[places] > 0]
