"""A typed client for a SLIF server's REST API."""

import time
from collections.abc import Iterator, Sequence
from http import HTTPStatus
from pathlib import Path
from typing import Any, Self, TypeVar
from urllib.parse import quote

import httpx

from slif import errors
from slif.records.base import Record
from slif.records.figure import Figure
from slif.records.jobs import Job
from slif.records.paper import Reference, Table
from slif.records.search import (
    DEFAULT_LIMIT,
    MAX_LIMIT,
    Group,
    Hit,
    Likeness,
    SearchResult,
    Sort,
    Suggestion,
    SuggestResult,
)
from slif.records.topics import TopicsResult

Answer = TypeVar("Answer", bound=Record)

TIMEOUT_SECONDS = 120
POLL_SECONDS = 0.5
RETRIES = 3
MAX_RETRY_SECONDS = 60
ERRORS: dict[int, type[errors.SlifError]] = {
    HTTPStatus.UNAUTHORIZED: errors.ForbiddenError,
    HTTPStatus.FORBIDDEN: errors.ForbiddenError,
    HTTPStatus.NOT_FOUND: errors.NotFoundError,
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: errors.LimitError,
    HTTPStatus.TOO_MANY_REQUESTS: errors.OverloadedError,
}


class WholePaper(Record):
    id: str
    reference: Reference
    abstract: str
    public: bool
    figures: list[Figure]
    tables: list[Table]


class Client:
    """Raises the errors of `slif.errors` with the server's message. Waits and tries again when told to slow down."""

    def __init__(
        self, url: str = "http://127.0.0.1:8000", key: str | None = None, http: httpx.Client | None = None
    ) -> None:
        """Give `http` for your own proxy, certificates or timeouts."""
        self._url = url.rstrip("/")
        self._headers = {"Authorization": f"Bearer {key}"} if key else {}
        self._http = http or httpx.Client(timeout=TIMEOUT_SECONDS)

    def search(
        self,
        q: str = "",
        *,
        within: str = "",
        group: Group = "panels",
        sort: Sort = "relevance",
        limit: int = DEFAULT_LIMIT,
        cursor: str | None = None,
        facets: bool = True,
    ) -> SearchResult:
        options = {"within": within, "group": group, "sort": sort, "limit": limit, "cursor": cursor, "facets": facets}
        return self._ask(SearchResult, "/v1/search", {"q": q, **options})

    def hits(self, q: str = "", *, group: Group = "panels", sort: Sort = "newest") -> Iterator[Hit]:
        """All results, fetched a page at a time."""
        cursor = None
        while True:
            page = self.search(q, group=group, sort=sort, limit=MAX_LIMIT, cursor=cursor, facets=False)
            yield from page.hits
            if not (cursor := page.cursor):
                return

    def suggest(self, typed: str, *, limit: int = 10) -> list[Suggestion]:
        return self._ask(SuggestResult, "/v1/suggest", {"q": typed, "limit": limit}).suggestions

    def similar(
        self,
        *like: str,
        unlike: Sequence[str] = (),
        image: Path | str | None = None,
        by: Likeness = "both",
        q: str = "",
        group: Group = "panels",
        limit: int = DEFAULT_LIMIT,
        cursor: str | None = None,
    ) -> SearchResult:
        """More like the panels or figures with these ids, or like an image file, which is not stored."""
        options = {"like": like, "unlike": unlike, "by": by, "q": q, "group": group, "limit": limit, "cursor": cursor}
        return self._ask(SearchResult, "/v1/similar", options, files=_upload("image", image))

    def topics(self, q: str = "", *, ids: Sequence[str] = (), image: Path | str | None = None) -> TopicsResult:
        """The topics of a query's results, of some panels or figures, or of an image file."""
        return self._ask(TopicsResult, "/v1/topics", {"q": q, "ids": ids}, files=_upload("image", image))

    def paper(self, name: str) -> WholePaper:
        """By id, PMCID, DOI or PMID."""
        return self._ask(WholePaper, f"/v1/papers/{quote(name, safe='')}")

    def figure(self, figure_id: str) -> Figure:
        return self._ask(Figure, f"/v1/figures/{quote(figure_id, safe='')}")

    def table(self, table_id: str) -> Table:
        return self._ask(Table, f"/v1/tables/{quote(table_id, safe='')}")

    def image(self, hit: Hit) -> bytes:
        """A PNG of the result's panel or figure."""
        if hit.image_url is None:
            raise errors.NotFoundError(f"{hit.id} has no image")
        return self._request(hit.image_url).content

    def analyze(self, image: Path | str, caption: str = "") -> Figure:
        """Nothing is stored."""
        return self._ask(Figure, "/v1/analyze", files=_upload("image", image), data={"caption": caption})

    def submit(self, file: Path | str, caption: str = "") -> Job:
        """Starts to analyse and store a paper."""
        return self._ask(Job, "/v1/papers", files=_upload("file", file), data={"caption": caption})

    def wait(self, job: Job) -> Job:
        """Returns the job when it is done or has failed."""
        while not job.finished:
            time.sleep(POLL_SECONDS)
            job = self._ask(Job, f"/v1/jobs/{job.id}")
        return job

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _ask(self, answer: type[Answer], path: str, parameters: dict[str, Any] | None = None, **body: Any) -> Answer:
        given = {name: value for name, value in (parameters or {}).items() if value is not None}
        return answer.model_validate_json(self._request(path, params=given, **body).content)

    def _request(self, path: str, **options: Any) -> httpx.Response:
        method = "POST" if options.get("files") else "GET"
        for attempt in range(RETRIES + 1):
            try:
                response = self._http.request(method, self._url + path, headers=self._headers, **options)
            except httpx.TransportError as error:
                raise errors.UnavailableError(f"cannot reach {self._url}: {error}") from error
            pause = response.headers.get("retry-after", "")
            if response.status_code != HTTPStatus.TOO_MANY_REQUESTS or not pause.isdecimal() or attempt == RETRIES:
                break
            time.sleep(min(int(pause), MAX_RETRY_SECONDS))
        if not response.is_success:
            raise _error_of(response)
        return response


def _upload(field: str, path: Path | str | None) -> dict[str, tuple[str, bytes]] | None:
    return {field: (Path(path).name, Path(path).read_bytes())} if path else None


def _error_of(response: httpx.Response) -> errors.SlifError:
    is_problem = response.headers.get("content-type", "").startswith("application/problem+json")
    message = response.json()["detail"] if is_problem else f"{response.status_code} {response.reason_phrase}"
    fallback = errors.InputError if response.is_client_error else errors.UnavailableError
    return ERRORS.get(response.status_code, fallback)(message)
