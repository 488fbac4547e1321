import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

SOAT1, ACAT1 = "UniProt:P35610", "UniProt:P24752"


def names(result, kind="protein"):
    return [entity.text for entity in result.entities if entity.type == kind]


def named(result, text):
    return next(entity for entity in result.entities if entity.text == text)


@pytest.mark.parametrize(
    ("phrase", "proteins"),
    [
        ("Cells expressing GFP-LC3 were imaged.", ["GFP", "LC3"]),
        ("Lysates were probed with anti-p53.", ["p53"]),
        ("Blots of Atg5−/− fibroblasts.", ["Atg5"]),
        ("Cells were transfected with siRAB7.", ["RAB7"]),
        ("Levels of p-AKT after starvation.", ["AKT"]),
        ("Blots of ERp57 and gelsolin.", ["ERp57", "gelsolin"]),
    ],
)
def test_fusions_and_variants_are_taken_apart(analyse, phrase, proteins):
    assert names(analyse(phrase)) == proteins


@pytest.mark.parametrize(
    "caption",
    [
        "(A) PCR of the samples. (B) Western blot. Red, treated; Blue, control. (C) ELISA and (D) FACS.",
        "Axial CT (A) and T2-weighted MRI (B) of the pelvis. ROI, region of interest; SUV, standardised uptake value.",
    ],
)
def test_letters_methods_and_colours_are_no_proteins_or_cells(analyse, caption):
    result = analyse(caption)
    assert names(result) + names(result, "cell") == []


def test_each_type_is_linked(analyse):
    result = analyse("LAMP1 on lysosomes of HeLa cells and of human macrophages.")
    assert {entity.text: (entity.type, entity.ids) for entity in result.entities} == {
        "LAMP1": ("protein", ["UniProt:P11279"]),
        "lysosomes": ("location", ["GO:0005764"]),
        "HeLa": ("cell", ["Cellosaurus:CVCL_0030"]),
        "human": ("organism", ["NCBITaxon:9606"]),
        "macrophages": ("cell", ["CL:0000235"]),
    }


@pytest.mark.parametrize(
    ("caption", "body", "accession"),
    [
        ("Blots of Atg5 in HeLa cells.", "", "Q9H1Y0"),
        ("Blots of Atg5 in the liver of mice.", "", "Q99J83"),
        ("Blots of Atg5.", "Mice were fasted. " * 20, "Q99J83"),
        ("Blots of Atg5.", "Strains of S. cerevisiae were grown in YPD. " * 10, "Q12380"),
    ],
)
def test_the_organism_comes_from_the_caption_or_the_paper(analyse, caption, body, accession):
    assert named(analyse(caption, body=body), "Atg5").ids == [f"UniProt:{accession}"]


@pytest.mark.parametrize(
    ("body", "ids"),
    [
        ("", {SOAT1, ACAT1}),
        ("We studied acyl-CoA:cholesterol acyltransferase-1 (ACAT-1).", {SOAT1}),
        ("We studied mitochondrial acetyl-CoA acetyltransferase (ACAT-1).", {ACAT1}),
    ],
)
def test_an_ambiguous_name_is_settled_by_the_paper_or_keeps_its_candidates(analyse, body, ids):
    entity = named(analyse("Blots of ACAT-1 in human macrophages.", body=body), "ACAT-1")
    assert (set(entity.ids), entity.ambiguous) == (ids, len(ids) > 1)


def test_an_abbreviation_is_what_the_paper_defines(analyse):
    caption = "Staining of ER in MCF7 cells."
    receptor = named(analyse(caption, body="The estrogen receptor (ER) binds DNA."), "ER")
    organelle = named(analyse(caption, body="The endoplasmic reticulum (ER) folds proteins."), "ER")
    assert (receptor.name, organelle.name) == ("ESR1", "endoplasmic reticulum")


def test_a_cell_type_is_not_linked_against_the_papers_definition(analyse):
    def links(definition):
        result = analyse("Migration of NPCs and HeLa cells.", body=f"We studied {definition} (NPCs).")
        return [identifier for entity in result.entities if "NPC" in entity.text for identifier in entity.ids]

    assert set(links("neural progenitor cells")).isdisjoint(links("nasopharyngeal carcinomas"))
    assert links("neural progenitor cells")


def test_marker_sizes_are_no_proteins(analyse):
    result = analyse("Western blot of p75ICD in NIH 3T3 cells.", texts=["β-actin", "50kDa", "27 kDa"])
    assert [bool(line.entities) for line in result.texts] == [True, False, False]


def test_residues_sequences_and_error_bars_are_no_proteins(analyse):
    result = analyse("Blots of TH and p53.", texts=["TH", "GAPDH", "HH", "Glu379", "TATTCATATCG"])
    assert [bool(line.entities) for line in result.texts] == [True, True, False, False, False]


def test_no_cell_is_linked_to_the_ontologys_root(analyse):
    assert named(analyse("Actin in myocardial cells."), "myocardial cells").ids == []


def test_a_family_lists_its_members_and_a_tag_has_no_link(analyse):
    result = analyse("HeLa cells expressing Myc-Akt and HA-tagged p53.")
    assert named(result, "Akt").name == "AKT"
    assert {"UniProt:P31749", "UniProt:P31751"} <= set(named(result, "Akt").ids)
    assert named(result, "Myc").ids == named(result, "HA").ids == []
    assert named(analyse("Blots of c-Myc in HeLa cells."), "c-Myc").name == "MYC"


def test_lines_of_the_image(analyse):
    result = analyse("", texts=["A", "GAPDH", "p-AKT", "Time (min)", "β-actin", "Merge", ""])
    found = [[(entity.start, entity.text) for entity in line.entities] for line in result.texts]
    assert found == [[], [(0, "GAPDH")], [(2, "AKT")], [], [(0, "β-actin")], [], []]


def test_a_wrapped_caption_reads_like_a_plain_one(analyse):
    plain = "(A) Blots of Beclin 1 in HeLa cells. (B) Staining of LAMP1 (red)."
    results = [analyse(caption) for caption in (plain, plain.replace(" ", "\n"), plain.replace(" ", "\u00a0"))]
    summaries = [(r.scopes, r.colour_pointers, [(e.span, e.ids) for e in r.entities]) for r in results]
    assert summaries[0] == summaries[1] == summaries[2]
    assert len(results[0].entities) == 3


@pytest.mark.parametrize(
    ("caption", "expected"),
    [
        ("Cells stained for tubulin (green) and with DAPI (blue).", {"tubulin": "green", "DAPI": "blue"}),
        ("Merge. Red, LAMP1; green, actin.", {"LAMP1": "red", "actin": "green"}),
        ("Merge: LAMP1, red; tubulin, green; DNA, blue.", {"LAMP1": "red", "tubulin": "green", "DNA": "blue"}),
        ("LAMP2 and EEA1 (red and green, respectively).", {"LAMP2": "red", "EEA1": "green"}),
        ("GFP-LC3 is shown in white, and nuclei (Hoechst, purple).", {"LC3": "grey", "Hoechst": "magenta"}),
        ("Cells were stained with anti-p53 antibodies (red, left).", {"p53": "red"}),
        ("LAMP1 (red arrows) in red blood cells given Texas Red dextran.", {}),
    ],
)
def test_colour_pointers(analyse, caption, expected):
    pointers = analyse(caption).colour_pointers
    assert {pointer.name: pointer.colour for pointer in pointers} == expected
    assert all(pointer.span.of(caption) == pointer.name for pointer in pointers)


WORDS = st.sampled_from(
    ["GFP-LC3", "HeLa", " (red)", "green, ", " in blue", "(", ")", " ", ". ", "İ", "ﬁ", "²", "(ER)"]
)
TEXT = st.lists(WORDS | st.text(max_size=4), max_size=12).map("".join)


@settings(max_examples=150)
@given(TEXT, st.lists(TEXT, max_size=3))
def test_offsets_hold_for_any_text(analyse, caption, texts):
    result = analyse(caption, texts)
    for text, entities in zip([caption, *texts], [result.entities, *(t.entities for t in result.texts)], strict=True):
        assert all(entity.text == entity.span.of(text) != "" for entity in entities)
        offsets = [offset for entity in entities for offset in entity.span]
        assert offsets == sorted(offsets)
