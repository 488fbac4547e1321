"""Answers questions across papers. REST, SOAP, the pages and the command line all ask here."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import get_args

from slif.errors import InputError
from slif.lexicon.lexicon import Lexicon
from slif.locations.conflicts import conflicts
from slif.locations.ontology import APPEARANCES, expected_patterns, terms_of
from slif.records.locations import (
    Assertions,
    AssertionsQuestion,
    Disagreements,
    DisagreementsQuestion,
    GoTerm,
    Location,
    LocationMatrix,
    MatrixQuestion,
    MatrixRow,
    ProteinLocations,
    ProteinReport,
    Seen,
)
from slif.store.assertions import PublicAssertions, Sighting
from slif.store.store import Store

LOCATIONS: tuple[Location, ...] = get_args(Location)
REPORTED_ASSERTIONS = 100


class Atlas:
    """Knows public papers only. Safe to share between threads."""

    def __init__(self, store: Store) -> None:
        self._changes = store.changes
        self._stored = PublicAssertions(store.database)
        self._lexicon = Lexicon(store.artefacts)
        self._survey_at = lru_cache(1)(lambda _state: _Survey(self._stored.sightings(), self._lexicon))

    def assertions(self, question: AssertionsQuestion) -> Assertions:
        proteins = self._links(question.protein)[1] if question.protein else None
        if question.go:
            annotated = {one.protein for one in self._survey().annotated_with(self._term(question.go).id)}
            proteins = annotated if proteins is None else annotated & proteins
        return self._stored.page(proteins, question.location, question.limit, question.offset)

    def protein(self, name: str) -> ProteinReport:
        link, proteins = self._links(name)
        summary = _summary(link or name.strip(), self._stored.sightings(proteins), self._lexicon)
        return ProteinReport(**dict(summary), **dict(self._stored.page(proteins, None, REPORTED_ASSERTIONS, 0)))

    def matrix(self, question: MatrixQuestion) -> LocationMatrix:
        survey = self._survey()
        rows = [MatrixRow(term=term, cells=survey.row(term.id)) for term in map(self._term, question.go or APPEARANCES)]
        return LocationMatrix(locations=list(LOCATIONS), rows=rows)

    def disagreements(self, question: DisagreementsQuestion) -> Disagreements:
        """The proteins with the most papers first."""
        found = [one for one in self._survey().disagreeing if question.conflict in (None, *one.conflicts)]
        return Disagreements(total=len(found), proteins=found[question.offset : question.offset + question.limit])

    def _survey(self) -> "_Survey":
        return self._survey_at((self._changes.head(), self._lexicon.version))

    def _links(self, name: str) -> tuple[str | None, set[str]]:
        """The protein's link, and all under which its assertions may be stored: orthologues, and the bare name."""
        if not name.strip():
            raise InputError("give a protein's name or accession")
        link = next(iter(self._lexicon.query_keys("protein", name.strip())), None)
        entry = self._lexicon.entry(link) if link else None
        return link, {name.strip().lower(), *([entry.id, *entry.members.split()] if entry else [])}

    def _term(self, name: str) -> GoTerm:
        for link in self._lexicon.ids("location", name.strip()):
            return GoTerm(id=link, name=self._lexicon.name(link) or link)
        raise InputError(f"{name!r} is not a cellular component of the Gene Ontology")


@lru_cache(4)
def atlas_of(store: Store) -> Atlas:
    """One for each store, since it keeps its counts until the store changes."""
    return Atlas(store)


class _Survey:
    """All sightings at one time, with orthologues under their human protein."""

    def __init__(self, sightings: list[Sighting], lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._by_protein: dict[str, list[Sighting]] = defaultdict(list)
        human = {link: _human(link, lexicon) for link in {one.protein for one in sightings}}
        for one in sightings:
            self._by_protein[human[one.protein]].append(one)
        self._human = human
        self._terms = {protein: terms_of(protein, lexicon) for protein in self._by_protein}
        self.row = lru_cache(256)(self._row)

    def annotated_with(self, term: str) -> list[Sighting]:
        return [one for protein, terms in self._terms.items() if term in terms for one in self._by_protein[protein]]

    @cached_property
    def disagreeing(self) -> list[ProteinLocations]:
        ranked = sorted(self._by_protein.items(), key=lambda item: (-len({one.paper_id for one in item[1]}), item[0]))
        summaries = (_summary(protein, sightings, self._lexicon) for protein, sightings in ranked)
        return [summary for summary in summaries if summary.conflicts]

    def _row(self, term: str) -> list[Seen]:
        return _counts(self.annotated_with(term), self._human)


def _human(link: str, lexicon: Lexicon) -> str:
    entry = lexicon.entry(link)
    return entry.human or link if entry else link


def _summary(protein: str, sightings: list[Sighting], lexicon: Lexicon) -> ProteinLocations:
    name, components = lexicon.name(protein), lexicon.components(protein)
    expected = expected_patterns({component.id for component in components}, terms_of(protein, lexicon))
    entry = lexicon.entry(protein)
    return ProteinLocations(
        protein=name or protein,
        protein_id=protein if name else None,
        seen=[seen for seen in _counts(sightings, {one.protein: protein for one in sightings}) if seen.panels],
        go=[GoTerm(id=component.id, name=component.name) for component in components],
        expected=expected,
        # The members of a family may well be in different places.
        conflicts=conflicts(sightings, expected) if entry and not entry.is_family else [],
    )


def _counts(sightings: Iterable[Sighting], human: dict[str, str]) -> list[Seen]:
    by_location: dict[str, list[Sighting]] = defaultdict(list)
    for one in sightings:
        by_location[one.pattern].append(one)
        by_location[one.structure or ""].append(one)
    return [
        Seen(
            location=location,
            papers=len({one.paper_id for one in by_location[location]}),
            panels=len({one.panel_id for one in by_location[location]}),
            proteins=len({human[one.protein] for one in by_location[location]}),
        )
        for location in LOCATIONS
    ]
