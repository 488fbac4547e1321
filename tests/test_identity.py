import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slif.identity import alias_for, aliases_of, content_alias, figure_id_of, panel_ids, part_ids
from tests.documents import document, figure

labels = st.lists(st.none() | st.text(max_size=12) | st.sampled_from(["Figure 1", "Fig. 1", "A", "a"]), max_size=8)


@given(labels, labels)
def test_ids_are_distinct_and_safe_in_urls(figure_labels, panel_labels):
    figures = part_ids("paper", figure_labels, "figure")
    panels = [(item, panel) for item in figures for panel in panel_ids(item, panel_labels)]
    assert len(set(figures)) == len(figure_labels)
    assert len({panel for _, panel in panels}) == len(panels)
    assert all(figure_id_of(panel) == item and re.fullmatch(r"[a-z0-9._-]+", panel) for item, panel in panels)


def test_a_figure_keeps_its_id_across_spellings_and_positions():
    assert part_ids("p", ["Scheme 1", "FIG. 2."], "figure")[1] == part_ids("p", ["Figure 2"], "figure")[0]


@pytest.mark.parametrize("typed", ["PMC12", "pmc12 ", "https://doi.org/10.1/AB", "doi: 10.1/ab", "345", "PMID:345"])
def test_names_as_people_type_them_find_the_alias(typed):
    assert alias_for(typed) in aliases_of(document(pmcid="PMC12", doi="10.1/ab", pmid="345"))


def test_content_counts_and_its_place_does_not():
    here, there = (document("jats", figure(1, shade=1), source=source) for source in ("a.xml", "b/c.xml"))
    assert content_alias(here) == content_alias(there) != content_alias(document("jats", figure(1, shade=2)))
