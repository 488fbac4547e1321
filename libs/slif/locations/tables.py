"""The atlas's answers as rows, for CSV files and terminals. The first row is the header."""

from collections.abc import Iterable, Iterator, Sequence

from slif.locations.atlas import Atlas
from slif.records.locations import (
    Assertion,
    AssertionsQuestion,
    CitedAssertion,
    DisagreementsQuestion,
    LocationMatrix,
    ProteinLocations,
)
from slif.records.search import MAX_LIMIT
from slif.search.export import csv_line

Rows = Iterator[Sequence[object]]
CITED = ("title", "year", "doi", "pmcid", "retracted")
EXPORTED_AT_ONCE = 10 * MAX_LIMIT


def as_csv(rows: Rows) -> Iterator[str]:
    """Begins with a byte order mark, without which Excel garbles Greek letters."""
    yield "\ufeff"
    yield from map(csv_line, rows)


def all_assertions(atlas: Atlas, question: AssertionsQuestion) -> Iterator[CitedAssertion]:
    """Asks for the first page at once, so that a bad question fails before a response has begun."""

    def page(offset: int) -> list[CitedAssertion]:
        return atlas.assertions(question.model_copy(update={"limit": EXPORTED_AT_ONCE, "offset": offset})).assertions

    def pages(found: list[CitedAssertion]) -> Iterator[CitedAssertion]:
        offset = 0
        while found:
            yield from found
            found = page(offset := offset + len(found))

    return pages(page(0))


def all_disagreements(atlas: Atlas, question: DisagreementsQuestion) -> list[ProteinLocations]:
    total = atlas.disagreements(question).total
    return atlas.disagreements(question.model_copy(update={"limit": total, "offset": 0})).proteins


def assertion_rows(assertions: Iterable[CitedAssertion]) -> Rows:
    fields = [*Assertion.model_fields, "paper_id"]
    yield [*fields, *CITED]
    for one in assertions:
        values = (getattr(one, name) for name in fields)
        yield [
            *("; ".join(value) if isinstance(value, list) else value for value in values),
            *(getattr(one.reference, name) for name in CITED),
        ]


def matrix_rows(matrix: LocationMatrix) -> Rows:
    """Each cell counts papers."""
    yield ["go_id", "go_term", *matrix.locations]
    for row in matrix.rows:
        yield [row.term.id, row.term.name, *(cell.papers for cell in row.cells)]


def protein_rows(proteins: Iterable[ProteinLocations]) -> Rows:
    yield ["protein", "protein_id", "disagrees_with", "seen_in_papers", "expected_from_go"]
    for one in proteins:
        seen = "; ".join(f"{seen.location} {seen.papers}" for seen in one.seen)
        yield [one.protein, one.protein_id, "; ".join(one.conflicts), seen, "; ".join(one.expected)]
