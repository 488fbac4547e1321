"""A second tagger over HTTP: the JensenLab tagger, which succeeded Reflect."""

import re
import time
from collections.abc import Iterator

from pydantic import HttpUrl, PositiveFloat

from slif.captions.decoding import Name
from slif.records.base import Span
from slif.records.captions import EntityType
from slif.settings import Environment

_HUMAN_PROTEINS, _ORGANISMS, _GO_COMPONENTS = 9606, -2, -22
_TYPES: dict[int, EntityType] = {_ORGANISMS: "organism", _GO_COMPONENTS: "location"}
_LARGEST_REPLY = 2**20
_REST_SECONDS = 60


class RemoteTaggerSettings(Environment):
    remote_tagger_url: HttpUrl | None = None
    """A JensenLab tagger's `GetEntities` address. When set, every caption is sent there, private ones included."""
    remote_tagger_seconds: PositiveFloat = 5
    """How long to wait for the remote tagger."""


class RemoteError(Exception):
    pass


class RemoteTagger:
    def __init__(self, url: str, seconds: float) -> None:
        import httpx  # It takes longer to import than a caption takes to read.

        self._url = url
        self._seconds = seconds
        self._client = httpx.Client(timeout=seconds)
        self._failures = httpx.HTTPError, ValueError
        self._resting_until = 0.0

    def __call__(self, caption: str) -> list[Name]:
        """After a failure the service is left alone for a while, so that a dead one does not slow every figure."""
        if time.monotonic() < self._resting_until:
            raise RemoteError("it failed a moment ago")
        try:
            return list(_located(caption, dict(_rows(self._ask(caption)))))
        except self._failures as error:
            self._resting_until = time.monotonic() + _REST_SECONDS
            # The error's own text may hold the address, and that a password.
            raise RemoteError(type(error).__name__) from error

    def _ask(self, caption: str) -> str:
        types = f"{_HUMAN_PROTEINS} {_ORGANISMS} {_GO_COMPONENTS}"
        form = {"document": caption, "entity_types": types, "auto_detect": "1", "format": "tsv"}
        deadline, reply = time.monotonic() + self._seconds, bytearray()
        with self._client.stream("POST", self._url, data=form) as response:
            for chunk in response.raise_for_status().iter_bytes():
                reply += chunk
                if len(reply) > _LARGEST_REPLY or time.monotonic() > deadline:
                    raise ValueError("the reply does not end")
        return reply.decode(errors="replace")


def _rows(reply: str) -> Iterator[tuple[str, EntityType]]:
    """A row is a name in lower case, a type and an id. A positive type is the taxon of a protein."""
    for row in filter(None, reply.splitlines()):
        name, code, _ = row.split("\t")
        if kind := "protein" if int(code) > 0 else _TYPES.get(int(code)):
            yield name.lower(), kind


def _located(caption: str, types: dict[str, EntityType]) -> Iterator[Name]:
    """The reply has no offsets."""
    names = "|".join(map(re.escape, sorted(filter(None, types), key=len, reverse=True)))
    for match in re.finditer(rf"(?<!\w)(?:{names})(?!\w)", caption, re.IGNORECASE):
        if len(match[0]) > 1 and (kind := types.get(match[0].lower())):
            yield Name(Span(*match.span()), kind, 1.0)
