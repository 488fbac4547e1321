from string import ascii_letters

import pytest

from slif.layout.letters import Place
from slif.layout.sequence import choose_letters
from slif.records.base import Box


def place(number, heat=3.0, height=20, **readings):
    """The nth of a row of places."""
    found = Place.unread(heat, Box(200 * number, 0, 200 * number + 16, height))
    for letter, likelihood in readings.items():
        found.likelihoods[ascii_letters.index(letter)] = likelihood
    return found


def row(letters):
    return [place(number, **{letter: 0.95}) for number, letter in enumerate(letters)]


def labels(places, pointers=""):
    return "".join(letter.label for letter in choose_letters(places, list(pointers)))


def test_order_alone_mends_a_doubtful_letter():
    places = row("ABGD")
    places[2] = place(2, G=0.8, C=0.1)
    assert labels(places) == "ABCD"


def test_the_caption_mends_a_sure_misreading():
    assert labels(row("ABGD"), "ABCD") == "ABCD"


def test_a_letter_that_the_figure_skips_is_not_invented():
    assert labels(row("ABDE"), "ABDE") == "ABDE"


def test_the_figure_may_have_more_letters_than_the_caption():
    assert labels(row("ABCD"), "AB") == "ABCD"


def test_case_follows_the_figure_and_its_other_letters():
    assert labels(row("abCd"), "ABCD") == "abcd"


def test_a_small_letter_inside_a_plot_is_passed_over():
    places = [*row("AB"), place(5, heat=-3, height=9, C=0.99)]
    assert labels(places) == "AB"


@pytest.mark.parametrize(("pointers", "expected"), [("", ""), ("A", "A")])
def test_one_letter_counts_only_when_the_caption_names_it(pointers, expected):
    assert labels(row("A"), pointers) == expected
