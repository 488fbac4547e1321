import pytest
from hypothesis import given
from hypothesis import strategies as st

from slif.assemble.bar_lengths import labelled_length, stated_lengths


def read(caption):
    return {"".join(sorted(one.letters)) + "*" * one.inset: one.microns for one in stated_lengths(caption)}


@pytest.mark.parametrize(
    ("caption", "lengths"),
    [
        ("Cells in 5 µM drug. Scale bar, 10 μm.", {"": 10}),
        ("Bars: A, 10 µm; B, 2 µm.", {"a": 10, "b": 2}),
        ("Scale bars, 20 um (A–C and E), 500 nm (D). *p < 0.05 (F).", {"abce": 20, "d": 0.5}),
        ("Scale bars = 50 µm in A to C, and 2,5 microns in D′.", {"abc": 50, "d": 2.5}),
        ("(B) Scale bar = 1,000 µm.", {"b": 1000}),
        ("Scale bar = 10 µm (main), 2 µm (insets).", {"": 10, "*": 2}),
        ("Scale bars are 20 µm, except in F, where it is 5 µm.", {"": 20, "f": 5}),
        ("Roots (Bars = 10 lm). Tips are shown in insets (Bars = 1 lm).", {"": 10, "*": 1}),
        ("Droplets (scale bar = 5 µm, n = 3).", {"": 5}),
        ("Scale bar, 6 µm For more, see Figure S4.", {"": 6}),
        ("A scale bar marks a length of 3 µm.", {"": 3}),
        ("Error bars, SD of cells within 5 µm. Sections are 8 µm thick.", {}),
        ("Bars show the mean area. Objects under 2 µm were left out.", {}),
        ("Bars show cells given 10 µM drug.", {}),
    ],
)
def test_statements(caption, lengths):
    assert read(caption) == lengths


def test_two_lengths_without_letters_are_both_kept():
    assert {one.microns for one in stated_lengths("Scale bars are 4 and 1 µm, respectively.")} == {1, 4}


@pytest.mark.parametrize(
    ("label", "microns"),
    [("5 μm", 5), ("1O um", 10), ("20pm", 20), ("500 nm", 0.5), ("1 mm", 1000), ("10 min", None), ("0 μm", None)],
)
def test_labels(label, microns):
    assert labelled_length(label) == microns


@given(st.dictionaries(st.sampled_from("BCDEFG"), st.integers(1, 900), min_size=1), st.booleans())
def test_letters_may_stand_before_or_after(lengths, before):
    parts = (f"{letter}, {size} µm" if before else f"{size} µm ({letter})" for letter, size in lengths.items())
    assert read(f"Scale bars: {'; '.join(parts)}.") == {letter.lower(): size for letter, size in lengths.items()}


@given(st.lists(st.sampled_from(["bar", "Scale ", " ", "0", "1", ",", ".", "(", ")", "A", "–", "µm", "nm", " and "])))
def test_any_text_gives_positive_lengths_inside_it(parts):
    caption = "".join(parts)
    assert all(one.microns > 0 and one.span.of(caption) for one in stated_lengths(caption))
