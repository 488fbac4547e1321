import pytest
from hypothesis import given
from hypothesis import strategies as st

from slif.notation import plain


@pytest.mark.parametrize(
    ("printed", "typed"),
    [
        ("10⁻³", "10^-3"),
        ("5 × 10¹²", "5 × 10^12"),
        ("mg l⁻¹", "mg l^-1"),
        ("Ca²⁺ per cm²", "Ca2+ per cm2"),
        ("CO₂", "CO2"),
        ("−20 µM", "-20 μM"),
        ("ﬂow\x00 \trate", "flow rate"),
    ],
)
def test_plain(printed, typed):
    assert plain(printed) == typed


@given(st.text())
def test_plain_text_is_printable_and_trimmed(text):
    assert plain(text).isprintable() and plain(text) == plain(text).strip()
