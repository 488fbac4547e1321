"""Rows and columns from pieces of text that have only their places: a table read by OCR, or set in a PDF."""

from bisect import bisect_right
from itertools import pairwise
from statistics import median

import numpy as np

from slif.records.ocr import Text
from slif.records.paper import Row

# A heading that spans columns may cross a gap between them in this share of the lines.
CROSSING_SHARE = 0.2


def rows_from_texts(texts: list[Text]) -> list[Row]:
    """The first row is taken as the header."""
    lines = _lines([text for text in texts if text.text.strip() and text.box.area])
    if not lines:
        return []
    borders = _column_borders(lines)
    grid = [_cells(line, borders) for line in lines]
    used = [column for column in range(len(borders) + 1) if any(cells[column] for cells in grid)]
    rows = _join_wrapped([[cells[column] for column in used] for cells in grid])
    return [Row(cells=cells, header=number == 0 and len(rows) > 1) for number, cells in enumerate(rows)]


def _lines(texts: list[Text]) -> list[list[Text]]:
    lines: list[list[Text]] = []
    height = median(text.box.height for text in texts) if texts else 0
    for text in sorted(texts, key=lambda text: text.box.centre[1]):
        if not lines or text.box.centre[1] - lines[-1][0].box.centre[1] > 0.6 * height:
            lines.append([])
        lines[-1].append(text)
    return [sorted(line, key=lambda text: text.box.x0) for line in lines]


def _column_borders(lines: list[list[Text]]) -> list[int]:
    """A border lies where texts of one line stand apart and few lines have text. Each gap needs one."""
    split_lines = [line for line in lines if len(line) > 1]
    covered = np.zeros(max(text.box.x1 for line in lines for text in line) + 1, int)
    for line in split_lines:
        for text in line:
            covered[text.box.slices[1]] += 1
    neighbours = (pair for line in split_lines for pair in pairwise(line))
    gaps = [(max(0, left.box.x1), right.box.x0) for left, right in neighbours]
    borders: list[int] = []
    for start, end in sorted((gap for gap in gaps if gap[0] < gap[1]), key=lambda gap: gap[1] - gap[0]):
        if any(start <= border <= end for border in borders):
            continue
        place = end - 1 - int(covered[start:end][::-1].argmin())
        if covered[place] <= max(1, CROSSING_SHARE * len(split_lines)):
            borders.append(place)
    return sorted(borders)


def _cells(line: list[Text], borders: list[int]) -> list[str]:
    """A text that spans columns goes into the first."""
    cells = [""] * (len(borders) + 1)
    for text in line:
        column = bisect_right(borders, text.box.x0 + min(text.box.height, text.box.width) / 2)
        cells[column] = f"{cells[column]} {text.text.strip()}".strip()
    return cells


def _join_wrapped(grid: list[list[str]]) -> list[list[str]]:
    rows = grid[:1]
    for cells in grid[1:]:
        if _continues(rows[-1], cells):
            rows[-1] = [f"{above} {below}".strip() for above, below in zip(rows[-1], cells, strict=True)]
        else:
            rows.append(cells)
    return rows


def _continues(above: list[str], cells: list[str]) -> bool:
    """Whether a line only carries on some cells of the row above."""
    filled = [(upper, cell) for upper, cell in zip(above, cells, strict=True) if cell]
    bracketed = len(filled) > 2 and all(cell[0] == "(" for _, cell in filled[1:])
    if (len(filled) >= sum(map(bool, above)) and not bracketed) or not all(upper for upper, _ in filled):
        return False
    return all(cell[0].islower() or cell[0] == "(" or upper[-1] in ",;-/" for upper, cell in filled)
