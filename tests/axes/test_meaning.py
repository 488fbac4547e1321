import pytest
from hypothesis import given
from hypothesis import strategies as st

from slif.axes.canvas import Label
from slif.axes.diagram import Lettering
from slif.axes.meaning import axis_of, with_levels
from slif.records.base import Box
from slif.records.ocr import Text


def axis(title, ticks="0|10|20|30"):
    lines = [Text(box=Box(50 * i, 0, 50 * i + 20, 10), text=text) for i, text in enumerate(ticks.split("|")) if text]
    return axis_of(Lettering([Label.of(line, 0) for line in lines], title))


@pytest.mark.parametrize(
    ("title", "unit", "content"),
    [
        ("Time (min)", "min", "time"),
        ("Days after infection", "Days", "time"),
        ("Distance from soma [μm]", "μm", "location"),
        ("Tumor volume (mm3)", "mm3", "amount"),
        ("Dose, mg/kg", "mg/kg", "concentration"),
        ("IL-6 (pg ml^-1)", "pg ml^-1", "concentration"),
        ("% of input", "%", "ratio"),
        ("Overall survival", None, "ratio"),
        ("Overall survival (months)", "months", "time"),
        ("pERK/ERK", None, "ratio"),
        ("Number of patients", None, "individuals"),
        ("Number of genes", None, "amount"),
        ("Expression (mutant)", None, "amount"),
        ("Velocity (μm/s)", "μm/s", "other"),
        ("Wavelength (nm)", "nm", "other"),
        ("PC1 (28.8%)", None, "other"),
        ("Tail length/body length", None, "ratio"),
        ("Cohen's d", None, "other"),
        (None, None, None),
    ],
)
def test_unit_and_content(title, unit, content):
    assert (axis(title).unit, axis(title).content) == (unit, content)


@pytest.mark.parametrize(
    ("title", "ticks", "scale", "content"),
    [
        (None, "WT|KO|Rescue", "nominal", "category"),
        (None, "0 h|6 h|24 h", "discrete", "time"),
        (None, "Jan|Feb|Mar", "discrete", "time"),
        (None, "0%|50%|100%", "continuous", "ratio"),
        ("Age", "<20|20-39|40-59", "discrete", "time"),
        ("GABA (mM)", "0|1|5|50|80", "discrete", "concentration"),
        ("Number of mice", "0|5|10", "discrete", "individuals"),
        (None, "", None, None),
    ],
)
def test_scale(title, ticks, scale, content):
    assert (axis(title, ticks).scale, axis(title, ticks).content) == (scale, content)


def test_range_leaves_out_a_misread_tick():
    found = axis(None, "0|10|700|30|40")
    assert (found.minimum, found.maximum, found.logarithmic) == (0, 40, False)


def test_bars_stand_on_levels():
    doses, unnamed = with_levels(axis("Dose (μM)")), with_levels(axis(None, ""))
    assert (doses.scale, doses.content) == ("discrete", "concentration")
    assert (unnamed.scale, unnamed.content) == ("nominal", "category")


@given(st.text(max_size=60), st.text("0123456789|.-^% hWT", max_size=30))
def test_any_lettering_gives_an_ordered_range(title, ticks):
    found = axis(title, ticks)
    assert found.minimum is None or found.minimum <= found.maximum
