"""Writes papers, each whole in one transaction."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pydantic import TypeAdapter
from sqlalchemy import Connection, delete, insert, select, update
from sqlalchemy import Table as SqlTable

from slif.errors import ForbiddenError
from slif.images import FigureImage
from slif.pipeline import Analysis, Step
from slif.records.access import Caller
from slif.records.figure import Figure
from slif.records.paper import Paper, Table
from slif.records.sources import Document
from slif.store.assertions import write_assertions
from slif.store.changes import log_change
from slif.store.database import Database
from slif.store.holds import Holds, set_holds
from slif.store.objects import Objects
from slif.store.papers import find_paper
from slif.store.schema import aliases, changes, figures, forms, paper_tables, papers

STEPS = TypeAdapter(list[Step])


@dataclass
class Known:
    """All that is stored about a paper."""

    id: str
    owner: str
    public: bool
    change: int = 0
    aliases: set[str] = field(default_factory=set)
    forms: list[Document] = field(default_factory=list)
    analyses: dict[str, Analysis] = field(default_factory=dict)


@dataclass
class Revision:
    """A paper as it is to be stored."""

    paper: Paper
    aliases: set[str]
    forms: list[Document]
    analyses: list[Analysis] = field(default_factory=list)
    images: list[FigureImage | None] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


class ConflictError(Exception):
    """Another writer changed the paper first: read it again."""


def images_of(document: Document) -> list[FigureImage]:
    return [image for image in (*(f.image for f in document.figures), *(t.image for t in document.tables)) if image]


class PaperWriter:
    def __init__(self, database: Database, objects: Objects, holds: Holds) -> None:
        self._database = database
        self._objects = objects
        self._holds = holds

    def ids_of(self, owner: str, names: Sequence[str]) -> list[str]:
        """The owner's papers that have any of these aliases."""
        with self._database.read() as connection:
            return sorted(set(_owners_aliases(connection, owner, set(names)).values()))

    def all_ids(self) -> list[str]:
        with self._database.read() as connection:
            return list(connection.scalars(select(papers.c.id)))

    def load(self, paper_id: str) -> Known | None:
        with self._database.read() as connection:
            logged = papers.join(changes, changes.c.paper_id == papers.c.id)
            about = select(papers.c.owner, papers.c.public, changes.c.number).select_from(logged)
            row = connection.execute(about.where(papers.c.id == paper_id)).first()
            if row is None:
                return None
            names = set(connection.scalars(select(aliases.c.alias).where(aliases.c.paper_id == paper_id)))
            documents = connection.scalars(select(forms.c.document).where(forms.c.paper_id == paper_id)).all()
            analyses = {
                part.id: Analysis(figure=Figure.model_validate_json(part.record), steps=STEPS.validate_json(part.steps))
                for part in connection.execute(select(figures).where(figures.c.paper_id == paper_id))
            }
        return Known(paper_id, row.owner, row.public, row.number, names, list(map(self.parse, documents)), analyses)

    def parse(self, document: str) -> Document:
        return Document.model_validate_json(document, context={"fetch": self._objects.get})

    def commit(self, revision: Revision, replaces: Sequence[Known], apart: Sequence[str] = ()) -> None:
        """`apart` names papers that share an alias with this one and yet are others; they keep that alias."""
        paper = revision.paper
        with self._database.write() as connection:
            taken = _owners_aliases(connection, paper.owner, revision.aliases)
            _check_unchanged(connection, replaces, {*taken.values()} - {*apart})
            released: set[str] = set()
            for known in replaces:
                released |= _delete(connection, known.id)
            _insert(connection, revision, {name for name in revision.aliases if taken.get(name) not in apart})
            keys = {image.key for form in revision.forms for image in images_of(form)}
            set_holds(connection, paper.id, keys)
            log_change(connection, paper.id)
        self._holds.delete_unheld(released - keys)

    def remove(self, name: str, caller: Caller) -> str:
        """Deletes a paper and the images that nothing else uses. Returns its id."""
        with self._database.write() as connection:
            paper_id = _own_paper(connection, name, caller)
            released = _delete(connection, paper_id)
        self._holds.delete_unheld(released)
        return paper_id

    def set_public(self, name: str, caller: Caller, *, public: bool) -> str:
        with self._database.write() as connection:
            paper_id = _own_paper(connection, name, caller)
            connection.execute(update(papers).where(papers.c.id == paper_id).values(public=public))
            log_change(connection, paper_id)
        return paper_id


def _own_paper(connection: Connection, name: str, caller: Caller) -> str:
    row = find_paper(connection, name, caller)
    if row.owner != caller.owner and "admin" not in caller.roles:
        raise ForbiddenError(f"only its owner or an admin can change the paper {name}")
    return str(row.id)


def _owners_aliases(connection: Connection, owner: str, names: set[str]) -> dict[str, str]:
    query = select(aliases.c.alias, aliases.c.paper_id).where(aliases.c.owner == owner, aliases.c.alias.in_(names))
    return {row.alias: row.paper_id for row in connection.execute(query)}


def _check_unchanged(connection: Connection, replaces: Sequence[Known], aliased: set[str]) -> None:
    expected = {known.id: known.change for known in replaces}
    current = connection.execute(select(changes).where(changes.c.paper_id.in_(expected)))
    if aliased - expected.keys() or {row.paper_id: row.number for row in current} != expected:
        raise ConflictError


def _delete(connection: Connection, paper_id: str) -> set[str]:
    connection.execute(delete(papers).where(papers.c.id == paper_id))
    log_change(connection, paper_id)
    return set_holds(connection, paper_id, set())


def _insert(connection: Connection, revision: Revision, names: set[str]) -> None:
    paper = revision.paper
    connection.execute(insert(papers).values(paper.model_dump() | {"reference": paper.reference.model_dump_json()}))
    parts: dict[SqlTable, list[dict[str, object]]] = {
        aliases: [{"alias": name, "owner": paper.owner} for name in names],
        forms: [{"form": form.form, "document": form.model_dump_json()} for form in revision.forms],
        figures: [
            {
                "id": analysis.figure.id,
                "position": position,
                "image_key": image.key if image and analysis.figure.width else None,
                "record": analysis.figure.model_dump_json(),
                "steps": STEPS.dump_json(analysis.steps).decode(),
            }
            for position, (analysis, image) in enumerate(zip(revision.analyses, revision.images, strict=True))
        ],
        paper_tables: [
            {"id": table.id, "position": position, "record": table.model_dump_json()}
            for position, table in enumerate(revision.tables)
        ],
    }
    for table, rows in parts.items():
        if rows:
            connection.execute(insert(table), [row | {"paper_id": paper.id} for row in rows])
    write_assertions(connection, paper.id, (analysis.figure for analysis in revision.analyses))
