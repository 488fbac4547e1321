import pytest

from slif.errors import InputError
from slif.records.access import Caller
from slif.store.checks import check_store
from slif.store.copying import copy_store
from slif.store.settings import StoreSettings
from slif.store.store import Store
from tests.support import put_paper


def everything(store):
    return store.papers.for_indexing(change.paper_id for change in store.changes.since(0))


def test_a_store_survives_a_move_and_a_backup(examples_store, store, tmp_path):
    examples_store.artefacts.publish("model", b"weights")
    put_paper(examples_store, "secret", owner="lab")
    copy_store(examples_store.settings, store.settings)
    backup = StoreSettings.in_folder(tmp_path / "backup")
    copy_store(store.settings, backup)
    with Store(backup) as copy:
        assert everything(copy) == everything(examples_store)
        assert copy.papers.counts(Caller()).papers == len(everything(copy)) - 1 > 0
        assert copy.artefacts.active("model").data == b"weights"
    assert all(check.ok for check in check_store(backup, deep=True, sweep=True))


def test_nothing_is_overwritten(examples_store, store):
    put_paper(store, "mine")
    with pytest.raises(InputError, match="empty"):
        copy_store(examples_store.settings, store.settings)
    assert list(everything(store)) == ["mine"]
