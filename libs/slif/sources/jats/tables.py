"""An article's tables."""

from slif.records.paper import Row, Table
from slif.records.sources import SourceTable
from slif.sources.files import Files
from slif.sources.jats.graphics import read_picture
from slif.sources.jats.parsing import Element
from slif.sources.jats.text import text_of
from slif.sources.labels import tidy_label
from slif.sources.limits import MAX_TABLE_CELLS, check_count

MAX_SPAN = 1_000
# XHTML tables and the OASIS ones of some publishers.
ROWS = "tr | thead/tr | tbody/tr | tfoot/tr | tgroup/*/row"


def read_tables(article: Element, files: Files) -> tuple[list[SourceTable], list[str]]:
    """The tables, and warnings about the pictures that are missing."""
    tables, warnings, cells = [], [], 0
    for wrap in article.iter("table-wrap"):
        table = Table(
            label=tidy_label(text_of(wrap.find("label")), "Table"),
            caption=text_of(wrap.find("caption")),
            footer=text_of(*wrap.iterfind("table-wrap-foot")),
            rows=_rows(wrap, cells),
        )
        cells += sum(len(row.cells) for row in table.rows)
        picture = None if table.rows else read_picture([(wrap, None)], files)
        if picture:
            warnings += [f"{table.label or 'A table'}: {problem}" for problem in picture.problems]
        tables.append(SourceTable(table=table, image=picture.image if picture else None))
    return tables, warnings


def _rows(wrap: Element, cells_so_far: int) -> list[Row]:
    """A rectangular grid; a merged cell's text stands in its first place."""
    rows: list[Row] = []
    width = 0
    for table in wrap.xpath("table | alternatives/table[1]"):
        rows_covered: list[int] = []
        for row in table.xpath(ROWS):
            tags = {cell.tag for cell in row}
            rows.append(Row(cells=_cells(row, rows_covered), header=row.getparent().tag == "thead" or tags == {"th"}))
            width = max(width, len(rows_covered))
            check_count(cells_so_far + width * len(rows), MAX_TABLE_CELLS, "table cells")
    for row in rows:
        row.cells += [""] * (width - len(row.cells))
    return rows


def _cells(row: Element, rows_covered: list[int]) -> list[str]:
    """`rows_covered` holds, for each column, how many more rows a cell from above reaches into; it is updated."""
    cells: list[str] = []
    for cell in row:
        while len(cells) < len(rows_covered) and rows_covered[len(cells)]:
            cells.append("")
        columns = _number(cell.get("colspan"), least=1)
        rows = _number(cell.get("rowspan"), least=1) + _number(cell.get("morerows"), least=0)
        rows_covered[len(cells) : len(cells) + columns] = [rows] * columns
        cells += [text_of(cell), *[""] * (columns - 1)]
        check_count(len(cells), MAX_TABLE_CELLS, "table cells")
    rows_covered[:] = [max(0, rows - 1) for rows in rows_covered]
    return cells


def _number(text: str | None, least: int) -> int:
    return min(MAX_SPAN, max(least, int(text[:9]))) if text and text.isdecimal() else least
