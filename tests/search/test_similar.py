import pytest

from slif.errors import InputError, NotFoundError
from slif.records.access import Caller
from slif.records.paper import Table
from slif.records.search import CountRequest, Example, SearchRequest, SimilarRequest, SuggestRequest
from slif.records.topics import TopicsRequest
from slif.search import facets, similarity
from slif.search.engine import Engine
from slif.search.export import pages
from slif.search.language import QueryError
from slif.search.refitting import fit_topics, fit_topics_if_due
from slif.store.settings import StoreSettings
from slif.store.store import Store
from slif.topics.model import ARTEFACT, TopicModel
from tests.search.making import figure, gel, ids, image, look, search, tile
from tests.support import put_paper

THEMES = {"auto": "autophagy starvation vesicles LC3", "dna": "damage repair checkpoint p53"}
BLOT, DRAWING = 1, 2


def put_themes(store, count=4):
    """Each paper has one theme, and a blot and a drawing of it."""
    for theme, words in THEMES.items():
        for number in range(count):
            name = f"{theme}{number}"
            blot = gel(embedding=look(BLOT, number + 1))
            drawing = tile("illustration", embedding=look(DRAWING, number + 1))
            made = figure(f"{name}-1", f"Study {name}.", (words, blot), (words, drawing))
            put_paper(store, name, [made], images=[image(name)], year=2000 + number)


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    with Store(StoreSettings.in_folder(tmp_path_factory.mktemp("themes"))) as store:
        put_themes(store)
        fit_topics(store, 2)
        yield Engine(store)


def similar(engine, *like, owner=None, **options):
    return engine.similar(SimilarRequest(caller=Caller(owner=owner), like=like, **options))


def nearest(engine, *like, **options):
    return [hit.id for hit in similar(engine, *like, **options).hits]


def topics(engine, owner=None, **options):
    return engine.topics(TopicsRequest(caller=Caller(owner=owner), **options))


def test_by_look_by_topics_and_by_both(engine):
    assert all(name.endswith(".a") for name in nearest(engine, "auto0-1.a", by="look", limit=7))
    assert all(name.startswith("auto") for name in nearest(engine, "auto0-1.a", by="topics", limit=7))
    assert set(nearest(engine, "auto0-1.a", limit=4)) == {"auto0-1.b", "auto1-1.a", "auto2-1.a", "auto3-1.a"}


def test_uninteresting_panels_push_their_like_down(engine):
    assert "auto0-1.b" in nearest(engine, "auto0-1.a", "dna0-1.a", limit=14)
    found = nearest(engine, "auto0-1", "dna0-1", unlike=["dna1-1.b"], limit=6)
    assert all(name.startswith("auto") for name in found)
    assert {name[-1] for name in found[:3]} == {"a"}


def test_a_filter_and_groups(engine):
    assert nearest(engine, "auto0-1.a", q="type:gel year:2002") == ["auto2-1.a", "dna2-1.a"]
    assert nearest(engine, "auto0-1.a", q="year:<2002", group="figures")[0] == "auto1-1"


@pytest.mark.parametrize(("checking_cost", "listed_share"), [(0, 0), (1000, 0), (0, 2)])
def test_a_broad_filter_gives_the_same_as_a_full_listing(local_store, monkeypatch, checking_cost, listed_share):
    figures = [figure(f"big-{n}", "", ("", gel(embedding=look(n % 3, n)))) for n in range(150)]
    put_paper(local_store, "big", figures)
    engine = Engine(local_store)
    monkeypatch.setattr(similarity, "NEIGHBOURS", 10)
    expected = nearest(engine, "big-0.a", q="type:gel")
    monkeypatch.setattr(facets, "MAX_COUNTED", 40)
    monkeypatch.setattr(similarity, "CHECKING_COST", checking_cost)
    monkeypatch.setattr(similarity, "LISTED_SHARE", listed_share)
    assert nearest(engine, "big-0.a", q="type:gel") == expected
    assert len(expected) == 10


def test_pages_of_similar_panels(engine):
    first = similar(engine, "auto0-1.a", limit=5)
    rest = similar(engine, "auto0-1.a", cursor=first.cursor)
    assert [hit.id for hit in first.hits + rest.hits] == nearest(engine, "auto0-1.a")
    assert first.total == len(first.hits + rest.hits)


def test_an_uploaded_example(engine):
    example = Example(looks=[look(DRAWING, 9)], words=["checkpoints"], proteins=["Trp53"])
    assert set(nearest(engine, example=example, limit=4)) == {f"dna{number}-1.b" for number in range(4)}
    with pytest.raises(InputError, match="at least one"):
        similar(engine)


def test_topics_of_the_collection_a_protein_and_a_figure(engine):
    assert [topic.weight for topic in topics(engine).topics] == [0.5, 0.5]
    (topic,) = topics(engine, q="protein:p53").topics
    assert set(topic.title.split(", ")) <= set(THEMES["dna"].split())
    assert [protein.text for protein in topic.proteins] == ["TP53"]
    assert sorted(hit.paper_id for hit in topic.panels) == ["dna0", "dna1", "dna2", "dna3"]
    assert topics(engine, ids=["dna1-1"]).topics[0].id == topic.id
    assert sorted(ids(engine, f"topic:{topic.id}")) == sorted(ids(engine, "damage"))


def test_an_image_without_a_caption_gets_words_and_proteins(local_store):
    for number in range(6):
        parts = [(THEMES[theme], gel(embedding=look(seed, number + 1))) for seed, theme in enumerate(THEMES)]
        put_paper(local_store, f"p{number}", [figure(f"p{number}-1", "", *parts)])
    fit_topics(local_store, 2)
    result = topics(Engine(local_store), example=Example(looks=[look(1, 2)]))
    assert {word.text for word in result.words} == set(THEMES["dna"].split())
    assert [protein.condition for protein in result.proteins] == ["protein:TP53"]


def test_new_papers_are_folded_in_and_a_new_model_takes_over(local_store):
    engine = Engine(local_store)
    fit_topics_if_due(local_store)
    assert topics(engine).model is None
    put_themes(local_store)
    fit_topics_if_due(local_store)
    engine.catch_up()
    put_paper(local_store, "late", [figure("late-1", "Repair of damage by p53.")])
    fit_topics_if_due(local_store)
    topic = topics(engine, ids=["late-1"]).topics[0]
    assert topic.id.startswith("1-")
    assert {name[:3] for name in ids(engine, f"topic:{topic.id}")} == {"dna", "lat"}
    fit_topics(local_store, 2)
    Engine(local_store).catch_up()
    assert topics(engine).model == "2"
    with pytest.raises(QueryError, match="fitted again"):
        search(engine, f"topic:{topic.id}")


def test_nothing_of_one_lab_reaches_another(store):
    """Whatever lab B or a visitor asks, the answer is the same with and without lab A's paper."""

    def answers(owner):
        caller = Caller(owner=owner)
        words = ("", "zebrin", "damage OR zebrin", "-zebrin", "fulltext:zebrin", "protein:Rab7", "paper:secret")
        found = [
            search(engine, q, owner, group=group, limit=3)
            for q in (*words, "journal:Unpublished", "zebrin type:gel")
            for group in ("panels", "papers", "tables")
        ]
        found += [
            engine.suggest(SuggestRequest(caller=caller, q=q)) for q in ("zeb", "protein:", "protein:ra", "journal:")
        ]
        found += [engine.count(CountRequest(caller=caller, field="protein")), topics(engine, owner)]
        found += [
            similar(engine, "dna0-1.a", owner=owner),
            similar(engine, owner=owner, example=Example(words=["zebrin"])),
        ]
        return [*found, list(pages(engine.search, SearchRequest(caller=caller)))]

    put_themes(store)
    put_paper(store, "own", [figure("own-1", "Our damage.")], owner="b")
    fit_topics(store, 2)
    engine, model = Engine(store), store.artefacts.active(ARTEFACT).data
    before = {owner: answers(owner) for owner in ("a", "b", "operator", None)}
    secrets = [figure(f"secret-{n}", "Study dna0.", ("Zebrin damage Rab7.", gel(embedding=look(BLOT)))) for n in "12"]
    tables = [Table(id="secret-t", caption="Zebrin")]
    images = [image("dna0"), image("secret")]
    put_paper(store, "secret", secrets, images=images, tables=tables, owner="a", body="zebrin", journal="Unpublished")
    for owner in ("b", "operator", None):
        assert answers(owner) == before[owner]
        with pytest.raises(NotFoundError):
            similar(engine, "secret-1", owner=owner)
        with pytest.raises(NotFoundError):
            topics(engine, owner, ids=["secret-1.a"])
    assert answers("a") != before["a"]
    assert len(ids(engine, "zebrin", owner="a")) == 2
    assert fit_topics(store, 2).tokens.tolist() == TopicModel.from_bytes(model).tokens.tolist()
    store.writer.set_public("secret", Caller(owner="a"), public=True)
    assert len(ids(engine, "zebrin")) == 2
