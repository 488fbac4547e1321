"""Orders, groups and counts the matches of a query, and pages through them."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from functools import cache
from typing import Any, NamedTuple, Self

from pydantic import TypeAdapter
from tantivy import DocAddress, FieldType, Query

from slif.errors import InputError
from slif.records.search import Group, Sort
from slif.search.schema import SCHEMA, among, every, fact
from slif.search.view import View

GROUP_FIELDS: dict[Group, str] = {"panels": "picture", "figures": "figure", "papers": "paper", "tables": "picture"}
MAX_GROUPED_EXACTLY = 10_000
DEEPER = 4
SPARE_DEPTH = 8


class Match(NamedTuple):
    value: int | float
    """Its score, or its key in a sort; the highest comes first."""
    key: int
    """Its panel, figure, paper or table."""
    address: DocAddress


class Cursor(NamedTuple):
    """The last result of a page. The next page starts after it, whatever was added or removed since."""

    question: int
    value: int | float
    key: int
    depth: int
    """How many matches came before it, as a hint."""

    def text(self) -> str:
        return urlsafe_b64encode(_cursor_json().dump_json(self)).decode().rstrip("=")

    @classmethod
    def read(cls, text: str | None, question: int) -> Self | None:
        if not text:
            return None
        try:
            cursor = cls(*_cursor_json().validate_json(urlsafe_b64decode(text + "==")))
        except ValueError as error:
            raise InputError("this is not a cursor that a search gave") from error
        if cursor.question != question or not (0 <= cursor.value < 2**63 and cursor.depth >= 0):
            raise InputError("this cursor belongs to another query, grouping or order")
        return cursor

    def precedes(self, match: Match) -> bool:
        return (-match.value, match.key) > (-self.value, self.key)


@cache
def _cursor_json() -> TypeAdapter[Cursor]:
    return TypeAdapter(Cursor)


class Results(NamedTuple):
    """A query's matches, less the older ones of those that show the same picture."""

    query: Query
    repeats: frozenset[int]
    """The rows to leave out."""

    @classmethod
    def of(cls, view: View, query: Query) -> Self:
        copies = view.searcher.doc_freq("facts", "copy:")
        twins = view.first(every(fact("copy"), query), copies, "by_newest") if copies else []
        rows = view.values("row", twins)
        newest = dict(zip(reversed(view.values("picture", twins)), reversed(rows), strict=True))
        return cls(query, frozenset(rows) - frozenset(newest.values()))

    @property
    def exact_query(self) -> Query:
        """Slow when there are many repeats."""
        return every(self.query, without=[among("row", self.repeats)] if self.repeats else [])


def total_of(view: View, results: Results, group: Group, panels: int | None = None) -> tuple[int, bool]:
    """The number of results, and whether it is an estimate. `panels` saves counting the matches again."""
    panels = view.count(results.query) - len(results.repeats) if panels is None else panels
    if group in ("panels", "tables") or not panels:
        return panels, False
    if panels > MAX_GROUPED_EXACTLY:
        return round(view.searcher.cardinality(results.query, GROUP_FIELDS[group])), True
    return len(set(view.listed(GROUP_FIELDS[group], results.exact_query, panels))), False


class Page(NamedTuple):
    matches: list[Match]
    """Each group by its best match; one more than was asked for, if there is a further page."""
    depth: int
    panels: int
    """On all pages."""


def order_for(sort: Sort, *, is_scored: bool) -> str | None:
    """The field to order by, or None for the score. Where all scores are equal, only the prior is left of it."""
    return f"by_{sort}" if sort != "relevance" else None if is_scored else "prior"


def page_of(view: View, results: Results, group: Group, order: str | None, after: Cursor | None, limit: int) -> Page:
    is_grouped, query = group in ("figures", "papers"), results.query
    passed, count = after.depth if after else 0, None
    if after and order and order != "prior" and not is_grouped:
        passed, count = 0, view.count(query)
        query = every(query, Query.range_query(SCHEMA, order, FieldType.Unsigned, 0, int(after.value)))
    depth = passed + (limit + SPARE_DEPTH) * (DEEPER**2 if is_grouped else 1)
    while True:
        hits, found = _top(view, query, order, depth)
        is_all = len(hits) == found
        # Which of several equal matches made the cut is chance, so they wait for a deeper look.
        sure = hits if is_all else [hit for hit in hits if hit[0] > hits[-1][0]]
        best = best_of_groups(view, sure, group, results.repeats)
        ahead = [match for match in best if not after or after.precedes(match)][: limit + 1]
        if is_all or len(ahead) > limit:
            reached = sum(value >= ahead[-1].value for value, _ in hits) if ahead else 0
            return Page(ahead, reached, (found if count is None else count) - len(results.repeats))
        depth *= DEEPER


def _top(view: View, query: Query, order: str | None, depth: int) -> tuple[list[tuple[float, DocAddress]], int]:
    depth = max(1, min(depth, view.searcher.num_docs))
    found: Any = view.searcher.search(query, depth, order_by_field=order, weight_by_field=None if order else "prior")
    return found.hits, found.count


def best_of_groups(
    view: View, hits: list[tuple[float, DocAddress]], group: Group, repeats: frozenset[int]
) -> list[Match]:
    """The best match of each group, in order."""
    addresses = [address for _, address in hits]
    keys, rows = view.values(GROUP_FIELDS[group], addresses), view.values("row", addresses)
    best: dict[int, Match] = {}
    for place in sorted(range(len(hits)), key=lambda place: (-hits[place][0], keys[place])):
        if keys[place] not in best and rows[place] not in repeats:
            best[keys[place]] = Match(hits[place][0], keys[place], addresses[place])
    return list(best.values())
