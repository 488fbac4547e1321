"""Europe PMC's search, which finds the PMCIDs of open-access papers."""

import re
from collections.abc import Iterator

from pydantic import AliasPath, BaseModel, Field, ValidationError

from slif.errors import InputError, UnavailableError
from slif.sources.download import TRIES, DownloadSettings, Service

# Its limits are 10 a second and 500 a minute.
REQUESTS_PER_SECOND = 8
LARGEST_PAGE = 1_000
SMALLEST_PAGE = 25
# An error may come with status 200, as XML or as JSON.
ERROR_MESSAGE = re.compile(r'<errMsg>([^<]*)|"errMsg" *: *"((?:[^"\\]|\\.)*)')


class Hit(BaseModel):
    pmcid: str | None = None


class ResultPage(BaseModel):
    hits: list[Hit] = Field(validation_alias=AliasPath("resultList", "result"))
    next_cursor: str | None = Field(default=None, validation_alias="nextCursorMark")


def find_pmcids(query: str, limit: int, tries: int = TRIES) -> Iterator[str]:
    """The most relevant first. `query` is in Europe PMC's own syntax."""
    settings = DownloadSettings()
    size = max(SMALLEST_PAGE, min(LARGEST_PAGE, limit))
    params = {"query": f"({query}) AND OPEN_ACCESS:y", "format": "json", "resultType": "idlist", "pageSize": str(size)}
    cursor, found = "*", set[str]()
    with Service("Europe PMC", REQUESTS_PER_SECOND, settings, tries) as service:
        while len(found) < limit:
            page = _parsed(service.get(settings.europepmc_url, params | {"cursorMark": cursor}))
            for hit in page.hits:
                if hit.pmcid and re.fullmatch(r"PMC\d+", hit.pmcid) and hit.pmcid not in found and len(found) < limit:
                    found.add(hit.pmcid)
                    yield hit.pmcid
            if not page.hits or page.next_cursor in (None, cursor):
                break
            cursor = str(page.next_cursor)
    if limit and not found:
        raise InputError(f"Europe PMC finds no open-access paper for {query!r}")


def _parsed(reply: bytes) -> ResultPage:
    if error := ERROR_MESSAGE.search(reply.decode(errors="replace")):
        raise InputError(f"Europe PMC refused the query: {error[1] or error[2]}")
    try:
        return ResultPage.model_validate_json(reply)
    except ValidationError as invalid:
        raise UnavailableError("Europe PMC did not answer with a list of results; try again later") from invalid
