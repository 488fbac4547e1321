from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import text

from slif.errors import SlifError
from slif.store.database import REVISION
from slif.store.migrate import alembic_config
from slif.store.schema import metadata
from slif.store.store import Store
from tests.support import put_paper


def test_the_migrations_build_the_schema(store):
    assert ScriptDirectory.from_config(alembic_config()).get_current_head() == REVISION
    ours = {"include_name": lambda name, kind, _: kind != "table" or name in metadata.tables}
    with store.database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection, opts=ours), metadata) == []


def test_a_store_from_a_newer_release_is_refused(store):
    with store.database.write() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(SlifError, match="newer release"):
        Store(store.settings)


def test_a_reader_of_the_log_misses_no_concurrent_writer(store):
    seen, last = set(), 0
    with ThreadPoolExecutor(4) as threads:
        writes = [threads.submit(put_paper, store, f"p{number}") for number in range(40)]
        while True:
            finished = all(write.done() for write in writes)
            for last, paper_id in store.changes.since(last):  # noqa: B020, B007
                seen.add(paper_id)
            if finished:
                break
    assert seen == {write.result().id for write in writes}
    assert last == store.changes.head().last_change


def test_artefacts_are_versioned_and_can_be_taken_back(store):
    assert store.artefacts.active("model") is None
    assert [store.artefacts.publish("model", data) for data in (b"one", b"two")] == [1, 2]
    assert store.artefacts.active("model") == (2, b"two")
    store.holds.sweep(grace=-60)
    store.artefacts.activate("model", 1)
    assert store.artefacts.active("model") == (1, b"one")
    store.artefacts.activate("model", None)
    assert store.artefacts.active("model") is None
