"""The change log, from which indexes follow the database."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from slif.store.database import Database
from slif.store.schema import changes, head


class Change(NamedTuple):
    number: int
    paper_id: str


class Head(NamedTuple):
    store_id: str
    """Differs between stores, and after a restore: an index that followed another one must be rebuilt."""
    last_change: int


class Changes:
    def __init__(self, database: Database) -> None:
        self._database = database

    def head(self) -> Head:
        with self._database.read() as connection:
            return Head(*connection.execute(select(head.c.store_id, head.c.last_change)).one())

    def since(self, number: int, limit: int = 1000) -> list[Change]:
        """The papers that were stored, changed or removed after this change, each once, in commit order."""
        newer = select(changes.c.number, changes.c.paper_id).where(changes.c.number > number)
        with self._database.read() as connection:
            return [Change(*row) for row in connection.execute(newer.order_by(changes.c.number).limit(limit))]


def log_change(connection: Connection, paper_id: str) -> None:
    count_up = update(head).values(last_change=head.c.last_change + 1).returning(head.c.last_change)
    number = connection.scalar(count_up)
    connection.execute(delete(changes).where(changes.c.paper_id == paper_id))
    connection.execute(insert(changes).values(paper_id=paper_id, number=number))
