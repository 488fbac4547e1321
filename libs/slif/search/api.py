"""The query API. The local `slif.search.engine.Engine` and the gRPC client both implement it."""

from typing import Protocol

from slif.records.search import (
    CountRequest,
    CountResult,
    SearchRequest,
    SearchResult,
    SimilarRequest,
    SuggestRequest,
    SuggestResult,
)
from slif.records.topics import TopicsRequest, TopicsResult


class QueryApi(Protocol):
    """Every method is thread-safe, shows only what the caller may see, and raises `InputError` for a bad query."""

    def search(self, request: SearchRequest) -> SearchResult: ...

    def suggest(self, request: SuggestRequest) -> SuggestResult: ...

    def similar(self, request: SimilarRequest) -> SearchResult: ...

    def topics(self, request: TopicsRequest) -> TopicsResult: ...

    def count(self, request: CountRequest) -> CountResult: ...
