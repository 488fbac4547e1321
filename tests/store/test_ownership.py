import pytest

from slif.errors import ForbiddenError, NotFoundError
from slif.records.access import Caller
from slif.records.figure import Figure, Panel
from slif.records.paper import Table
from tests.documents import picture
from tests.support import put_paper

LAB, OTHER_LAB = Caller(owner="lab"), Caller(owner="other")
FETCHES = [("paper", "p"), ("figure", "p-1"), ("panel", "p-1.a"), ("table", "p-t")]


@pytest.fixture(autouse=True)
def _private_paper(store):
    figure = Figure(id="p-1", width=64, height=48, panels=[Panel(label="A")])
    put_paper(store, "p", [figure], tables=[Table(id="p-t")], images=[picture(0)], owner="lab")


def test_a_private_paper_exists_only_for_its_owner(store):
    for kind, name in FETCHES:
        assert getattr(store.papers, kind)(name, LAB)
        for stranger in (OTHER_LAB, Caller(), Caller.operator()):
            with pytest.raises(NotFoundError):
                getattr(store.papers, kind)(name, stranger)
    assert store.papers.counts(OTHER_LAB) == (0, 0, 0)
    assert store.papers.counts(LAB) == (1, 1, 1)


def test_publishing_shows_it_to_all_and_leaves_it_the_owners(store):
    with pytest.raises(NotFoundError):
        store.writer.set_public("p", OTHER_LAB, public=True)
    before = store.changes.head().last_change
    store.writer.set_public("p", LAB, public=True)
    assert store.papers.figure("p-1", Caller()).image.data == picture(0).data
    assert [change.paper_id for change in store.changes.since(before)] == ["p"]
    with pytest.raises(ForbiddenError):
        store.writer.remove("p", OTHER_LAB)


def test_odd_ids_are_simply_not_found(store):
    for kind, _ in FETCHES:
        with pytest.raises(NotFoundError):
            getattr(store.papers, kind)("p\0'; --.a", LAB)
