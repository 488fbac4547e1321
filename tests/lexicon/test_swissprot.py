"""The entries are made up, in UniProt's formats."""

import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slif.analyser import Artefact
from slif.captions.analyser import CaptionAnalyser
from slif.errors import InputError
from slif.lexicon.lexicon import Lexicon
from slif.lexicon.swissprot import read_export
from slif.records.captions import CaptionRequest
from tests.support import slif

PARASITE = "UniProt:Q0ZZZ1"
FLAT_FILE = """\
ID   ATG8_PLAF7              Reviewed;         124 AA.
AC   Q0ZZZ1; Q0ZZZ2;
DE   RecName: Full=Parasite modifier {ECO:0000305};
DE   Contains:
DE     RecName: Full=Its fragment;
GN   Name=ATG8 {ECO:0000303|PubMed:1,
GN   ECO:0000303|PubMed:2}; Synonyms=Zork7;
OS   Plasmodium falciparum (isolate
OS   3D7).
OX   NCBI_TaxID=36329 {ECO:0000312|Proteomes:UP0};
DR   GO; GO:0005776; C:autophagosome; IDA:UniProtKB.
DR   GO; GO:0006914; P:autophagy; IEA:UniProtKB-KW.
SQ   SEQUENCE   124 AA;
     MPSLKDEVSF
//
"""
TABLE = (
    "Entry\tProtein names\tGene Names\tOrganism\tOrganism (ID)\tGene Ontology (cellular component)\n"
    "Q0ZZZ1\tParasite modifier (EC 1.1.1.1)\tATG8 Zork7\tPlasmodium falciparum (isolate 3D7)\t36329\t"
    "autophagosome [GO:0005776]\n"
    "P02340\tCellular tumor antigen p53 (Zork8)\tTp53\tMus musculus (Mouse)\t10090\t\n"
    "Q0ZZZ3\tFrog protein\tZork9\tInventus exemplaris (Made-up frog)\t9999999\t\n"
)
FASTA = (
    ">sp|Q0ZZZ1|ATG8_PLAF7 Parasite modifier OS=Plasmodium falciparum (isolate 3D7) OX=36329 GN=ATG8 PE=1 SV=1\nMPSL\n"
)


class Loaded:
    artefact = None

    def active(self, name):
        return self.artefact


@pytest.fixture
def load(tmp_path):
    def call(data, taxa=()):
        (tmp_path / "export").write_bytes(data if isinstance(data, bytes) else data.encode())
        loaded = Loaded()
        loaded.artefact = Artefact(1, read_export(tmp_path / "export", taxa).data)
        return loaded

    return call


@pytest.mark.parametrize("text", [FLAT_FILE, TABLE, FASTA])
@pytest.mark.parametrize("saved", [str.encode, lambda t: gzip.compress(t.replace("\n", "\r\n").encode("utf-8-sig"))])
def test_formats(load, text, saved):
    lexicon = Lexicon(load(saved(text)))
    assert lexicon.ids("protein", "parasite modifier") == [PARASITE]
    assert lexicon.entry(PARASITE)[:3] == (PARASITE, "ATG8", 5833)
    assert [component.name for component in lexicon.components(PARASITE)] == ["autophagosome"] * (text != FASTA)
    assert lexicon.ids("protein", "Zork7") == [PARASITE] * (text != FASTA)
    assert lexicon.ids("protein", "its fragment") == []


def test_known_proteins_keep_their_orthologues_and_new_organisms_come_in(load):
    lexicon = Lexicon(load(TABLE))
    assert lexicon.query_keys("protein", "Zork8") == lexicon.query_keys("protein", "P02340") == ["UniProt:P04637"]
    assert lexicon.components("UniProt:P02340") == Lexicon().components("UniProt:P04637")
    assert lexicon.ids("organism", "I. exemplaris") == ["NCBITaxon:9999999"]
    assert Lexicon(load(TABLE, taxa=[5833])).ids("protein", "Zork9") == []


def test_a_running_analyser_takes_it_up(load):
    artefacts = Loaded()
    analyser = CaptionAnalyser(artefacts)
    request = CaptionRequest(caption="Blots of ATG8 in Plasmodium falciparum. P. falciparum was starved.")
    before = analyser.version, analyser(request).entities[0].ids
    artefacts.artefact = load(FLAT_FILE).artefact
    assert analyser(request).entities[0].ids == [PARASITE] != before[1]
    assert analyser.version != before[0]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "not a UniProtKB export"),
        (b"<html>Service unavailable</html>", "not a UniProtKB export"),
        (b"Entry\tLength\nP04637\t393\n", "lacks these columns: Gene Names, Organism, Organism .ID."),
        (b">seq1\nMPSL\n", "has no proteins"),
        (gzip.compress(FLAT_FILE.encode())[:-20], "cut short"),
        (FLAT_FILE.removesuffix("//\n").encode(), "cut short"),
    ],
)
def test_bad_files_are_refused_with_the_cause(load, data, message):
    with pytest.raises(InputError, match=message):
        load(data)


@given(st.sampled_from([FLAT_FILE, TABLE, FASTA]), st.integers(0, 400), st.integers(0, 30))
def test_a_damaged_file_loads_or_is_refused(tmp_path_factory, text, start, length):
    path = tmp_path_factory.getbasetemp() / "damaged-export"
    path.write_text(text[:start] + text[start + length :])
    try:
        assert read_export(path).proteins >= 1
    except InputError as error:
        assert str(error)


def test_command(tmp_path):
    (tmp_path / "export.dat").write_text(FLAT_FILE)
    folder = tmp_path / "store"
    assert "1 proteins" in slif("lexicon", "load", tmp_path / "export.dat", "--data-dir", folder).stdout
    shown = slif("lexicon", "show", "zork7", "--data-dir", folder).stdout
    assert shown == f"{PARASITE}\tATG8\tPlasmodium falciparum\tParasite modifier\tautophagosome\n"
    slif("lexicon", "unload", "--data-dir", folder)
    assert PARASITE not in slif("lexicon", "show", "ATG8", "--data-dir", folder).stdout
