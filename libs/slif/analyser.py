"""What an analyser is. A local object and a gRPC client look the same to the pipeline."""

import zlib
from functools import cache
from pathlib import Path
from typing import NamedTuple, Protocol, TypeVar

from slif.records.base import Record

Request_contra = TypeVar("Request_contra", bound=Record, contravariant=True)
Result_co = TypeVar("Result_co", bound=Record, covariant=True)


class Analyser(Protocol[Request_contra, Result_co]):
    @property
    def version(self) -> str:
        """Changes whenever the same request could give another result. Reading it loads no model."""

    def __call__(self, request: Request_contra) -> Result_co: ...


@cache
def checksum(path: Path) -> str:
    """Of a model or table in the package, for an analyser's version."""
    return f"{zlib.crc32(path.read_bytes()):08x}"


class Artefact(NamedTuple):
    version: int
    data: bytes


class Artefacts(Protocol):
    """Things made at run time: topic models, retrained layers, loaded lexicons."""

    def active(self, name: str) -> Artefact | None:
        """Cheap enough to call for every request, which is how a new version reaches a running service."""


class NoArtefacts:
    """For analysis without a store."""

    def active(self, name: str) -> Artefact | None:
        return None
