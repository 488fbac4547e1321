"""When the sightings of one protein disagree."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import combinations

from slif.records.fluorescence import Pattern
from slif.records.locations import Conflict
from slif.store.assertions import Sighting

LEAST_CONFIDENCE = 0.6


def conflicts(sightings: Iterable[Sighting], expected: Collection[Pattern]) -> list[Conflict]:
    """A paper disagrees only when it shares no pattern with the other side, since proteins move with conditions."""
    claims = _claims(sightings)
    found: list[Conflict] = []
    if any(first.isdisjoint(second) for first, second in combinations(claims, 2)):
        found.append("papers")
    if expected and any(claim.isdisjoint(expected) for claim in claims):
        found.append("go")
    return found


def _claims(sightings: Iterable[Sighting]) -> set[frozenset[Pattern]]:
    """The distinct sets of patterns that papers show, of those papers that show one clearly."""
    by_paper = defaultdict(list)
    for sighting in sightings:
        if sighting.certain:
            by_paper[sighting.paper_id].append(sighting)
    return {
        frozenset(one.pattern for one in paper)
        for paper in by_paper.values()
        if any(one.confidence >= LEAST_CONFIDENCE for one in paper) and not any(map(_is_everywhere, paper))
    }


def _is_everywhere(sighting: Sighting) -> bool:
    """An evenly filled cell, or a mixture, contradicts nothing."""
    return sighting.pattern == "other" and sighting.structure is None
