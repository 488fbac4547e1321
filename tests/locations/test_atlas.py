import pytest

from slif.errors import InputError
from slif.locations.atlas import Atlas
from slif.records.access import Caller
from slif.records.locations import AssertionsQuestion, DisagreementsQuestion, MatrixQuestion
from tests.locations.shelf import FIBRILLARIN, add_paper, shelve


@pytest.fixture
def shelved(store):
    shelve(store)
    return store


def disagreeing(atlas, conflict=None):
    return {
        one.protein: one.conflicts for one in atlas.disagreements(DisagreementsQuestion(conflict=conflict)).proteins
    }


def papers(atlas, **asked):
    return sorted(one.paper_id for one in atlas.assertions(AssertionsQuestion(**asked)).assertions)


def test_a_panel_asserts_each_thing_once_with_its_evidence(shelved):
    (one,) = Atlas(shelved).assertions(AssertionsQuestion(location="nucleolus")).assertions
    assert (one.protein, one.pattern, one.cell, one.colocalised_with) == ("fibrillarin", "nuclear", "HeLa", ["DAPI"])
    assert (one.panel_id, one.colour, one.reference.title) == ("nucleoli-1.a", "green", "nucleoli")


def test_a_protein_is_found_by_any_name_with_its_orthologues(shelved):
    atlas = Atlas(shelved)
    report = atlas.protein("CD107a")
    assert report == atlas.protein(" P11279 ")
    assert (report.protein, report.total) == ("LAMP1", 2)
    assert {seen.location: seen.papers for seen in report.seen} == {
        "nuclear": 1,
        "punctate": 1,
        "nucleus": 1,
        "vesicles": 1,
    }
    assert papers(atlas, protein="XYZ1") == ["unlinked"]
    assert atlas.protein("β-catenin").total == 0


def test_only_sure_links_and_clear_patterns_disagree(shelved):
    assert disagreeing(Atlas(shelved)) == {"LAMP1": ["papers", "go"]}


@pytest.mark.parametrize("retracted", [False, True])
def test_a_retracted_paper_is_listed_but_contradicts_nobody(shelved, retracted):
    add_paper(shelved, "odd", "FBL", FIBRILLARIN, "punctate", "vesicles", retracted=retracted)
    assert "odd" in papers(Atlas(shelved), protein="FBL")
    assert ("FBL" in disagreeing(Atlas(shelved))) != retracted


def test_the_matrix_counts_what_its_cells_list(shelved):
    atlas = Atlas(shelved)
    rows = {row.term.name: row for row in atlas.matrix(MatrixQuestion()).rows}
    assert {cell.location: cell.papers for cell in rows["vacuole"].cells}["punctate"] == 1
    assert not any(cell.papers for cell in rows["peroxisome"].cells)
    for cell in rows["nucleolus"].cells:
        assert cell.panels == len(papers(atlas, go="GO:0005730", location=cell.location))


def test_a_private_paper_counts_only_while_it_is_published(shelved):
    atlas, lab = Atlas(shelved), Caller(owner="lab")
    for public in (False, True, False):
        shelved.writer.set_public("private", lab, public=public)
        assert ("private" in papers(atlas)) == ("FBL" in disagreeing(atlas, "papers")) == public
        (row,) = atlas.matrix(MatrixQuestion(go=["nucleolus"])).rows
        assert row.cells[-1].papers == public


def test_a_removed_paper_takes_its_assertions_along(shelved):
    atlas = Atlas(shelved)
    assert disagreeing(atlas)
    shelved.writer.remove("mouse", Caller.operator())
    assert not disagreeing(atlas)


def test_an_unknown_component_is_named_in_the_error(shelved):
    with pytest.raises(InputError, match="nowhere"):
        Atlas(shelved).matrix(MatrixQuestion(go=["nowhere"]))
