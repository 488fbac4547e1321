"""Orders, groups and counts the matches of a query, and pages through them."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import NamedTuple, Self

from pydantic import TypeAdapter
from tantivy import DocAddress, FieldType, Query

from slif.errors import InputError
from slif.records.search import Group, Sort
from slif.search.schema import SCHEMA, among, every, fact
from slif.search.view import View

GROUP_FIELDS: dict[Group, str] = {"panels": "picture", "figures": "figure", "papers": "paper", "tables": "picture"}
MAX_GROUPED_EXACTLY = 20_000
DEEPER = 4
SPARE_DEPTH = 8


class Match(NamedTuple):
    value: int | float
    """Its score, or its key in a sort; the highest comes first."""
    key: int
    """Its panel, figure, paper or table."""
    address: DocAddress

    @property
    def place(self) -> tuple[float, int]:
        return -self.value, self.key


class Cursor(NamedTuple):
    """The last result of a page. The next page starts after it, whatever was added or removed since."""

    question: int
    value: int | float
    key: int
    depth: int
    """How many matches came before it, as a hint."""

    def text(self) -> str:
        return urlsafe_b64encode(TypeAdapter(tuple[int | float, ...]).dump_json(tuple(self))).decode().rstrip("=")

    @classmethod
    def read(cls, text: str | None, question: int) -> Self | None:
        if not text:
            return None
        try:
            cursor = TypeAdapter(cls).validate_json(urlsafe_b64decode(text + "=="))
        except ValueError as error:
            raise InputError("this is not a cursor that a search gave") from error
        if cursor.question != question or not (0 <= cursor.value < 2**63 and cursor.depth >= 0):
            raise InputError("this cursor belongs to another query, grouping or order")
        return cursor

    def precedes(self, match: Match) -> bool:
        return match.place > (-self.value, self.key)


def without_copies(view: View, query: Query) -> Query:
    """Of the matches that show the same picture, keeps the newest."""
    everything = view.searcher.num_docs
    if not view.searcher.doc_freq("facts", "copy:"):
        return query
    copies = every(query, fact("copy"))
    if not (count := view.count(copies)):
        return query
    pictures = among("picture", set(view.values("picture", view.first(copies, count))))
    twins = view.first(every(query, pictures), everything, "by_newest")
    rows = view.values("row", twins)
    newest = dict(zip(reversed(view.values("picture", twins)), reversed(rows), strict=True))
    return every(query, without=[among("row", set(rows) - set(newest.values()))])


def total_of(view: View, query: Query, group: Group, matches: int) -> tuple[int, bool]:
    """The number of results, and whether it is an estimate."""
    if group in ("panels", "tables") or not matches:
        return matches, False
    if matches > MAX_GROUPED_EXACTLY:
        return round(view.searcher.cardinality(query, GROUP_FIELDS[group])), True
    return len(set(view.values(GROUP_FIELDS[group], view.first(query, matches)))), False


class Page(NamedTuple):
    matches: list[Match]
    """Each group by its best match; one more than was asked for, if there is a further page."""
    depth: int


def page_of(view: View, query: Query, group: Group, sort: Sort, after: Cursor | None, limit: int) -> Page:
    is_grouped = group in ("figures", "papers")
    passed = after.depth if after else 0
    if after and sort != "relevance" and not is_grouped:
        query = every(query, Query.range_query(SCHEMA, f"by_{sort}", FieldType.Unsigned, 0, int(after.value)))
        passed = 0
    depth = passed + (limit + SPARE_DEPTH) * (DEEPER**2 if is_grouped else 1)
    while True:
        depth = min(depth, view.searcher.num_docs + 1)
        matches = _top(view, query, GROUP_FIELDS[group], sort, depth)
        is_all = len(matches) < depth
        # Which of several equal matches made the cut is chance, so they wait for a deeper look.
        sure = matches if is_all else [match for match in matches if match.value > matches[-1].value]
        best: dict[int, tuple[int, Match]] = {}
        for rank, match in enumerate(sure):
            best.setdefault(match.key, (rank, match))
        ahead = [(rank, match) for rank, match in best.values() if not after or after.precedes(match)][: limit + 1]
        if is_all or len(ahead) > limit:
            return Page([match for _, match in ahead], ahead[-1][0] if ahead else 0)
        depth *= DEEPER


def _top(view: View, query: Query, key_field: str, sort: Sort, depth: int) -> list[Match]:
    if sort == "relevance":
        hits = view.searcher.search(query, depth, count=False, weight_by_field="prior").hits
    else:
        hits = view.searcher.search(query, depth, count=False, order_by_field=f"by_{sort}").hits
    keys = view.values(key_field, [address for _, address in hits])
    matches = [Match(value, key, address) for (value, address), key in zip(hits, keys, strict=True)]
    return sorted(matches, key=lambda match: match.place)
