"""The index as one caller sees it. Every query of a request goes through here."""

from typing import Any, Literal

import numpy as np
from tantivy import DocAddress, Query

from slif.records.access import Caller
from slif.search.cards import Card
from slif.search.generation import Snapshot
from slif.search.names import Names
from slif.search.schema import among, either, every, fact, key_of, worth

Kind = Literal["panel", "table", "paper"]

SCORE_BITS = 24
"""A score is a 32-bit float, which holds whole numbers of so many bits exactly."""


class View:
    def __init__(self, snapshot: Snapshot, names: Names, caller: Caller, hidden_papers: list[str]) -> None:
        self.snapshot = snapshot
        self.searcher = snapshot.searcher
        self.names = names
        self._caller = caller
        self._hidden = [among("paper", map(key_of, hidden_papers))] if hidden_papers else []

    def visible(self, kind: Kind) -> Query:
        owned = f"private {kind}:{key_of(self._caller.owner)}"
        kinds = [fact(f"public {kind}")]
        if self._caller.owner is not None and self.searcher.doc_freq("facts", owned):
            kinds.append(fact(f"private {kind}", key_of(self._caller.owner)))
        return worth(0, every(either(kinds), without=self._hidden))

    def count(self, query: Query) -> int:
        result: Any = self.searcher.aggregate(query, {"n": {"value_count": {"field": "shuffle"}}})
        return int(result["n"]["value"])

    def counts_within(self, query: Query, matches: int, conditions: list[Query]) -> list[int]:
        """How many of a query's few matches meet each condition. One search tells of many: a bit of the score each."""
        counts: list[int] = []
        for start in range(0, len(conditions), SCORE_BITS):
            batch, marking = conditions[start : start + SCORE_BITS], worth(0, Query.all_query())
            # Nested, they are tried on the matches alone; side by side, tantivy would run each in full.
            for bit, condition in enumerate(batch):
                marking = every(marking, better=[worth(2**bit, condition)])
            hits = self._top(every(worth(0, query), better=[marking]), matches, None)
            marks = np.array([score for score, _ in hits], np.int64)
            counts += [int(np.count_nonzero(marks & 2**bit)) for bit in range(len(batch))]
        return counts

    def first(self, query: Query, limit: int, order: str = "row") -> list[DocAddress]:
        """The entries that are highest in a numeric field."""
        return [address for _, address in self._top(query, limit, order)]

    def listed(self, field: str, query: Query, most: int | None = None) -> list[int]:
        """A numeric field of all matches. Room for `most` is set aside, so without it they are counted first."""
        return [value for value, _ in self._top(query, self.count(query) if most is None else most, field)]

    def _top(self, query: Query, limit: int, order: str | None) -> list[tuple[Any, DocAddress]]:
        return self.searcher.search(query, max(1, min(limit, self.searcher.num_docs)), False, order).hits

    def values(self, field: str, addresses: list[DocAddress]) -> list[int]:
        values: Any = self.searcher.fast_field_values(field, addresses)
        return values  # type: ignore[no-any-return]

    def card(self, address: DocAddress) -> Card:
        return Card.model_validate_json(self.snapshot.card(address))
