import pytest

from slif.errors import InputError, LimitError
from slif.records.access import Caller
from slif.records.search import CountRequest, SuggestRequest
from slif.search import view
from slif.search.language import QueryError, all_of
from tests.search.making import ids, search

LYS = ["lys-1.a", "lys-1.b", "lys-1.c", "lys-1.d", "lys-2.a"]
AKT = ["akt-1.a", "akt-1.b", "akt-1.c"]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", [*LYS, *AKT, "bare-1.0"]),
        ("lysate", ["lys-1.b", "lys-1.d"]),
        ("cortex of the lysates", ["lys-1.d"]),
        ('"nuclear translocation"', ["lys-2.a"]),
        ("lysates -cortex", ["lys-1.b"]),
        ("lysates AND NOT cortex", ["lys-1.b"]),
        ("(cortex OR loading) starvation", ["lys-1.c", "lys-1.d"]),
        ("WB", ["lys-1.b"]),
        ("LC3 western", ["lys-1.d"]),
        ('"western"', ["lys-1.b"]),
        ("AKT pathway", ["akt-1.c"]),
        ("AKT survival over time", AKT[:2]),
        ("Show me fluorescence images of fibrillarin in HeLa", ["lys-1.a"]),
        ("where is fibrillarin located?", ["lys-1.a"]),
        ("micrographs of cortex", ["lys-1.d"]),
        ('fibrillarin "images"', []),
        ("fibrillarin ALL", []),
        ("-type:(gel OR chart OR fluorescence)", ["akt-1.c", "bare-1.0"]),
        ("tumor", AKT),
        ("caption:starvation", [*LYS[:4], "akt-1.a"]),
        ("caption:GAPDH", []),
        ("text:GAPDH", ["lys-1.b"]),
        ("centrosome", ["lys-1.a"]),
        ("mention:centrosome", ["lys-1.a"]),
        ("rapamycin", []),
        ("fulltext:rapamycin type:gel", LYS[1:4]),
        ("protein:LAMP-1", ["lys-1.a", "lys-2.a"]),
        ("shown:LAMP1", ["lys-1.a"]),
        ("cell:hela", LYS[:4]),
        ("organism:mouse", AKT),
        ("tag:gel", LYS[1:4]),
        ("tag:pathway", ["akt-1.c"]),
        ("location:nucleolus", ["lys-1.a"]),
        ("x:time", AKT[:2]),
        ("x:days", AKT[:2]),
        ('y:"tumour volume"', ["akt-1.b"]),
        ("y:ratio", AKT[:2]),
        ("kind:scatter", ["akt-1.b"]),
        ("resolution:<0.5", ["lys-1.a"]),
        ("resolution:<=0.5", ["lys-1.a", "lys-1.d"]),
        ("resolution:0.3..1", ["lys-1.d"]),
        ("pixels:>200", []),
        ("pixels:200 type:chart", AKT[:2]),
        ("year:2010-2015", AKT),
        ("year:[2015 TO *]", LYS),
        ("journal:cell", LYS),
        ("journal:reports", AKT),
        ("license:cc-by", LYS),
        ("author:muller", LYS),
        ("title:lysosome", LYS),
        ("paper:https://doi.org/10.5555/LYS", LYS),
        ("figure:akt-1", AKT),
    ],
)
def test_fields_and_operators(library, query, expected):
    assert sorted(ids(library, query)) == sorted(expected)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        # B's blot shows other proteins, and in D actin is in the micrograph.
        ("protein:actin type:gel", ["lys-1.c"]),
        ("protein:actin type:fluorescence", ["lys-1.a", "lys-1.d"]),
        ("protein:LAMP1 location:nuclear", []),
        ("protein:LAMP1 location:punctate", ["lys-1.a"]),
        ("protein:LAMP1 (location:nuclear OR location:golgi)", []),
        ("protein:LAMP1 (location:nuclear OR lacking)", ["lys-2.a"]),
        ("protein:LAMP1 -location:nuclear", ["lys-1.a", "lys-2.a"]),
        ("protein:LAMP1 -location:punctate", ["lys-2.a"]),
        ("protein:LAMP1 protein:fibrillarin", ["lys-1.a"]),
        ("protein:LAMP1 protein:fibrillarin location:nuclear", []),
        ("protein:LAMP1 location:punctate protein:fibrillarin location:nuclear", ["lys-1.a"]),
        ("location:nucleus", ["lys-2.a"]),
        ("AKT x:time y:survival", ["akt-1.a"]),
        ("x:dose y:survival type:chart", ["akt-1.b"]),
        ("x:time kind:scatter", []),
        ("type:gel type:fluorescence", ["lys-1.d"]),
        ("go:lysosome location:vesicles", ["lys-1.a"]),
        ("go:lysosome location:nucleolus", []),
    ],
)
def test_conditions_meet_on_the_smallest_thing(library, query, expected):
    assert sorted(ids(library, query)) == expected


def test_an_earlier_query_meets_the_new_one(library):
    assert ids(library, "location:nuclear", within="protein:LAMP1") == []
    assert ids(library, "cortex OR outcome", within="year:2020") == ["lys-1.d"]


@pytest.mark.parametrize("query", ["protein:p53", "protein:TP53", "protein:P04637", "protein:trp53", "TP53"])
def test_synonyms_and_accessions_find_the_same(library, query):
    assert sorted(ids(library, query)) == ["lys-1.b", "lys-2.a"]


@pytest.mark.parametrize(
    "typed",
    [
        *("IL-2", "il2", "IL 2", "NF-κB", "NFkB", "nf-kappaB", '"NF kappa B"', '"IL2 and NFkB"', "CAN"),
        *("alpha-tubulin", "a-tubulin", "tubulin", "Cdc42/Rac1", "Rac1/Cdc42", "rac-1"),
    ],
)
def test_names_match_as_people_type_them(library, typed):
    (hit,) = search(library, typed).hits
    assert hit.id == "bare-1.0"
    assert hit.scope.marks


@pytest.mark.parametrize("typed", ["IL-21", "IL-4", "Cdc4", "beta-tubulin"])
def test_other_names_do_not_match(library, typed):
    assert ids(library, typed) == []


def test_go_follows_the_hierarchy(library):
    exact = set(ids(library, 'go:"lysosomal membrane"'))
    assert "lys-1.a" in exact
    assert exact <= set(ids(library, "go:lysosome")) <= set(ids(library, "go:vacuole")) < set(ids(library))
    assert ids(library, "go:GO:0005764") == ids(library, "GO:0005764") == ids(library, "go:lysosome")


def test_ranking(library):
    assert ids(library, "starvation")[0] == "akt-1.a"
    assert ids(library, "protein:LAMP1") == ["lys-1.a", "lys-2.a"]
    assert set(ids(library, "protein:actin")[:2]) == {"lys-1.c", "lys-1.d"}
    assert ids(library, "nuclear translocation") == ["lys-2.a", "akt-1.c"]


def test_sorting(library):
    assert ids(library, sort="newest") == [*LYS, *AKT, "bare-1.0"]
    assert ids(library, sort="oldest") == [*AKT, *LYS, "bare-1.0"]
    assert ids(library, sort="resolution")[:2] == ["lys-1.a", "lys-1.d"]


def test_a_hit_has_its_tile_marks_and_reference(library):
    (hit,) = search(library, "protein:P11279 location:punctate starvation").hits
    assert (hit.paper_id, hit.figure_id, hit.panel_label, hit.reference.year) == ("lys", "lys-1", "A", 2020)
    assert hit.image_url == "/v1/panels/lys-1.a/image"
    assert hit.tile.index == 1
    assert hit.scope.text == "Starvation changes actin in HeLa cells. (A) LAMP1 and fibrillarin."
    assert [mark.of(hit.scope.text) for mark in hit.scope.marks] == ["Starvation", "LAMP1"]
    assert [span.of(hit.scope.text) for span in hit.scope.own] == ["(A) LAMP1 and fibrillarin."]
    assert [protein.name for protein in hit.proteins if protein.matched] == ["LAMP1"]
    assert search(library, "x:dose").hits[0].tile.index == 1
    assert search(library, "IL-2").hits[0].image_url is None


def test_a_protein_named_only_in_the_image_is_marked(library):
    (hit,) = search(library, "protein:Rab7").hits
    assert {protein.name: protein.image_only for protein in hit.proteins} == {"Rab7": True, "AKT": False}


@pytest.mark.parametrize(
    ("query", "source", "marked"),
    [
        ("gapdh", "text", "GAPDH"),
        ("centrosomes", "mention", "centrosome"),
        ("fulltext:rapamycin", "fulltext", "rapamycin"),
    ],
)
def test_matches_outside_the_caption_are_shown(library, query, source, marked):
    (snippet,) = search(library, query).hits[0].snippets
    assert (snippet.source, [mark.of(snippet.text) for mark in snippet.marks]) == (source, [marked])


def test_groups(library):
    figures = search(library, "protein:LAMP1", group="figures")
    assert [(hit.id, hit.panel_id) for hit in figures.hits] == [("lys-1", "lys-1.a"), ("lys-2", "lys-2.a")]
    assert figures.hits[0].image_url == "/v1/figures/lys-1/image"
    papers = search(library, "starvation", group="papers")
    assert (papers.total, [hit.id for hit in papers.hits]) == (2, ["akt", "lys"])


@pytest.mark.parametrize("query", ["LAMP1", "protein:lamp1", "reagents dilution", "year:2020 text:1:200"])
def test_tables(library, query):
    assert ids(library, query, group="tables") == ["lys-t1"]


@pytest.mark.parametrize("bits", [2, view.SCORE_BITS])
@pytest.mark.parametrize("query", ["", "protein:LAMP1", "type:gel", "x:time", "location:nuclear", "cortex OR growth"])
def test_a_facet_counts_what_its_condition_finds(library, monkeypatch, query, bits):
    monkeypatch.setattr(view, "SCORE_BITS", bits)
    facets = search(library, query).facets
    assert {"type", "journal", "year", "license"} <= {facet.field for facet in facets}
    for facet in facets:
        for value in facet.values:
            total = search(library, all_of([query, value.condition])).total
            # A family's name also finds its members.
            assert 0 < value.count <= total if value.value == "Actin" else value.count == total, value


def test_counting_papers_meets_on_the_channel(library):
    result = library.count(CountRequest(caller=Caller(), q="protein:LAMP1", field="location"))
    assert {value.value: value.count for value in result.values} == {"punctate": 1, "vesicles": 1}


def test_an_empty_result_says_what_to_drop(library):
    conditions = search(library, "images of type:gel year:2012 starvation").conditions
    assert [(item.text, item.total_without) for item in conditions] == [
        ("type:gel", 1),
        ("year:2012", 3),
        ("starvation", 0),
    ]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("prot", ["protein:"]),
        ("protein:la", ["protein:LAMP1"]),
        ("type:chart protein:la", []),
        ("protein:LAMP1 location:", ["protein:LAMP1 location:punctate", "protein:LAMP1 location:vesicles"]),
        ("year:2020 -type:g", ["year:2020 -type:gel"]),
        ("year:2012 (growth OR outc", ["year:2012 (growth OR outcome"]),
        ("year:2012 OR west", ["year:2012 OR western"]),
        ('journal:"cell r', ['journal:"Cell Reports"']),
        ("fluo", ["type:fluorescence"]),
        ("hel", ["cell:HeLa"]),
        (") nonsense:x", []),
    ],
)
def test_suggestions_stay_within_the_results(library, typed, expected):
    assert [item.q for item in library.suggest(SuggestRequest(caller=Caller(), q=typed)).suggestions] == expected


@pytest.mark.parametrize("query", ["go:nowhereosome", "topic:9-1"])
def test_unknown_values_are_errors(library, query):
    with pytest.raises(QueryError, match="character 3"):
        search(library, f"a {query}")


def test_limits(library):
    with pytest.raises(InputError, match="limit"):
        search(library, limit=1001)
    choices = " ".join(f"{name}:({' OR '.join(f'w{n}' for n in range(60))})" for name in "xy")
    with pytest.raises(LimitError, match="too many"):
        search(library, choices)
