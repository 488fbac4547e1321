from functools import reduce
from itertools import permutations

from slif.merging import merged, with_form
from tests.documents import document, figure, picture


def merge(*documents):
    return merged(reduce(with_form, documents, []))


def test_text_comes_from_jats_and_missing_images_from_the_pdf_in_any_order():
    jats = document("jats", figure(1, shade=10), figure(2), title="From XML", pmcid="PMC1")
    pdf = document("pdf", figure(1, shade=20), figure(2, shade=30), title="From PDF", doi="10.1/x")
    for order in permutations([jats, pdf]):
        paper = merge(*order)
        assert (paper.reference.title, paper.reference.doi) == ("From XML", "10.1/x")
        assert [item.image for item in paper.figures] == [picture(10), picture(30)]
        assert not paper.figures[1].problems


def test_a_form_without_images_removes_none():
    for order in permutations([document("jats", figure(1, shade=10)), document("jats", figure(1))]):
        assert merge(*order).figures[0].image == picture(10)


def test_the_newer_version_wins_whichever_came_first():
    old = document("jats", figure(1, shade=10), figure(2, shade=20), version=1)
    new = document("jats", figure(1, shade=30), version=2)
    for order in permutations([old, new]):
        assert [item.image for item in merge(*order).figures] == [picture(30)]


def test_an_older_pdf_does_not_bring_back_a_figure_that_was_dropped():
    old = document("pdf", figure(1, shade=10), figure(2, shade=20), version=1)
    assert len(merge(old, document("jats", figure(1, shade=30), version=2)).figures) == 1


def test_an_image_does_not_pass_to_another_figure_that_took_its_number():
    old = document("jats", figure(1, shade=10), version=1)
    new = document("jats", figure(1, caption="Survival of mice after irradiation."), version=2)
    assert merge(old, new).figures[0].image is None


def test_a_figure_that_only_the_pdf_has_is_kept():
    paper = merge(document("pdf", figure(1, shade=10), figure(2, shade=20)), document("jats", figure(1, shade=30)))
    assert [item.image for item in paper.figures] == [picture(30), picture(20)]


def test_a_retraction_in_any_form_counts():
    assert merge(document("jats"), document("pdf", retracted=True)).reference.retracted
