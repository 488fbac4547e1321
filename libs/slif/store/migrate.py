"""Brings a database to this release's tables."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from dbos import run_dbos_database_migrations
from filelock import FileLock
from sqlalchemy import func, select

from slif.errors import SlifError
from slif.store.database import Database

MIGRATION_LOCK = int.from_bytes(b"slif")


def alembic_config() -> Config:
    config = Config()
    config.set_main_option("script_location", "slif.store:migrations")
    return config


def migrate(database: Database) -> None:
    """Safe when several processes start at once."""
    with _alone(database):
        run_dbos_database_migrations(database.url.render_as_string(hide_password=False))
        with database.engine.begin() as connection:
            config = alembic_config()
            config.attributes["connection"] = connection
            try:
                command.upgrade(config, "head")
            except CommandError as error:
                raise SlifError("this store was written by a newer release of SLIF: upgrade to open it") from error


@contextmanager
def _alone(database: Database) -> Iterator[None]:
    if database.is_local:
        with FileLock(Path(f"{database.url.database}.lock")):
            with closing(database.engine.raw_connection()) as raw:
                raw.cursor().execute("PRAGMA journal_mode=WAL")
            yield
        return
    # Outside a transaction: DBOS builds indexes concurrently, which waits for every open one.
    with database.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        while not connection.scalar(select(func.pg_try_advisory_lock(MIGRATION_LOCK))):
            connection.execute(select(func.pg_sleep(0.2)))
        try:
            yield
        finally:
            connection.execute(select(func.pg_advisory_unlock(MIGRATION_LOCK)))
