from concurrent.futures import ThreadPoolExecutor
from itertools import permutations

import pytest

from slif.jobs.ingestion import Ingestion
from slif.records.access import OPERATOR, Caller
from slif.store.writer import images_of
from tests.documents import document, figure, loose_image, picture

ANYONE = Caller()


@pytest.fixture
def add(store, pool):
    def add(item, owner=OPERATOR):
        store.holds.put("job", {image.key: image.data for image in images_of(item)})
        return Ingestion(store, pool).add(item, owner)

    return add


def test_ingesting_twice_changes_nothing(store, add):
    paper = document("jats", figure(1, shade=10), pmcid="PMC1")
    first, head = add(paper), store.changes.head()
    second = add(paper)
    assert (first.change, second.change, second.paper_id) == ("added", "skipped", first.paper_id)
    assert store.changes.head() == head


def test_three_forms_become_one_paper_in_any_order(store, add):
    forms = [
        document("jats", figure(1), title="Text", pmcid="PMC1"),
        document("pdf", figure(1, shade=10), doi="10.1/x"),
        document("jats", figure(1), title="Text", pmcid="PMC1", doi="10.1/x"),
    ]
    for order in permutations(forms):
        ids = [add(form).paper_id for form in order]
        stored = store.papers.paper("10.1/x", ANYONE)
        assert store.papers.counts(ANYONE) == (1, 1, 0)
        assert (stored.paper.reference.title, [*stored.image_keys.values()]) == ("Text", [picture(10).key])
        assert {store.papers.paper(name, ANYONE).paper.id for name in [*ids, "PMC1"]} == {stored.paper.id}
        store.writer.remove("PMC1", Caller.operator())


def test_forms_that_arrive_at_once_are_all_merged(store, add):
    forms = [
        document("jats", figure(1), title="Text", doi="10.1/x"),
        document("pdf", figure(1, shade=10), doi="10.1/x"),
    ]
    with ThreadPoolExecutor() as threads:
        assert len({outcome.paper_id for outcome in threads.map(add, forms)}) == 1
    stored = store.papers.paper("10.1/x", ANYONE)
    assert (stored.paper.reference.title, len(stored.image_keys)) == ("Text", 1)


def test_an_older_version_does_not_replace_a_newer(store, add):
    add(document("jats", figure(1, shade=10), title="Second", pmcid="PMC1", version=2))
    assert add(document("jats", figure(1, shade=20), title="First", pmcid="PMC1", version=1)).change == "skipped"
    assert add(document("jats", figure(1, shade=30), title="Third", pmcid="PMC1", version=3)).change == "updated"
    assert store.papers.paper("PMC1", ANYONE).paper.reference.title == "Third"


def test_a_labs_upload_never_replaces_a_public_paper(store, add):
    add(document("jats", title="Public", pmcid="PMC1"))
    assert add(document("jats", title="Ours", pmcid="PMC1"), owner="lab").change == "added"
    assert store.papers.paper("PMC1", ANYONE).paper.reference.title == "Public"
    assert store.papers.paper("PMC1", Caller(owner="lab")).paper.reference.title == "Ours"
    store.writer.set_public("PMC1", Caller(owner="lab"), public=True)
    assert store.papers.paper("PMC1", ANYONE).paper.reference.title == "Public"


def test_papers_that_share_only_a_doi_stay_apart(store, add):
    for pmcid in ("PMC1", "PMC2"):
        assert add(document("jats", title=pmcid, pmcid=pmcid, doi="10.1/meeting")).change == "added"
    assert [store.papers.paper(name, ANYONE).paper.reference.title for name in ("PMC1", "PMC2")] == ["PMC1", "PMC2"]


def test_an_images_caption_can_be_edited_and_the_edit_taken_back(store, add):
    outcomes = [add(loose_image(10, caption)) for caption in ("First.", "Second.", "First.")]
    assert [outcome.change for outcome in outcomes] == ["added", "updated", "updated"]
    assert store.papers.paper(outcomes[0].paper_id, ANYONE).figures[0].caption == "First."
    assert add(loose_image(20, "First.")).change == "added"


def test_reanalysis_of_a_current_paper_writes_nothing(store, pool, add):
    paper_id = add(document("jats", figure(1, shade=10))).paper_id
    head = store.changes.head()
    assert Ingestion(store, pool).reanalyze(paper_id).reason == "up to date"
    assert store.changes.head() == head
