import pytest
from hypothesis import given
from hypothesis import strategies as st

from slif.sources.labels import label_key
from slif.sources.mentions import citations, find_mentions, sentences
from slif.sources.upload import read_upload
from tests.sources.making import article, figure

SAME_LABELS = [
    ["Figure 2", "Fig. 2", "FIGURE 2.", "Fig\xa02:", "Fig.2 |", "2", "Figure 02"],
    ["Figure S2", "Supplementary Fig. 2", "S2 Fig", "Supplemental Figure S2."],
    ["Figure 2—figure supplement 1.", "Figure 2-Figure Supplement 1"],
    ["Extended Data Fig. 2"],
    ["Figure 21"],
    ["Figure 2.1"],
    ["Table 2", "TABLE 2."],
    ["Scheme 2"],
    [None, ""],
]


def test_label_keys():
    keys = [{label_key(label) for label in labels} for labels in SAME_LABELS]
    assert all(len(group) == 1 for group in keys)
    assert len(set.union(*keys)) == len(SAME_LABELS)


@pytest.mark.parametrize(
    ("text", "cited"),
    [
        ("as shown (Figure 2).", {"2": ""}),
        ("(Fig. 2a,c and 3B–D)", {"2": "ac", "3": "BCD"}),
        ("Figures 1(a) and 1(c)-(e) show", {"1": "acde"}),
        ("Figs. 2–4 and 6", {"2": "", "3": "", "4": "", "6": ""}),
        ("Figure 2A, B, and D; Figure S1C", {"2": "ABD", "s-1": "C"}),
        ("(Figure 2 A and B)", {"2": "AB"}),
        ("Figure 2, panel C", {"2": "C"}),
        ("Figure 2A′ and Bii", {"2": "AB"}),
        ("(Figure 1—figure supplement 2B and Figure 1C)", {"1-supplement-2": "B", "1": "C"}),
        ("Supplementary Fig. 3b and S4 Fig", {"s-3": "b", "s-4": ""}),
        ("In Fig. 2b, a marker of lysosomes", {"2": "b"}),
        ("In Figure 2 a marker", {"2": ""}),
        ("(Fig. 2b, n = 3; Fig. 3A, P < 0.05)", {"2": "b", "3": "A"}),
        ("In Figure 2A, T cells", {"2": "A"}),
        ("In Figure 2, 30 cells", {"2": ""}),
        ("we configure 2 lasers", {}),
    ],
)
def test_citations(text, cited):
    assert {key.removeprefix("figure-"): "".join(letters) for key, letters in citations(text).items()} == cited


def test_whole_sentences():
    text = "It was known. [3] As Li et al. (2020) saw in E. coli (Fig. 1A vs. B), it is 2.5. mTOR fell (Fig. 2)."
    found = find_mentions([text])
    assert found["figure-1"][0].text == text[text.index("As Li") : text.index(" mTOR")]
    assert found["figure-2"][0].text == "mTOR fell (Fig. 2)."


def test_links_and_ranges_in_jats():
    body = (
        '<p>All rose (Figures <xref ref-type="fig" rid="f1">1</xref>–<xref ref-type="fig" rid="f3">3</xref>). '
        'One fell (Abb. <xref ref-type="fig" rid="f3">3</xref>B).</p>'
    )
    figures = "".join(figure(f"Figure {number}", attributes=f'id="f{number}"') for number in (1, 2, 3))
    (document,) = read_upload("a.xml", article(body + figures))
    assert [[mention.labels for mention in one.mentions] for one in document.figures] == [[[]], [[]], [[], ["B"]]]


@given(st.lists(st.sampled_from([*"ABab12()., –", "Fig. ", "Figures ", " and ", "S", " to ", "′", "[3]"])).map("".join))
def test_any_text_is_split_without_loss_and_cites_only_letters(text):
    assert " ".join(span.of(text) for span in sentences(text)) == text
    assert all(letter.isalpha() for letters in citations(text).values() for letter in letters)
