import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from filelock import FileLock

from slif.errors import InputError
from slif.records.access import Caller
from slif.search import facets, generation, index, paging
from slif.search.engine import Engine
from slif.store.store import Store
from tests.search.making import figure, gel, ids, image, look, search
from tests.support import eventually, put_paper


def put(store, name, caption="A blot.", panels=1, **options):
    parts = [("Lysates." + " More." * place, gel("p53")) for place in range(panels)]
    put_paper(store, name, [figure(f"{name}-1", caption, *parts)], **options)


def generations(store):
    return [path for path in store.index_dir.iterdir() if path.is_dir()]


def test_a_query_sees_every_change_before_it(store):
    engine = Engine(store)
    assert ids(engine) == []
    put(store, "one", "Old words.")
    assert ids(engine, "old") == ["one-1.a"]
    put(store, "one", "New words.")
    assert (ids(engine, "old"), ids(engine, "words")) == ([], ["one-1.a"])
    store.writer.remove("one", Caller.operator())
    assert ids(engine) == []


@pytest.mark.parametrize("harm", ["deleted", "damaged"])
def test_a_lost_index_is_rebuilt(local_store, harm):
    put(local_store, "one")
    running = Engine(local_store)
    running.catch_up()
    if harm == "deleted":
        shutil.rmtree(local_store.index_dir)
    else:
        (generations(local_store)[0] / "meta.json").write_text("{")
    put(local_store, "two")
    assert len(ids(Engine(local_store))) == len(ids(running)) == 2
    assert len(generations(local_store)) == 1


def test_an_interrupted_writer_leaves_no_trace(local_store, monkeypatch):
    engine = Engine(local_store)
    engine.catch_up()
    put(local_store, "one", panels=2)
    with monkeypatch.context() as patch:
        patch.setattr(generation.Writer, "commit", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            engine.catch_up()
    assert sorted(ids(engine)) == ["one-1.a", "one-1.b"]


def test_a_broken_record_does_not_stop_the_search(local_store, caplog):
    broken = figure("broken-1", "A blot.", ("Lysates.", gel("p53")))
    broken.texts = []
    put_paper(local_store, "broken", [broken])
    put(local_store, "one")
    assert ids(Engine(local_store)) == ["one-1.a"]
    assert "broken could not be indexed" in caplog.text


def test_several_writers_index_each_paper_once(local_store):
    def work(number):
        with Store(local_store.settings) as store:
            engine = Engine(store)
            for name in (f"p{number}x{turn}" for turn in range(3)):
                put(store, name)
                engine.catch_up()

    with ThreadPoolExecutor(3) as threads:
        list(threads.map(work, range(3)))
    assert search(Engine(local_store)).total == 9


def test_a_withdrawn_paper_is_hidden_while_another_writer_is_busy(local_store, monkeypatch):
    monkeypatch.setattr(index, "WRITER_PATIENCE_SECONDS", 0)
    put(local_store, "one")
    put(local_store, "two")
    engine = Engine(local_store)
    engine.catch_up()
    local_store.writer.set_public("one", Caller.operator(), public=False)
    with FileLock(local_store.index_dir / "write.lock"):
        assert ids(engine) == ["two-1.a"]


def test_following_indexes_without_a_query(local_store):
    indexed = []
    with Engine(local_store, lambda done, _: indexed.append(done)).following():
        put(local_store, "one")
        assert eventually(lambda: indexed)


@pytest.mark.parametrize(("q", "sort"), [("lysates", "relevance"), ("type:gel", "relevance"), ("lysates", "newest")])
@pytest.mark.parametrize("group", ["panels", "papers"])
def test_pages_neither_repeat_nor_skip_while_papers_come_and_go(local_store, q, sort, group):
    for number in range(8):
        put(local_store, f"p{number}", panels=3, year=2000 + number % 3)
    engine = Engine(local_store)
    options = {"q": q, "sort": sort, "group": group}
    expected, page = ids(engine, **options), search(engine, limit=3, **options)
    seen, gone = [hit.id for hit in page.hits], page.hits[0].paper_id
    local_store.writer.remove(gone, Caller.operator())
    for number in range(3):
        put(local_store, f"new{number}", panels=3, year=2000 + number)
    while page.cursor:
        page = search(engine, limit=3, cursor=page.cursor, **options)
        seen += [hit.id for hit in page.hits]
    assert [name for name in seen if not name.startswith(("new", gone))] == [
        n for n in expected if not n.startswith(gone)
    ]
    assert len(set(seen)) == len(seen)


def test_a_cursor_fits_only_its_query(library):
    page = search(library, "starvation", limit=1, sort="newest")
    assert page.next == f"/v1/search?q=starvation&sort=newest&limit=1&cursor={page.cursor}"
    with pytest.raises(InputError, match="another query"):
        search(library, "lysates", cursor=page.cursor, sort="newest")
    with pytest.raises(InputError, match="not a cursor"):
        search(library, "lysates", cursor="nonsense é")


@pytest.mark.parametrize("at_once", [True, False])
def test_the_same_picture_in_two_versions_shows_once(local_store, at_once):
    def version(name, year, second_look, size):
        looks = (look(1), second_look)
        shape = {"width": 3 * size, "height": 2 * size}
        figures = [
            figure(f"{name}-{n}", f"Blot {n} of the {name}.", ("Lysates.", gel("p53", embedding=seen)), **shape)
            for n, seen in enumerate(looks)
        ]
        images = [image(item.id) for item in figures]
        put_paper(local_store, name, figures, images=images, title="What p53 does in starved cells", year=year)

    engine = Engine(local_store)
    version("preprint", 2020, look(2), 300)
    if not at_once:
        engine.catch_up()
    version("article", 2021, look(3), 500)
    result = search(engine, "lysates")
    assert sorted(hit.id for hit in result.hits) == ["article-0.a", "article-1.a", "preprint-1.a"]
    assert result.total == result.facets[0].values[0].count == search(engine, group="figures").total == 3
    assert sorted(ids(engine, "fulltext:starved")) == sorted(hit.id for hit in result.hits)
    assert sorted(ids(engine, "year:2020")) == ["preprint-0.a", "preprint-1.a"]


def test_very_many_results_are_estimated_and_say_so(local_store, monkeypatch):
    figures = [figure(f"big-{n}", "Blots.", ("Lysates.", gel("p53") if n % 2 else gel("LC3"))) for n in range(400)]
    put_paper(local_store, "big", figures)
    monkeypatch.setattr(facets, "MAX_COUNTED", 200)
    monkeypatch.setattr(facets, "COUNTED_SHARE", 1)  # a sample of 200, where 50 would be too noisy to check
    monkeypatch.setattr(paging, "MAX_GROUPED_EXACTLY", 200)
    result = search(Engine(local_store), "type:gel", group="figures")
    assert result.facets_estimated and result.total_estimated
    assert result.total == pytest.approx(400, rel=0.05)
    proteins = next(facet for facet in result.facets if facet.field == "protein")
    assert [value.count for value in proteins.values] == pytest.approx([200, 200], rel=0.2)


def test_estimates_under_fulltext_count_only_its_papers(local_store, monkeypatch):
    for paper, body in (("fed", "Given rapamycin."), ("starved", "Given nothing.")):
        panels = (("Lysates.", gel("p53" if paper == "fed" else "LC3")), ("Growth.", gel("GAPDH")))
        put_paper(local_store, paper, [figure(f"{paper}-{n}", "Blots.", *panels) for n in range(100)], body=body)
    monkeypatch.setattr(facets, "MAX_COUNTED", 50)
    result = search(Engine(local_store), "fulltext:rapamycin of type:gel")
    proteins = next(facet for facet in result.facets if facet.field == "protein")
    assert result.facets_estimated
    assert {value.value: value.count for value in proteins.values} == {"GAPDH": 100, "TP53": 100}
