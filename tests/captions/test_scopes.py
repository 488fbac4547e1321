import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slif.captions.positions import find_position_pointers
from slif.captions.scopes import find_scopes
from slif.captions.sentences import sentence_starts
from slif.records.base import Span

ORGANS = re.compile("liver|brain|heart|lung|mice|scale", re.IGNORECASE)


def organs(caption, bold=(), part="spans"):
    """Which of a few telling words each panel's scope has."""
    texts = {s.label: " ".join(span.of(caption) for span in getattr(s, part)) for s in find_scopes(caption, list(bold))}
    return {label: " ".join(ORGANS.findall(text)).lower() for label, text in texts.items()}


@pytest.mark.parametrize("form", ["({})", "[{}]", "{},", "{}.", "{}:", "{})", "({}).", "Panel {}:", "{}", "{} –"])
@pytest.mark.parametrize("letters", ["AB", "ab"])
def test_styles_of_pointer(form, letters):
    first, second = letters
    caption = f"Organs of mice. {form.format(first)} Sections of liver. {form.format(second)} Sections of brain."
    assert organs(caption) == {first: "mice liver", second: "mice brain"}
    assert organs(caption, part="own") == {first: "liver", second: "brain"}


@pytest.mark.parametrize(
    ("caption", "expected"),
    [
        ("(A–C) Liver. (D) Brain.", {"A": "liver", "B": "liver", "C": "liver", "D": "brain"}),
        ("(A, C) Liver. (B and D) Brain.", {"A": "liver", "B": "brain", "C": "liver", "D": "brain"}),
        ("(A)–(C) Liver. (D) Brain.", {"A": "liver", "B": "liver", "C": "liver", "D": "brain"}),
        ("A,\u2009B, Liver. C, Brain.", {"A": "liver", "B": "liver", "C": "brain"}),
        ("(A–A″) Liver. (B) Brain. (B′) Heart.", {"A": "liver", "B": "brain heart"}),
        ("(A1) Liver. (A2) Heart. (B) Brain.", {"A": "liver heart", "B": "brain"}),
        ("Sections of liver (A) and brain (B) from mice.", {"A": "liver mice", "B": "brain mice"}),
        ("Sections of (a) liver and (b) brain from mice.", {"a": "liver mice", "b": "brain mice"}),
        ("The liver is pale (A). The brain is not (B).", {"A": "liver", "B": "brain"}),
        (
            "(A, B) Blots from mice: liver (A), brain (B). (C) Heart.",
            {"A": "mice liver", "B": "mice brain", "C": "heart"},
        ),
        ("Organs of mice (A) The liver is pale. (B) The brain is not.", {"A": "mice liver", "B": "mice brain"}),
        ("(A) Liver: (a) edge, (b) middle, (c) heart. (B) Brain.", {"A": "liver heart", "B": "brain"}),
    ],
)
def test_ranges_lists_primes_and_order(caption, expected):
    assert organs(caption) == expected


@pytest.mark.parametrize(
    "caption",
    [
        "(A) Liver. (B) Brain, treated as in (A), and heart.",
        "(A) Liver. (B) Brain given vitamin (D), and heart.",
        "(A) Liver. (B) Brain cytoplasm (C) and heart.",
        "A. Liver. B. Brain with C. elegans and heart.",
        "(A) Liver. (B) Brain at 37 °C. Protein(s) of heart.",
    ],
)
def test_what_opens_no_scope(caption):
    assert organs(caption) == {"A": "liver", "B": "brain heart"}


@pytest.mark.parametrize(
    "caption",
    ["", "A model of the liver.", "A screen of B cells. C. elegans was used.", "Vitamin (D) in mice (n = 3)."],
)
def test_captions_without_panels(caption):
    assert find_scopes(caption, []) == []


def test_letters_marked_only_by_bold():
    caption = "Sections of a mouse's organs, with A liver next to B brain"
    bold = [Span(match.start(), match.end()) for match in re.finditer("[AB]", caption)]
    assert organs(caption) == {}
    assert organs(caption, bold) == {"A": "liver", "B": "brain"}


def test_a_closing_note_is_shared_unless_the_other_panels_have_their_own():
    assert organs("(A) Liver. It is pale. (B) Brain. Scale bars, 5 µm.") == {"A": "liver scale", "B": "brain scale"}
    assert organs("(A) Liver. Scale bar, 9 µm. (B) Brain. Scale bar, 5 µm.") == {"A": "liver scale", "B": "brain scale"}
    assert organs("(A) Liver. It is pale. (B) Brain. It is like the heart.") == {"A": "liver", "B": "brain heart"}


@pytest.mark.parametrize(
    ("caption", "expected"),
    [
        ("Sections of liver (left) and brain (right) from mice.", {"left": "liver", "right": "brain"}),
        ("(A) Top, liver; bottom, brain.", {"top": "liver", "bottom": "brain"}),
        ("Upper left panel shows liver. Lower panels: brain.", {"top left": "liver", "bottom": "brain"}),
        ("The left lung got the lower dose.", {}),
    ],
)
def test_positions(caption, expected):
    pointers = find_position_pointers(caption, sentence_starts(caption))
    assert {" ".join(p.positions): " ".join(ORGANS.findall(p.span.of(caption))) for p in pointers} == expected


PIECES = [
    "(A)",
    "(B)",
    "(C–A)",
    "(a, b)",
    "A,",
    "B.",
    "b)",
    "c",
    "(",
    ")",
    ";",
    ".",
    ",",
    " ",
    " ",
    " and ",
    "in ",
    "Liver",
]


@given(st.lists(st.sampled_from([*PIECES, "(left)", "Top, ", "\n"]) | st.text(max_size=3), max_size=25).map("".join))
def test_spans_are_in_order_and_inside_the_caption(caption):
    for scope in find_scopes(caption, []):
        offsets = [offset for span in scope.spans for offset in span]
        assert offsets == sorted(offsets)
        assert all(0 <= offset <= len(caption) for offset in offsets)
        assert all(any(whole.start <= own.start and own.end <= whole.end for whole in scope.spans) for own in scope.own)
    assert all(
        0 <= p.span.start <= p.span.end <= len(caption)
        for p in find_position_pointers(caption, sentence_starts(caption))
    )
