import json

from sqlalchemy import select, update

from slif.store.schema import figures
from slif.store.writer import STEPS
from tests.support import slif


def first_paper(store):
    return store.papers.for_indexing(store.writer.all_ids()[:1]).popitem()[1]


def test_remove_takes_the_paper_its_index_entries_and_its_images(examples_store):
    stored = first_paper(examples_store)
    slif("remove", stored.paper.id, "PMC404", data_dir=examples_store.folder, status=1)
    hits = json.loads(slif("search", "", "--group", "papers", "--json", data_dir=examples_store.folder).stdout)["hits"]
    assert hits
    assert stored.paper.id not in json.dumps(hits)
    assert not {*stored.image_keys.values()} & {item.key for item in examples_store.objects}


def test_reanalyze_redoes_only_what_is_stale(examples_store):
    stored, papers = first_paper(examples_store), len(examples_store.writer.all_ids())
    chosen = figures.c.id == stored.figures[0].id
    with examples_store.database.write() as connection:
        steps = STEPS.validate_json(connection.scalar(select(figures.c.steps).where(chosen)))
        steps[0].version, steps[0].result = "older", "{}"
        connection.execute(update(figures).where(chosen).values(steps=STEPS.dump_json(steps).decode()))
    report = slif("reanalyze", data_dir=examples_store.folder).stderr
    assert "1 updated" in report
    assert f"{papers - 1} up to date" in report
    assert first_paper(examples_store) == stored


def test_doctor_names_the_paper_whose_image_is_damaged(examples_store, tmp_path):
    stored = first_paper(examples_store)
    examples_store.objects.put(next(iter(stored.image_keys.values())), b"rot")
    assert "FAILED" not in slif("doctor", data_dir=examples_store.folder).stdout
    assert stored.paper.id in slif("doctor", "--deep", data_dir=examples_store.folder, status=1).stdout
    assert "there is none" in slif("doctor", data_dir=tmp_path / "nothing", status=1).stdout
