"""The query API on a store's own index."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlencode

from slif.errors import InputError, LimitError
from slif.records.access import Caller
from slif.records.search import (
    MAX_LIMIT,
    CountRequest,
    CountResult,
    SearchRequest,
    SearchResult,
    SimilarRequest,
    SuggestRequest,
    SuggestResult,
)
from slif.records.topics import TopicsRequest, TopicsResult
from slif.search import browsing, facets, paging, similarity
from slif.search.compiler import Compiler, is_scored, meaningful, paper_conditions
from slif.search.hits import hit_of
from slif.search.index import Index, Progress
from slif.search.language import And, Term, conditions_of, parse
from slif.search.paging import Results
from slif.search.schema import FACETS, every, fact, key_of
from slif.search.suggestions import suggestions_for
from slif.search.view import View
from slif.store.store import Store

FOLLOW_SECONDS = 0.5
MAX_SUGGESTIONS = 50
MAX_CONDITIONS_TRIED = 20

log = logging.getLogger(__name__)


class Engine:
    """Every query first applies the change log, so it sees all that was stored before it began."""

    def __init__(self, store: Store, progress: Progress | None = None) -> None:
        self._index = Index(store, progress)

    def catch_up(self, *, rebuild: bool = False) -> None:
        self._index.catch_up(rebuild=rebuild)

    @contextmanager
    def following(self) -> Iterator[None]:
        """Catches up in the background, so that queries seldom have to."""
        stopped = threading.Event()

        def follow() -> None:
            pause = 0.0
            while not stopped.wait(pause):
                try:
                    self.catch_up()
                    pause = FOLLOW_SECONDS
                except Exception as error:
                    log.warning("the search index could not follow the database: %s", error)
                    pause = 10 * FOLLOW_SECONDS

        thread = threading.Thread(target=follow, name="index", daemon=True)
        thread.start()
        try:
            yield
        finally:
            stopped.set()
            thread.join(10 * FOLLOW_SECONDS)

    def search(self, request: SearchRequest) -> SearchResult:
        _check_limit(request.limit, MAX_LIMIT)
        root = And(parse(request.within).parts + parse(request.q).parts)
        question = key_of(request.within, request.q, request.group, request.sort) % 2**32
        after = paging.Cursor.read(request.cursor, question)
        view = self._view(request.caller)
        compiler = Compiler(view, "table" if request.group == "tables" else "panel")
        results = _results(view, compiler, root)
        order = paging.order_for(request.sort, is_scored=is_scored(root))
        page = paging.page_of(view, results, request.group, order, after, request.limit)
        result = _result(view, compiler, root, results, request, page, question)
        parts = meaningful(root.parts)
        result.conditions = conditions_of(parts)
        for place, item in enumerate(result.conditions[:MAX_CONDITIONS_TRIED] if not result.total else ()):
            rest = compiler.query(And(parts[:place] + parts[place + 1 :]))
            item.total_without = paging.total_of(view, Results.of(view, rest), request.group)[0]
        return result

    def similar(self, request: SimilarRequest) -> SearchResult:
        _check_limit(request.limit, MAX_LIMIT)
        if request.group == "tables":
            raise InputError("only panels, figures and papers can be similar")
        root = parse(request.q)
        question = key_of(request.q, request.group, request.like, request.unlike, request.by) % 2**32
        after = paging.Cursor.read(request.cursor, question)
        view = self._view(request.caller)
        compiler = Compiler(view, "panel")
        results, nearest = similarity.neighbours(view, compiler.query(root), request)
        matches = paging.best_of_groups(view, nearest, request.group, results.repeats)
        ahead = [match for match in matches if not after or after.precedes(match)]
        page = paging.Page(ahead[: request.limit + 1], 0, len(nearest) - len(results.repeats))
        result = _result(view, compiler, root, results, request, page, question)
        result.conditions = conditions_of(meaningful(root.parts))
        return result

    def suggest(self, request: SuggestRequest) -> SuggestResult:
        _check_limit(request.limit, MAX_SUGGESTIONS)
        return SuggestResult(suggestions=suggestions_for(self._view(request.caller), request.q, request.limit))

    def topics(self, request: TopicsRequest) -> TopicsResult:
        _check_limit(request.limit, MAX_LIMIT)
        _check_limit(request.panels, browsing.MAX_PANELS, "panels")
        return browsing.topics_for(self._view(request.caller), request)

    def count(self, request: CountRequest) -> CountResult:
        _check_limit(request.limit, MAX_LIMIT)
        if request.field not in FACETS:
            raise InputError(f"there is no facet {request.field}. The facets are {', '.join(FACETS)}")
        view, name, root = self._view(request.caller), request.field, parse(request.q)
        compiler = Compiler(view, "panel")
        query = Results.of(view, compiler.query(root)).exact_query
        values = []
        for value in facets.value_counts(view, query, {name: max(request.limit, facets.ALL_VALUES)})[name]:
            narrowed = Results(every(query, compiler.added(root, Term(name, value))), frozenset())
            if papers := paging.total_of(view, narrowed, "papers")[0]:
                values.append(facets.facet_value(view, name, value, papers))
        return CountResult(values=facets.in_order(name, values)[: request.limit])

    def _view(self, caller: Caller) -> View:
        snapshot, hidden_papers = self._index.current()
        return View(snapshot, self._index.names, caller, hidden_papers)


def _check_limit(limit: int, most: int, name: str = "limit") -> None:
    if not 0 <= limit <= most:
        raise (LimitError if limit > 0 else InputError)(f"{name} must be from 0 to {most}")


def _results(view: View, compiler: Compiler, root: And) -> Results:
    query = compiler.query(root)
    if not paper_conditions(root):
        return Results.of(view, query)
    with_twins = compiler.in_papers(root, view.listed("paper", fact("copy")))
    return Results(query, Results.of(view, with_twins).repeats)


def _result(
    view: View,
    compiler: Compiler,
    root: And,
    results: Results,
    request: SearchRequest | SimilarRequest,
    page: paging.Page,
    question: int,
) -> SearchResult:
    shown, wanted = page.matches[: request.limit], compiler.wanted(root)
    result = SearchResult()
    result.total, result.total_estimated = paging.total_of(view, results, request.group, page.panels)
    result.hits = [
        # A sort's key is no score.
        hit_of(view, match.address, match.value if isinstance(match.value, float) else 0, request.group, wanted)
        for match in shown
    ]
    if request.facets and page.panels:
        is_few = page.panels <= facets.MAX_COUNTED
        if not is_few and isinstance(request, SearchRequest) and paper_conditions(root):
            sample = facets.sample_by_papers(view, compiler, root, page.panels)
        else:
            sample = facets.sample_of(view, results.exact_query if is_few else results.query, page.panels)
        result.facets, result.facets_estimated = facets.facets_of(view, compiler, root, sample), sample.scale != 1
    if shown and len(page.matches) > len(shown):
        result.cursor = paging.Cursor(question, shown[-1].value, shown[-1].key, page.depth).text()
        result.next = _next_url(request, result.cursor)
    return result


def _next_url(request: SearchRequest | SimilarRequest, cursor: str) -> str | None:
    """An uploaded example fits in no URL."""
    if isinstance(request, SimilarRequest) and request.example:
        return None
    parameters = request.model_dump(exclude={"caller"}, exclude_defaults=True) | {"cursor": cursor}
    return f"/v1/{'search' if isinstance(request, SearchRequest) else 'similar'}?{urlencode(parameters, doseq=True)}"
