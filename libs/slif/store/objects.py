"""Bytes by key: images and artefacts under their content hash, posted figures under a temporary key."""

import os
import re
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, Protocol

from slif.errors import NotFoundError, UnavailableError
from slif.store.settings import StoreSettings

TEMPORARY = "tmp-"


class StoredObject(NamedTuple):
    key: str
    modified: float


class Objects(Protocol):
    def put(self, key: str, data: bytes) -> None: ...

    def get(self, key: str) -> bytes:
        """Raises NotFoundError."""

    def delete(self, key: str) -> None:
        """A missing key is no error."""

    def __iter__(self) -> Iterator[StoredObject]: ...


def open_objects(settings: StoreSettings) -> Objects:
    if settings.s3_endpoint is None:
        return FolderObjects(settings.sqlite_path.with_name("objects"))
    from slif.store.s3 import S3Objects  # minio is slow to import, and one machine does not need it

    return S3Objects(settings)


@contextmanager
def temporary(objects: Objects, data: bytes) -> Iterator[str]:
    """A key that lasts for the block. If the process dies first, the bucket's expiry rule or a sweep removes it."""
    key = TEMPORARY + uuid.uuid4().hex
    objects.put(key, data)
    try:
        yield key
    finally:
        objects.delete(key)


class FolderObjects:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def put(self, key: str, data: bytes) -> None:
        path = self._path(key)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=path.parent, prefix=TEMPORARY, suffix=key[-2:], delete=False) as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            Path(file.name).replace(path)
        except OSError as error:
            raise UnavailableError(f"cannot write to {self._folder}: {error.strerror}") from error

    def get(self, key: str) -> bytes:
        try:
            return self._path(key).read_bytes()
        except FileNotFoundError:
            raise NotFoundError(f"the object {key} is missing from the store") from None

    def delete(self, key: str) -> None:
        self._path(key).unlink(missing_ok=True)

    def __iter__(self) -> Iterator[StoredObject]:
        for path in self._folder.glob("*/*"):
            try:
                yield StoredObject(path.name, path.stat().st_mtime)
            except FileNotFoundError:
                continue

    def _path(self, key: str) -> Path:
        if not re.fullmatch(r"[\w-]{2,}", key):
            raise NotFoundError(f"{key!r} is not an object key")
        return self._folder / key[-2:] / key
