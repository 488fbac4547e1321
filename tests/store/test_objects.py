import pytest

from slif.errors import NotFoundError
from slif.records.access import Caller
from slif.records.figure import Figure
from slif.store.objects import temporary
from tests.documents import picture
from tests.support import put_paper


def keys(store):
    return {item.key for item in store.objects}


def put(store, paper_id, *shades):
    figures = [Figure(id=f"{paper_id}-{shade}", width=64, height=48) for shade in shades]
    put_paper(store, paper_id, figures, images=[picture(shade) for shade in shades])


def test_removing_a_paper_deletes_only_the_images_that_nothing_else_uses(store):
    put(store, "one", 1, 2)
    put(store, "two", 2, 3)
    store.writer.remove("one", Caller.operator())
    assert keys(store) == {picture(2).key, picture(3).key}


def test_a_replaced_image_is_deleted(store):
    put(store, "one", 1)
    put(store, "one", 2)
    assert keys(store) == {picture(2).key}


def test_the_sweep_takes_leftovers_only_after_the_grace_period(store):
    put(store, "one", 1)
    store.holds.put("a job that was never enqueued", {picture(2).key: picture(2).data})
    store.objects.put("tmp-left-behind", b"x")
    assert store.holds.sweep() == 0
    assert store.holds.sweep(grace=-60) == 2
    assert keys(store) == {picture(1).key}


def test_a_temporary_key_is_gone_afterwards(store):
    with temporary(store.objects, b"posted") as key:
        assert store.objects.get(key) == b"posted"
    with pytest.raises(NotFoundError):
        store.objects.get(key)
