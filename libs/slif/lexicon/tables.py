"""How a lexicon is stored. The shipped one and one that a user loads are the same kind of SQLite database."""

import json
import sqlite3
import threading
import weakref
from collections.abc import Collection, Iterable, Mapping
from contextlib import closing
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple, Self

from slif.lexicon.names import normalise
from slif.records.captions import EntityType

HUMAN = 9606
FAMILY_PREFIX = "FamPlex"
_TYPES: dict[str, EntityType] = {
    "UniProt": "protein",
    FAMILY_PREFIX: "protein",
    "Cellosaurus": "cell",
    "CL": "cell",
    "GO": "location",
    "NCBITaxon": "organism",
}
_SCHEMA = """
CREATE TABLE entries (
    number INTEGER PRIMARY KEY, id, name, taxon, papers, human, parents, members, components, description
);
CREATE TABLE names (key, entry, kind, uses, PRIMARY KEY (key, entry)) WITHOUT ROWID;
"""
_SELECT = """
SELECT key, kind, uses, id, name, taxon, papers, human, parents, members, components, description
FROM names JOIN entries ON entry = number
"""


class Kind(IntEnum):
    """What a name is to its entry."""

    STANDARD = 0
    SYNONYM = 1
    USAGE = 2
    """No database lists it, but curated articles use it."""
    ACCESSION = 3


class Entry(NamedTuple):
    """A protein, family, cell, location or organism. Lists of ids are joined by spaces."""

    id: str
    name: str
    taxon: int = 0
    papers: int = 0
    """How many articles PubMed links to the gene."""
    human: str = ""
    """The human orthologue of another vertebrate's protein."""
    parents: str = ""
    """A protein's families, or the terms directly above a term."""
    members: str = ""
    """A family's human proteins, or a human protein's orthologues."""
    components: str = ""
    """GO numbers with their evidence codes, as in "5634:IDA,IEA 5829:TAS"."""
    description: str = ""
    """A protein's full name."""

    @property
    def type(self) -> EntityType:
        return _TYPES[self.id.partition(":")[0]]

    @property
    def is_family(self) -> bool:
        return self.id.startswith(FAMILY_PREFIX)


class Match(NamedTuple):
    key: str
    kind: int
    uses: int
    """How many curated articles use the name for this entry."""
    entry: Entry


def accession_key(identifier: str) -> str:
    """A UniProt or Cellosaurus accession says what it is without its prefix; a bare number does not."""
    prefix, _, accession = identifier.partition(":")
    return normalise(accession if prefix.lower() in ("uniprot", "uniprotkb", "cellosaurus") else identifier)


class Tables:
    """One lexicon database, safe to share between threads."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._lock = threading.Lock()
        weakref.finalize(self, connection.close)

    @classmethod
    def from_file(cls, path: Path) -> Self:
        return cls(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True, check_same_thread=False))

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        connection = sqlite3.connect(":memory:", check_same_thread=False)
        connection.deserialize(data)
        return cls(connection)

    def matches(self, keys: Collection[str]) -> list[Match]:
        return self._select("WHERE key IN (SELECT value FROM json_each(?))", json.dumps(list(keys)))

    def starting_with(self, key: str, limit: int) -> list[Match]:
        return self._select(
            f"WHERE key >= ? AND key < ? AND kind < {Kind.ACCESSION} LIMIT ?", key, key + "\uffff", limit
        )

    def _select(self, condition: str, *values: str | int) -> list[Match]:
        with self._lock:
            rows = self._connection.execute(_SELECT + condition, values).fetchall()
        return [Match(key, kind, uses, Entry(*entry)) for key, kind, uses, *entry in rows]


def write_tables(
    entries: Iterable[Entry],
    synonyms: Iterable[tuple[str, str]],
    uses: Mapping[tuple[str, str], int] | None = None,
) -> bytes:
    """A database of the entries, under their names and accessions.

    `synonyms` are pairs of name and id, and `uses` counts articles by key and id.
    """
    entries, uses = list(entries), uses or {}
    numbers = {entry.id: number for number, entry in enumerate(entries)}
    kinds = dict.fromkeys(uses, Kind.USAGE)
    kinds |= {(normalise(name), identifier): Kind.SYNONYM for name, identifier in synonyms}
    kinds |= {(accession_key(entry.id), entry.id): Kind.ACCESSION for entry in entries}
    # An orthologue is found through its human protein, which has all the names of both.
    kinds |= {(normalise(entry.name), entry.id): Kind.STANDARD for entry in entries if not entry.human}
    names = sorted((key, numbers[i], kind, uses.get((key, i), 0)) for (key, i), kind in kinds.items() if key)
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(_SCHEMA)
        rows = ((number, *entry) for number, entry in enumerate(entries))
        connection.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
        connection.executemany("INSERT INTO names VALUES (?, ?, ?, ?)", names)
        connection.executescript("VACUUM")
        return connection.serialize()
