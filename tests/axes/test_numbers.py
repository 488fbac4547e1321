import pytest
from hypothesis import given
from hypothesis import strategies as st

from slif.axes.numbers import as_number, is_logarithmic, mended, value_of

PLACES = [0, 40, 80, 120, 160]


@pytest.mark.parametrize(
    ("label", "value"),
    [
        ("-0.5", -0.5),
        ("0,25", 0.25),
        ("0,125", 0.125),
        ("10,000", 10_000),
        ("10 000", 10_000),
        ("50 %", 50),
        ("1.0E-03", 0.001),
        ("1.E-02", 0.01),
        ("10^-3", 0.001),
        ("2 × 10^6", 2e6),
        ("2^5", 32),
        ("50K", 50_000),
        *((text, None) for text in ("", "WT", "10-20", "0 24", "100 150", "24 h", "nan", "1e999", "9" * 400)),
    ],
)
def test_values(label, value):
    assert value_of(label) == (value if value is None else pytest.approx(value))


@given(st.text("0123456789.,-+^eEx× %K", max_size=14))
def test_a_value_is_finite(label):
    assert abs(value_of(label) or 0) < float("inf")


def test_letters_and_tick_marks_among_numbers():
    assert [as_number(label) for label in ("1O", "20-", "Ctrl")] == ["10", "20", "Ctrl"]


def test_the_other_ticks_restore_a_point_a_sign_or_an_exponent():
    assert mended(PLACES, ["0.5", "0.0", "0.5", "1.0", "1.5"])[0] == "-0.5"
    assert mended(PLACES, ["0.0", "0.5", "1.0", "15", "2.0"])[3] == "1.5"
    assert mended(PLACES[:3], ["10^1", "102", "10^3"]) == ["10^1", "10^2", "10^3"]


def test_uneven_levels_are_left_as_read():
    doses = ["0", "1", "10", "25", "100"]
    assert mended(PLACES, doses) == doses


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([0, 5, 10, 15, 20], False),
        ([0, 5, 70, 15, 20], False),
        ([1, 10, 100, 1e3, 1e4], True),
        ([0, 1, 7, 9, 50], None),
    ],
)
def test_logarithmic(values, expected):
    assert is_logarithmic(PLACES, values) is expected
