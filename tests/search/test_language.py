from contextlib import suppress

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from slif.errors import InputError, LimitError
from slif.records.access import Caller
from slif.records.search import SuggestRequest
from slif.search.language import (
    QueryError,
    Term,
    all_of,
    any_of,
    condition,
    conditions_of,
    negation,
    parse,
    text_of,
)
from slif.search.words import find, phrases_for, written_words
from tests.search.making import search

PIECES = ["(", ")", '"', "“", " ", " ", " ", "-", " OR ", " AND ", "NOT ", "\\", ":", "*", "[", "]", "\0", "≤", "²"]
PIECES += ["protein:", "type:gel", "x:", "year:", "go:", "topic:", "fulltext:", "IL-2", "κ", "of", "2020", "..", "GO:5"]
queries = st.lists(st.sampled_from(PIECES), max_size=9).map("".join)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("a OR b c", "(a OR b c)"),
        ("NOT a AND b", "-a b"),
        ("Protein: LAMP1", "protein:LAMP1"),
        ("type:(gel OR Light-Microscopy)", "(type:gel OR type:light_microscopy)"),
        ("“nuclear import”", '"nuclear import"'),
        ("PI(4,5)P2 (poly(A) OR daf-16::GFP)", "PI(4,5)P2 (poly(A) OR daf-16::GFP)"),
        ("licence:cc0 --a", "license:cc0 a"),
    ],
)
def test_reading(typed, meant):
    assert text_of(parse(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "position", "says"),
    [
        ("a (b", 2, "never closed"),
        ("a) b", 1, "closes nothing"),
        ('a "b', 2, "quotation mark"),
        ("a OR", 2, "must follow OR"),
        ("OR a", 0, "cannot begin"),
        ("a protein:", 2, "must follow protein:"),
        ("a colour:red", 2, "caption, text, mention"),
        ("type:blot", 5, "fluorescence, gel, chart"),
        ("year:recent", 5, "a range"),
        ("LAMP*", 4, "wildcards"),
    ],
)
def test_errors_say_where_and_why(typed, position, says):
    with pytest.raises(QueryError, match=says) as caught:
        parse(typed)
    assert caught.value.position == position


@pytest.mark.parametrize("typed", ["(" * 1000 + "a", "-" * 1000 + "a", "a " * 3000])
def test_limits(typed):
    with pytest.raises(LimitError):
        parse(typed)


def test_building():
    assert all_of(["a OR b", "", negation(any_of(["c d", "e"]))]) == "(a OR b) -(c d OR e)"
    first, second = conditions_of(parse("type:gel NOT (a OR b)").parts)
    assert (first.field, first.without, first.inverted) == ("type", "-(a OR b)", "-type:gel -(a OR b)")
    assert (second.negated, second.inverted) == (True, "type:gel (a OR b)")


@settings(max_examples=1000)
@given(queries)
def test_a_query_is_refused_or_written_back_the_same(query):
    try:
        node = parse(query)
    except InputError:
        return
    assert parse(text_of(node)) == node


@settings(max_examples=300)
@given(queries)
def test_any_query_is_answered_or_refused(library, query):
    with suppress(InputError):
        result = search(library, query)
        assert result.total == len(result.hits)
    for suggestion in library.suggest(SuggestRequest(caller=Caller(), q=query)).suggestions:
        assert suggestion.q.endswith(suggestion.text)


@given(st.sampled_from([None, "caption", "protein"]), st.text() | queries)
def test_any_text_stays_one_value(field, value):
    assume(written_words(value))
    (term,) = parse(condition(field, value)).parts
    assert term == Term(field, value.strip(), term.quoted)


@given(st.text(), st.text())
def test_a_text_is_found_where_it_stands(before, word):
    assume(written_words(word))
    marks = find(phrases_for(word), f"{before} {word}")
    assert marks
    assert marks[-1].end > len(before)
