"""Look-ups in the shipped tables, and in the Swiss-Prot export that a user may have loaded."""

import math
from collections import defaultdict
from collections.abc import Collection
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from slif.analyser import Artefacts, NoArtefacts, checksum
from slif.lexicon.names import normalise
from slif.lexicon.tables import HUMAN, Entry, Kind, Match, Tables, accession_key
from slif.records.captions import EntityType

ARTEFACT = "lexicon"
SHIPPED = Path(__file__).with_name("lexicon.sqlite")
_EXPERIMENTAL = frozenset(["EXP", "IDA", "IPI", "IMP", "IGI", "IEP", "HTP", "HDA", "HMP", "HGI", "HEP"])
_PAGES = {
    "UniProt": "https://www.uniprot.org/uniprotkb/{}",
    "FamPlex": "https://bioregistry.io/fplx:{}",
    "Cellosaurus": "https://www.cellosaurus.org/{}",
    "CL": "https://purl.obolibrary.org/obo/CL_{}",
    "GO": "https://amigo.geneontology.org/amigo/term/GO:{}",
    "NCBITaxon": "https://www.ncbi.nlm.nih.gov/Taxonomy/Browser/wwwtax.cgi?id={}",
}
_CACHED_ENTRIES = 20_000
_NAMES_RANKED_FOR_SUGGESTIONS = 2000


class Component(NamedTuple):
    """A GO cellular component that a protein is annotated with."""

    id: str
    name: str
    evidence: tuple[str, ...]

    @property
    def experimental(self) -> bool:
        return not _EXPERIMENTAL.isdisjoint(self.evidence)


class Lexicon:
    """Opens its tables at first use, follows the active artefact, and is safe to share between threads."""

    def __init__(self, artefacts: Artefacts | None = None) -> None:
        self._artefacts = artefacts or NoArtefacts()
        self._loaded: tuple[int, _Edition] | None = None

    @property
    def version(self) -> str:
        artefact = self._artefacts.active(ARTEFACT)
        return f"{checksum(SHIPPED)}+{artefact.version}" if artefact else checksum(SHIPPED)

    def matches(self, keys: Collection[str]) -> dict[str, list[Match]]:
        """The entries under each normalised name; a key that has none is left out."""
        return self._edition().matches(keys)

    def entry(self, identifier: str) -> Entry | None:
        return self._edition().entry(identifier)

    def entries(self, identifiers: str) -> list[Entry]:
        """For one of an entry's lists of ids."""
        return [entry for entry in map(self._edition().entry, identifiers.split()) if entry]

    def ids(self, entity_type: EntityType, name: str) -> list[str]:
        """What a name or an accession may stand for, the likeliest first."""
        key = accession_key(name)
        found = self.matches([key, key.removesuffix("s")])
        for matches in found.get(key, []), found.get(key.removesuffix("s"), []):
            if typed := [match for match in matches if match.entry.type == entity_type]:
                return [match.entry.id for match in sorted(typed, key=likelihood, reverse=True)]
        return []

    def name(self, identifier: str) -> str | None:
        entry = self.entry(identifier)
        return entry.name if entry else None

    def keys(self, identifier: str) -> list[str]:
        """What to index for a link: itself, its human orthologue, and the families or terms above them."""
        entry = self.entry(identifier)
        above = self.ancestors(entry.human) if entry and entry.human else []
        return list(dict.fromkeys(self.ancestors(identifier) + above))

    def query_keys(self, entity_type: EntityType, name: str) -> list[str]:
        """What to look up in such an index. All names of a protein, and of its orthologues, give the same key."""
        entries = self.entries(" ".join(self.ids(entity_type, name)[:1]))
        return [entry.human or entry.id for entry in entries]

    def ancestors(self, identifier: str) -> list[str]:
        """The entry and all above it, the nearest first."""
        found = [identifier]
        for current in found:
            if entry := self.entry(current):
                found += [parent for parent in entry.parents.split() if parent not in found]
        return found

    def components(self, identifier: str) -> list[Component]:
        """A protein's own annotations or, where it has none, those of its human orthologue."""
        entry = self.entry(identifier)
        if entry and entry.human and not entry.components:
            return self.components(entry.human)
        annotations = (annotation.split(":") for annotation in (entry.components if entry else "").split())
        terms = ((self.entry(f"GO:{number:0>7}"), codes) for number, codes in annotations)
        return [Component(term.id, term.name, tuple(filter(None, codes.split(",")))) for term, codes in terms if term]

    def suggest(self, entity_type: EntityType, prefix: str, limit: int = 10) -> list[str]:
        """Standard names of the entries that have a name starting so, the best known first."""
        key = normalise(prefix)
        matches = (m for t in self._edition().tables for m in t.starting_with(key, _NAMES_RANKED_FOR_SUGGESTIONS))
        ranked = sorted((m for m in matches if m.entry.type == entity_type), key=likelihood, reverse=True)
        return list(dict.fromkeys(match.entry.name for match in ranked))[:limit]

    @staticmethod
    def url(identifier: str) -> str | None:
        prefix, _, accession = identifier.partition(":")
        return _PAGES[prefix].format(accession) if prefix in _PAGES else None

    @cached_property
    def _shipped(self) -> "_Edition":
        return _Edition([Tables.from_file(SHIPPED)])

    def _edition(self) -> "_Edition":
        artefact = self._artefacts.active(ARTEFACT)
        if artefact is None:
            return self._shipped
        if self._loaded is None or self._loaded[0] != artefact.version:
            self._loaded = artefact.version, _Edition([Tables.from_bytes(artefact.data), *self._shipped.tables])
        return self._loaded[1]


def likelihood(match: Match) -> float:
    """Orders the meanings of a name when nothing else is known."""
    entry = match.entry
    is_official = match.kind == Kind.STANDARD and entry.taxon == HUMAN and entry.type == "protein"
    standing = 40 if is_official or match.kind == Kind.ACCESSION else 20 if entry.is_family else -match.kind
    return standing + 3 * math.log1p(match.uses) + math.log1p(entry.papers)


class _Edition:
    """The tables in use at one time. Where two have the same entry, the first one's counts."""

    def __init__(self, tables: list[Tables]) -> None:
        self.tables = tables
        self.entry = lru_cache(_CACHED_ENTRIES)(self._entry)

    def matches(self, keys: Collection[str]) -> dict[str, list[Match]]:
        by_key: defaultdict[str, dict[str, Match]] = defaultdict(dict)
        for tables in self.tables:
            for match in tables.matches(keys):
                first = by_key[match.key].setdefault(match.entry.id, match)
                if first is not match:
                    by_key[match.key][match.entry.id] = match._replace(entry=first.entry)
        return {key: list(matches.values()) for key, matches in by_key.items()}

    def _entry(self, identifier: str) -> Entry | None:
        key = accession_key(identifier)
        return next((m.entry for m in self.matches([key]).get(key, []) if m.entry.id == identifier), None)
