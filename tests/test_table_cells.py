from hypothesis import given
from hypothesis import strategies as st

from slif.records.base import Box
from slif.records.ocr import Text
from slif.table_cells import rows_from_texts
from tests.sources.making import read_all
from tests.support import EXAMPLES


def at(x, line, text):
    return Text(box=Box(x, 30 * line, x + 10 * len(text), 30 * line + 20), text=text)


def cells(*texts):
    return [row.cells for row in rows_from_texts(list(texts))]


def test_heading_over_two_columns_and_a_wrapped_cell():
    assert cells(
        *(at(0, 0, "Gene"), at(150, 0, "Level in all cells")),
        *(at(0, 1, "Beta"), at(150, 1, "1.0"), at(270, 1, "2.5")),
        at(0, 2, "actin"),
        at(0, 3, "Controls"),
        *(at(0, 4, "LC3"), at(270, 4, "10.5")),
    ) == [["Gene", "Level in all cells", ""], ["Beta actin", "1.0", "2.5"], ["Controls", "", ""], ["LC3", "", "10.5"]]


def test_nothing():
    assert cells() == []


@given(st.lists(st.lists(st.text("AB12", min_size=1, max_size=8), min_size=3, max_size=3), min_size=1), st.data())
def test_grid_comes_back_whatever_its_alignment_and_order(grid, data):
    shares = data.draw(st.lists(st.sampled_from([0, 0.5, 1]), min_size=3, max_size=3))
    texts = [
        at(100 * column + int(shares[column] * (80 - 10 * len(text))), line, text)
        for line, row in enumerate(grid)
        for column, text in enumerate(row)
    ]
    assert cells(*data.draw(st.permutations(texts))) == grid


def test_pictured_table_of_the_examples_is_read(pool):
    (document,) = read_all(EXAMPLES / "p53-damage")
    rows = pool.read_table(document.tables[0]).rows
    assert [row.cells for row in rows[:3]] == [
        ["Construct", "Treatment", "Half-life (min)", "Cells"],
        ["p53", "None", "22", "140"],
        ["p53", "Etoposide", "185", "152"],
    ]
    assert [row.header for row in rows] == [True, False, False, False]
