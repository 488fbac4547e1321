import pytest
from hypothesis import given
from hypothesis import strategies as st

from slif.assemble import reading
from slif.assemble.draft import Draft
from slif.assemble.mending import Mender
from slif.records.base import Box
from slif.records.captions import PaperContext
from slif.records.figure import Figure
from slif.records.ocr import OcrResult, Text
from slif.records.sources import SourceFigure

CAPTION = "IL-10 and β-actin over the trial time; fluorescence of ERK1, nestin and Foxl1, in umol."
WORDS = ["NF-κB", "control", "TNFα", "calnexin", "neurons", "Ab1x", "AbIx", "hepatic", "100"]


@pytest.mark.parametrize(
    ("read", "meant"),
    [
        ("lL-1O (pg/ml)", "IL-10 (pg/ml)"),
        ("B-actin", "β-actin"),
        ("NF-KB", "NF-κB"),
        ("TNFa", "TNFα"),
        ("Contro1", "Control"),
        ("Probe trialtime", "Probe trial time"),
        ("Fluorescnce", "Fluorescence"),
    ],
)
def test_a_near_miss_takes_the_papers_word(read, meant):
    assert Mender(CAPTION, WORDS)(read, 0.9) == meant


@pytest.mark.parametrize("word", ["ERK2", "IL-11", "nectin", "FoxI1", "calmegin", "TNFβ"])
def test_a_protein_never_becomes_another(word):
    assert Mender(CAPTION, WORDS)(word, 0.7) == word


@pytest.mark.parametrize("word", ["Ablx", "neuron", "neuronal", "1OO", "μmol"])
def test_doubtful_cases_endings_numbers_and_greek_stay(word):
    assert Mender(CAPTION, WORDS)(word, 0.7) == word


def test_a_confident_reading_keeps_its_letters():
    assert Mender(CAPTION, WORDS)("hepetic", 0.999) == "hepetic"


@given(st.text(max_size=40))
def test_a_line_that_the_paper_has_is_unchanged(line):
    assert Mender("", line.split())(line, 0.7) == line


def test_a_files_own_text_is_not_mended():
    stated, read = Text(box=Box(0, 0, 9, 9), text="Contro1"), Text(box=Box(0, 20, 9, 29), text="Contro1")
    draft = Draft(SourceFigure(embedded=[stated]), PaperContext(words=WORDS), None, Figure(id="f"))
    reading.apply(draft, OcrResult(texts=[stated, read]))
    assert [line.text for line in draft.figure.texts] == ["Contro1", "Control"]
