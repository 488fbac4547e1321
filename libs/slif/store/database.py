"""Connections and transactions, alike on SQLite and PostgreSQL."""

import sqlite3
import weakref
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import URL, Connection, create_engine, event, inspect, make_url, text, update
from sqlalchemy.exc import InterfaceError, OperationalError

from slif.errors import UnavailableError
from slif.store import schema
from slif.store.settings import StoreSettings

REVISION = "0001"
"""The latest migration. Known here so that opening a current store need not load Alembic."""
LOCK_WAIT_SECONDS = 60
CONNECT_SECONDS = 5


class Database:
    def __init__(self, settings: StoreSettings) -> None:
        self.is_local = settings.database_url is None
        if settings.database_url is None:
            self.url = URL.create("sqlite", database=str(settings.sqlite_path))
            self.engine = create_engine(self.url, connect_args={"timeout": LOCK_WAIT_SECONDS}, max_overflow=-1)
            event.listen(self.engine, "connect", _configure_sqlite)
            event.listen(self.engine, "begin", _begin_sqlite)
        else:
            self.url = make_url(settings.database_url.get_secret_value()).set(drivername="postgresql+psycopg")
            self.engine = create_engine(self.url, pool_pre_ping=True, connect_args={"connect_timeout": CONNECT_SECONDS})
        # The analysers keep theirs for as long as they live, and never close it.
        weakref.finalize(self, self.engine.dispose)

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """Sees one moment of the database, so never half of a paper."""
        with _outages(), self.engine.connect() as connection:
            yield connection if self.is_local else connection.execution_options(isolation_level="REPEATABLE READ")

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """A transaction that no other writer runs beside. Keep it short."""
        with _outages(), self.engine.begin() as connection:
            connection.execute(update(schema.head).values(last_change=schema.head.c.last_change))
            yield connection

    def revision(self) -> str | None:
        with self.read() as connection:
            if not inspect(connection).has_table("alembic_version"):
                return None
            revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
            return revision

    def close(self) -> None:
        self.engine.dispose()


@contextmanager
def _outages() -> Iterator[None]:
    try:
        yield
    except (OperationalError, InterfaceError) as error:
        cause = str(error.orig).partition("\n")[0]
        raise UnavailableError(f"the database cannot be used: {cause}") from error


def _configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None
    connection.execute("PRAGMA foreign_keys=ON")


def _begin_sqlite(connection: Connection) -> None:
    # Python's driver would begin only before a write, which leaves reads without a snapshot.
    connection.exec_driver_sql("BEGIN")
