"""The one path by which records are fetched. What a caller may not see does not exist for it."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, Select, func, or_, select
from sqlalchemy import Table as SqlTable

from slif.errors import NotFoundError
from slif.identity import alias_for, figure_id_of
from slif.images import FigureImage
from slif.records.access import OPERATOR, Caller
from slif.records.figure import Figure, Panel
from slif.records.paper import Paper, Reference, Table
from slif.store.database import Database
from slif.store.objects import Objects
from slif.store.schema import aliases, figures, paper_tables, papers


class StoredPaper(NamedTuple):
    paper: Paper
    figures: list[Figure]
    tables: list[Table]
    image_keys: dict[str, str]
    """By figure id, for the figures that have an image."""


class StoredFigure(NamedTuple):
    paper: Paper
    """Without its abstract and body."""
    figure: Figure
    image: FigureImage | None


class StoredTable(NamedTuple):
    paper: Paper
    """Without its abstract and body."""
    table: Table


class Counts(NamedTuple):
    papers: int
    figures: int
    tables: int


class Papers:
    def __init__(self, database: Database, objects: Objects) -> None:
        self._database = database
        self._objects = objects

    def paper(self, name: str, caller: Caller) -> StoredPaper:
        """By id, PMCID, DOI or PMID."""
        with self._database.read() as connection:
            return _whole(connection, find_paper(connection, name, caller))

    def for_indexing(self, paper_ids: Iterable[str]) -> dict[str, StoredPaper]:
        """Whoever owns them; removed papers are left out. Only for code that keeps their owner and visibility."""
        with self._database.read() as connection:
            rows = connection.execute(select(papers).where(papers.c.id.in_(list(paper_ids)))).all()
            return {row.id: _whole(connection, row) for row in rows}

    def figures(self, figure_ids: Iterable[str], caller: Caller) -> dict[str, StoredFigure]:
        """Those that exist, by id."""
        query = _parts(figures, figure_ids, caller).add_columns(figures.c.image_key)
        with self._database.read() as connection:
            return {row.id: self._figure(row) for row in connection.execute(query)}

    def figure(self, figure_id: str, caller: Caller) -> StoredFigure:
        if found := self.figures([figure_id], caller).get(figure_id):
            return found
        raise NotFoundError(f"there is no figure {figure_id}")

    def sample(self, caller: Caller, size: int, start: str) -> list[StoredFigure]:
        """The figures whose ids follow `start`, wrapping round. Ids begin with a hash, so these are random papers."""
        visible = select(figures.c.id).join(papers).where(visible_to(caller)).order_by(figures.c.id)
        ids: list[str] = []
        with self._database.read() as connection:
            for side in (figures.c.id >= start, figures.c.id < start):
                ids += connection.scalars(visible.where(side).limit(size - len(ids)))
        return list(self.figures(ids, caller).values())

    def panel(self, panel_id: str, caller: Caller) -> tuple[StoredFigure, Panel]:
        for stored in self.figures([figure_id_of(panel_id)], caller).values():
            for panel in stored.figure.panels:
                if panel.id == panel_id:
                    return stored, panel
        raise NotFoundError(f"there is no panel {panel_id}")

    def tables(self, table_ids: Iterable[str], caller: Caller) -> dict[str, StoredTable]:
        with self._database.read() as connection:
            rows = connection.execute(_parts(paper_tables, table_ids, caller))
            return {
                row.id: StoredTable(_paper(row, row.paper_id), Table.model_validate_json(row.record)) for row in rows
            }

    def table(self, table_id: str, caller: Caller) -> StoredTable:
        if found := self.tables([table_id], caller).get(table_id):
            return found
        raise NotFoundError(f"there is no table {table_id}")

    def counts(self, caller: Caller) -> Counts:
        count = select(func.count()).where(visible_to(caller))
        with self._database.read() as connection:
            sources = (papers, figures.join(papers), paper_tables.join(papers))
            return Counts(*(connection.scalar(count.select_from(source)) or 0 for source in sources))

    def _figure(self, row: Row[Any]) -> StoredFigure:
        image = FigureImage(row.image_key, self._objects.get) if row.image_key else None
        return StoredFigure(_paper(row, row.paper_id), Figure.model_validate_json(row.record), image)


def visible_to(caller: Caller) -> ColumnElement[bool]:
    return or_(papers.c.public, papers.c.owner == caller.owner)


def find_paper(connection: Connection, name: str, caller: Caller) -> Row[Any]:
    """Where several owners have a paper of this name, the caller's own comes first."""
    by_alias = select(aliases.c.paper_id).where(aliases.c.alias == alias_for(name))
    for named in (papers.c.id == name, papers.c.id.in_(by_alias)):
        rows = connection.execute(select(papers).where(named, visible_to(caller))).all()
        if rows:
            return min(rows, key=lambda row: (row.owner != caller.owner, row.owner != OPERATOR))
    raise NotFoundError(f"there is no paper {name}")


def _parts(table: SqlTable, ids: Iterable[str], caller: Caller) -> Select[Any]:
    columns = (table.c.id, table.c.paper_id, table.c.record, papers.c.owner, papers.c.public, papers.c.reference)
    return select(*columns).join_from(table, papers).where(table.c.id.in_(list(ids)), visible_to(caller))


def _paper(row: Row[Any], paper_id: str, abstract: str = "", body: str = "") -> Paper:
    reference = Reference.model_validate_json(row.reference)
    return Paper(id=paper_id, reference=reference, owner=row.owner, public=row.public, abstract=abstract, body=body)


def _whole(connection: Connection, row: Row[Any]) -> StoredPaper:
    def parts(table: SqlTable, *columns: ColumnElement[Any]) -> list[Row[Any]]:
        query = select(table.c.id, table.c.record, *columns).where(table.c.paper_id == row.id)
        return list(connection.execute(query.order_by(table.c.position)))

    figure_rows = parts(figures, figures.c.image_key)
    return StoredPaper(
        _paper(row, row.id, row.abstract, row.body),
        [Figure.model_validate_json(part.record) for part in figure_rows],
        [Table.model_validate_json(part.record) for part in parts(paper_tables)],
        {part.id: part.image_key for part in figure_rows if part.image_key},
    )
