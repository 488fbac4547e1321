"""Polite, patient downloads from PubMed Central and Europe PMC."""

import hashlib
import time
from collections.abc import Mapping
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Self

import httpx
from filelock import FileLock
from platformdirs import user_cache_path
from pydantic import Field

from slif.errors import InputError, UnavailableError
from slif.settings import Environment
from slif.sources.limits import MAX_FILE_BYTES, check_bytes

TRIES = 5
TIMEOUT_SECONDS = 30
LONGEST_WAIT_SECONDS = 60
KEPT_SECONDS = 7 * 24 * 3600
PRUNE_EVERY_SECONDS = 3600
PASSING_STATUSES = frozenset({408, 429, 500, 502, 503, 504})


class DownloadSettings(Environment):
    pmc_url: str = "https://pmc-oa-opendata.s3.amazonaws.com"
    """The bucket of PubMed Central's open articles, or a mirror of it."""
    europepmc_url: str = "https://www.ebi.ac.uk/europepmc/webservices/rest/search"
    """Europe PMC's search, which `slif ingest --query` asks."""
    download_dir: Path = Field(default_factory=lambda: user_cache_path("slif") / "downloads")
    """Where files from PubMed Central stay for a week, so that a repeated command need not fetch them again."""
    download_retry_seconds: float = Field(default=1, ge=0)
    """The wait before a failed request is repeated. It doubles each time."""


class _PassingError(Exception):
    """A failure that may not recur."""

    def __init__(self, cause: str, wait: float = 0) -> None:
        super().__init__(cause)
        self.wait = wait


class Service:
    """One remote service. Its rate limit holds for all processes that share the download folder."""

    def __init__(self, name: str, per_second: float, settings: DownloadSettings, tries: int = TRIES) -> None:
        self.name, self._interval, self._settings, self._tries = name, 1 / per_second, settings, tries
        self._folder = settings.download_dir
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise UnavailableError(f"cannot use {self._folder} (SLIF_DOWNLOAD_DIR): {error.strerror}") from error
        headers = {"User-Agent": f"slif/{version('slif')}", "Accept-Encoding": "identity"}
        self._client = httpx.Client(headers=headers, timeout=TIMEOUT_SECONDS)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def get(self, url: str, params: Mapping[str, str | int] | None = None, md5: str | None = None) -> bytes:
        """Raises `InputError` if the service refuses, and `UnavailableError` if it keeps failing."""
        received = bytearray()
        for attempt in range(1, self._tries + 1):
            try:
                # Only a checksum shows that a resumed download still belongs to the same file.
                return self._fetch(url, params, received if md5 else bytearray(), md5)
            except (httpx.RequestError, _PassingError) as error:
                cause = str(error) or type(error).__name__
                asked = error.wait if isinstance(error, _PassingError) else 0
            if attempt < self._tries:
                self._take_turn(then_wait=max(asked, self._settings.download_retry_seconds * 2 ** (attempt - 1)))
        raise UnavailableError(f"{self.name} is not available; try again later ({cause})")

    def get_kept(self, url: str, md5: str) -> bytes:
        """From the download folder, if it is there and whole."""
        path = self._folder / f"{md5}.file"
        with suppress(OSError):
            if _md5(data := path.read_bytes()) == md5:
                return data
        data = self.get(url, md5=md5)
        with suppress(OSError):  # A full disk costs only a second download.
            self._prune()
            path.write_bytes(data)
        return data

    def _fetch(self, url: str, params: Mapping[str, str | int] | None, received: bytearray, md5: str | None) -> bytes:
        self._take_turn()
        headers = {"Range": f"bytes={len(received)}-"} if received else {}
        with self._client.stream("GET", url, params=params, headers=headers) as response:
            self._check_status(response)
            if response.status_code != httpx.codes.PARTIAL_CONTENT:
                received.clear()
            check_bytes(int(response.headers.get("Content-Length", 0)), MAX_FILE_BYTES, "the file")
            for chunk in response.iter_bytes():
                received += chunk
                check_bytes(len(received), MAX_FILE_BYTES, "the file")
        if md5 and _md5(received) != md5:
            received.clear()
            raise _PassingError(f"the checksum of {url.rpartition('/')[2]} is wrong")
        return bytes(received)

    def _check_status(self, response: httpx.Response) -> None:
        status = f"HTTP {response.status_code} for {response.url.path}"
        if response.status_code in PASSING_STATUSES:
            wait = response.headers.get("Retry-After", "")
            raise _PassingError(status, int(wait) if wait.isdecimal() else 0)
        if not response.is_success:
            raise InputError(f"{self.name} answered {status}")

    def _take_turn(self, then_wait: float = 0) -> None:
        """Sleeps while holding the lock, so the other processes hold back as well."""
        with FileLock(self._folder / f"{self.name}.lock"):
            time.sleep(min(LONGEST_WAIT_SECONDS, then_wait) or self._interval)

    def _prune(self) -> None:
        marker, now = self._folder / "pruned", time.time()
        if marker.exists() and now - marker.stat().st_mtime < PRUNE_EVERY_SECONDS:
            return
        marker.touch()
        for path in self._folder.glob("[0-9a-f]" * 32 + ".file"):
            if now - path.stat().st_mtime > KEPT_SECONDS:
                path.unlink(missing_ok=True)


def _md5(data: bytes | bytearray) -> str:
    return hashlib.md5(data, usedforsecurity=False).hexdigest()
