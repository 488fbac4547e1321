"""The index as one caller sees it. Every query of a request goes through here."""

from typing import Any, Literal

from tantivy import DocAddress, Query

from slif.records.access import Caller
from slif.search.cards import Card
from slif.search.generation import Snapshot
from slif.search.names import Names
from slif.search.schema import among, either, every, fact, key_of, worth

Kind = Literal["panel", "table", "paper"]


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

    def first(self, query: Query, limit: int, order: str = "row") -> list[DocAddress]:
        """The entries that are highest in a numeric field."""
        limit = max(1, min(limit, self.searcher.num_docs))
        return [address for _, address in self.searcher.search(query, limit, False, order).hits]

    def all(self, query: Query) -> list[DocAddress]:
        # Room for the results is set aside before the search, so it pays to count them first.
        return self.first(query, self.count(query))

    def values(self, field: str, addresses: list[DocAddress]) -> list[int]:
        values: Any = self.searcher.fast_field_values(field, addresses)
        return values  # type: ignore[no-any-return]

    def card(self, address: DocAddress) -> Card:
        return Card.model_validate_json(self.snapshot.card(address))
