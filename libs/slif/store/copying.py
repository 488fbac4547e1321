"""Copies one store into another: a backup, a restore, or a laptop's move to a cluster."""

from sqlalchemy import ColumnElement, Connection, Table, exists, insert, select

from slif.errors import InputError
from slif.store import schema
from slif.store.changes import log_change
from slif.store.holds import ARTEFACT
from slif.store.settings import StoreSettings
from slif.store.store import Store

BATCH = 200
# Jobs belong to the workers of the store that they were given to.
CONTENT = (
    schema.papers,
    schema.aliases,
    schema.forms,
    schema.figures,
    schema.assertions,
    schema.paper_tables,
    schema.artefacts,
    schema.corrections,
)


def copy_store(source_settings: StoreSettings, target_settings: StoreSettings) -> int:
    """Copies one moment of the source, all or nothing, and returns the number of papers."""
    if not source_settings.exists:
        raise InputError(f"there is no store in {source_settings.data_dir}")
    with Store(source_settings) as source, Store(target_settings) as target, source.database.read() as reading:
        with target.database.read() as connection:
            _require_empty(connection)
        held = schema.holds.c.holder.in_(select(schema.papers.c.id)) | schema.holds.c.holder.startswith(ARTEFACT)
        for key in reading.scalars(select(schema.holds.c.key).where(held).distinct()):
            target.objects.put(key, source.objects.get(key))
        with target.database.write() as writing:
            _require_empty(writing)
            for table in CONTENT:
                _copy(reading, writing, table)
            _copy(reading, writing, schema.holds, held)
            _copy(reading, writing, schema.api_keys, schema.api_keys.c.id.not_in(_key_ids(writing)))
            paper_ids = reading.scalars(select(schema.papers.c.id)).all()
            for paper_id in paper_ids:
                log_change(writing, paper_id)
    return len(paper_ids)


def _require_empty(connection: Connection) -> None:
    if any(connection.scalar(select(exists().select_from(table))) for table in CONTENT):
        raise InputError("the target already holds a store's content; give an empty one")


def _key_ids(connection: Connection) -> list[str]:
    return list(connection.scalars(select(schema.api_keys.c.id)))


def _copy(reading: Connection, writing: Connection, table: Table, *conditions: ColumnElement[bool]) -> None:
    rows = reading.execute(select(table).where(*conditions).execution_options(yield_per=BATCH))
    for batch in rows.mappings().partitions():
        writing.execute(insert(table), [dict(row) for row in batch])
