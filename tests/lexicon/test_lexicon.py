import pytest
from hypothesis import given
from hypothesis import strategies as st

from slif.lexicon.abbreviations import find_abbreviations
from slif.lexicon.lexicon import Lexicon
from slif.lexicon.names import normalise
from slif.lexicon.organisms import count_organisms

LEXICON = Lexicon()
TP53, MOUSE_P53 = "UniProt:P04637", "UniProt:P02340"


@pytest.mark.parametrize("name", ["p53", "TP53", "tp-53", "Trp53", "P04637", "uniprot:p04637", "P02340"])
def test_all_names_of_a_protein_meet_in_the_index(name):
    assert LEXICON.query_keys("protein", name) == [TP53]
    assert TP53 in LEXICON.keys(MOUSE_P53)


def test_a_family_finds_its_members_but_not_the_reverse():
    (actin,), (beta_actin,) = (LEXICON.query_keys("protein", name) for name in ("actin", "β-actin"))
    assert actin in LEXICON.keys(beta_actin)
    assert beta_actin not in LEXICON.keys(actin)


@pytest.mark.parametrize(
    ("kind", "name", "standard"),
    [
        ("cell", "293T", "HEK293T"),
        ("cell", "CVCL_0030", "HeLa"),
        ("cell", "neurons", "neuron"),
        ("location", "Golgi", "Golgi apparatus"),
        ("location", "GO:0005634", "nucleus"),
        ("organism", "mice", "Mus musculus"),
        ("organism", "P. falciparum", "Plasmodium falciparum"),
    ],
)
def test_terms(kind, name, standard):
    assert LEXICON.name(LEXICON.ids(kind, name)[0]) == standard


def test_components_come_through_the_human_orthologue_and_have_ancestors():
    lysosome = next(component for component in LEXICON.components("UniProt:P11438") if component.name == "lysosome")
    assert lysosome.experimental
    assert "cytoplasm" in map(LEXICON.name, LEXICON.ancestors(lysosome.id))


def test_suggestions_put_the_best_known_first():
    assert LEXICON.suggest("protein", "tp5", 1) == ["TP53"]


@given(st.text(max_size=12))
def test_any_text_can_be_looked_up(text):
    assert all(LEXICON.name(identifier) for identifier in LEXICON.ids("protein", text))
    assert LEXICON.components(text) == []


def test_spellings_that_meet_and_that_do_not():
    assert len({normalise(name) for name in ["IL-1β", "Il1b", "IL 1beta", "IL‐1ß"]}) == 1
    assert normalise("CDK1/2") != normalise("CDK12")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We used the nuclear factor of activated T cells (NFAT).", {"NFAT": "nuclear factor of activated T cells"}),
        ("Levels of matrix metalloproteinase (MMP-9; Sigma).", {"MMP-9": "matrix metalloproteinase 9"}),
        ("Sections. ER, endoplasmic reticulum; WT, wild type.", {"ER": "endoplasmic reticulum", "WT": "wild type"}),
        ("Tubulin (green) in the liver (A) and brain (top panel). Left, lung of a ferret.", {}),
    ],
)
def test_abbreviations(text, expected):
    assert {found.short: found.long for found in find_abbreviations(text)} == expected


@given(st.text("abAB1 (),;.İß", max_size=40))
def test_abbreviations_come_from_the_text(text):
    assert all(found.short in text and found.long for found in find_abbreviations(text))


def test_reagents_are_not_the_organism():
    text = "MEFs from mice, in fetal bovine serum, were infected with T. gondii. A yeast two-hybrid screen followed."
    assert count_organisms(text) == {"Mus musculus": 2, "T. gondii": 1}
