"""Counts the values of fields among a query's results."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

from tantivy import Query

from slif.lexicon.names import normalise
from slif.records.search import Facet, FacetValue
from slif.search.compiler import Compiler, meets
from slif.search.fields import RESOLUTION_BANDS
from slif.search.language import And, Term, condition
from slif.search.schema import FACETS, SAMPLE_LEVELS, every, fact
from slif.search.view import View

MAX_COUNTED = 5000
COUNTED_SHARE = 0.4
"""More matches are estimated from a sample of at most this share of `MAX_COUNTED`."""
VALUES_A_FACET = 8
ALL_VALUES = 200
SHORT_FACETS = ("type", "location", "resolution", "x", "y", "tag")


class Sample(NamedTuple):
    query: Query
    size: int
    scale: float
    """How many results each match of `query` stands for."""


def sample_of(view: View, query: Query, matches: int | None = None) -> Sample:
    """Without `matches`, the smallest sample tells whether there are too many to count them."""
    if matches is None:
        matches = view.count(every(fact("sample", SAMPLE_LEVELS), query)) * 2**SAMPLE_LEVELS
        matches = matches if matches > 10 * MAX_COUNTED else view.count(query)
    if matches <= MAX_COUNTED:
        return Sample(query, matches, 1)
    part = _thinned(query, matches)
    size = view.count(part)
    return Sample(part, size, matches / max(1, size))


def sample_by_papers(view: View, compiler: Compiler, root: And, matches: int) -> Sample:
    """The same sample of very many matches, by a query that names only the papers in it."""
    papers = view.listed("paper", _thinned(compiler.query(root), matches), matches)
    return Sample(_thinned(compiler.in_papers(root, papers), matches), len(papers), matches / max(1, len(papers)))


def _thinned(query: Query, matches: int) -> Query:
    level = math.ceil(math.log2(matches / (COUNTED_SHARE * MAX_COUNTED)))
    return every(fact("sample", min(SAMPLE_LEVELS, level)), query)


def facets_of(view: View, compiler: Compiler, root: And, sample: Sample) -> list[Facet]:
    """A value counts only where it meets the query's conditions, so adding its condition finds all that it counts."""
    sizes = {name: ALL_VALUES if name in SHORT_FACETS else VALUES_A_FACET for name in FACETS}
    found = value_counts(view, sample.query, sizes)
    meeting = [(name, value) for name, counts in found.items() if meets(name, root) for value in counts]
    conditions = [compiler.added(root, Term(name, value)) for name, value in meeting]
    for (name, value), count in zip(meeting, view.counts_within(sample.query, sample.size, conditions), strict=True):
        found[name][value] = count
    facets = []
    for name, counts in found.items():
        values = [
            facet_value(view, name, value, round(count * sample.scale)) for value, count in counts.items() if count
        ]
        if values:
            facets.append(Facet(field=name, values=in_order(name, values)))
    return facets


def value_counts(view: View, query: Query, sizes: dict[str, int]) -> dict[str, dict[str, int]]:
    """The commonest values of each facet. Spellings that a query does not tell apart are one value."""
    request = {name: {"terms": {"field": f"facet_{name}", "size": size}} for name, size in sizes.items()}
    found: Any = view.searcher.aggregate(query, request)
    counts: dict[str, dict[str, int]] = {name: {} for name in sizes}
    for name, values in counts.items():
        spellings: dict[str, str] = {}
        for bucket in sorted(found[name]["buckets"], key=lambda bucket: (-bucket["doc_count"], bucket["key"])):
            value = bucket["key"]
            if name in ("protein", "cell", "journal", "license"):
                value = spellings.setdefault(normalise(value), value)
            values[value] = values.get(value, 0) + bucket["doc_count"]
    return counts


def facet_value(view: View, name: str, value: str, count: int) -> FacetValue:
    if name == "topic":
        label = view.snapshot.mark.titles[view.snapshot.mark.topic_ids.index(value)]
    elif name == "resolution":
        label = f"{value.replace('..', ' to ').replace('>', 'over ')} µm/px"
    else:
        label = value.replace("_", " ") if name in SHORT_FACETS else value
    return FacetValue(value=value, label=label, count=count, condition=condition(name, value))


def in_order(name: str, values: Iterable[FacetValue]) -> list[FacetValue]:
    if name == "resolution":
        return sorted(values, key=lambda item: RESOLUTION_BANDS[item.value])
    if name == "year":
        return sorted(values, key=lambda item: item.value, reverse=True)
    return sorted(values, key=lambda item: (-item.count, item.value))
