"""Clients with the interface of the local objects that they stand for."""

import time
from typing import Any

from slif.records.base import Record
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
from slif_services.rpc.client import Client
from slif_services.rpc.contract import ANALYSE, DESCRIBE, QUERIES, DescribeRequest
from slif_services.rpc.convert import AnyRecord

VERSION_SECONDS = 1.0
QUICK_DEADLINE_SECONDS = 15


class RemoteAnalyser:
    """An `Analyser`. Its request's image must be in the object store."""

    def __init__(self, stage: str, client: Client) -> None:
        self._stage, self._client = stage, client
        self._version, self._fresh_until = "", 0.0

    @property
    def version(self) -> str:
        """Right after a call it is that of the replica that answered, which matters during an upgrade."""
        if time.monotonic() > self._fresh_until:
            described = self._client.call(DESCRIBE[self._stage], DescribeRequest(), QUICK_DEADLINE_SECONDS)
            self._note(described.result.version)
        return self._version

    def __call__(self, request: Record) -> Any:
        result, version = self._client.call(ANALYSE[self._stage], request)
        self._note(version)
        return result

    def _note(self, version: str) -> None:
        self._version, self._fresh_until = version, time.monotonic() + VERSION_SECONDS


class RemoteQuery:
    """A `QueryApi`."""

    def __init__(self, client: Client) -> None:
        self._client = client

    def search(self, request: SearchRequest) -> SearchResult:
        return self._ask("search", request, SearchResult)

    def suggest(self, request: SuggestRequest) -> SuggestResult:
        return self._ask("suggest", request, SuggestResult)

    def similar(self, request: SimilarRequest) -> SearchResult:
        return self._ask("similar", request, SearchResult)

    def topics(self, request: TopicsRequest) -> TopicsResult:
        return self._ask("topics", request, TopicsResult)

    def count(self, request: CountRequest) -> CountResult:
        return self._ask("count", request, CountResult)

    def _ask(self, name: str, request: Record, _: type[AnyRecord]) -> AnyRecord:
        result: AnyRecord = self._client.call(QUERIES[name], request, QUICK_DEADLINE_SECONDS).result
        return result
