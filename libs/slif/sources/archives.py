"""The files inside a zip or tar archive. None is ever written under its own name."""

import gzip
import io
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import PurePosixPath
from stat import S_ISLNK
from typing import IO

from slif.errors import InputError
from slif.sources import limits
from slif.sources.files import is_clutter
from slif.sources.limits import MB, check_bytes, check_count

ZIP_SIGNATURE = b"PK"
GZIP_SIGNATURE = b"\x1f\x8b"
ZIP_ENTRY_SIGNATURE = b"PK\x01\x02"
ENCRYPTED_FLAG = 0x1
DAMAGE = (EOFError, OSError, ValueError, NotImplementedError, zlib.error, zipfile.BadZipFile, tarfile.TarError)


@dataclass(frozen=True)
class Member:
    size: int
    open: Callable[[], IO[bytes] | None]

    def read(self, limit: int = limits.MAX_FILE_BYTES) -> bytes:
        check_bytes(self.size, limit, "the file")
        with _as_input_error(), self.open() or io.BytesIO() as file:
            return file.read(self.size)


@contextmanager
def open_archive(file: IO[bytes]) -> Iterator[dict[str, Member]]:
    """The members by name, without clutter."""
    packed = file.seek(0, io.SEEK_END)
    limit = min(limits.MAX_UNPACKED_BYTES, limits.UNPACKED_ALLOWANCE + limits.UNPACKED_RATIO * packed)
    file.seek(0)
    signature = file.read(2)
    file.seek(0)
    with tempfile.SpooledTemporaryFile(32 * MB) as unpacked:
        with _as_input_error():
            if signature == ZIP_SIGNATURE:
                members = _checked(_zip_members(file), limit)
            elif signature == GZIP_SIGNATURE:
                _gunzip(file, unpacked, limit)
                members = _checked(_tar_members(unpacked), limit)
            else:
                members = _checked(_tar_members(file), limit)
        yield members


def _checked(members: Iterator[tuple[str, Member | None]], limit: int) -> dict[str, Member]:
    """Folders come without a member."""
    kept, unpacked = {}, 0
    for count, (name, member) in enumerate(members, 1):
        check_count(count, limits.MAX_PACKAGE_FILES, "files in a package")
        path = PurePosixPath(name.replace("\\", "/"))
        if path.is_absolute() or ".." in path.parts:
            raise InputError(f"the archive is refused: {name!r} points outside it")
        if member:
            unpacked += member.size
            check_bytes(unpacked, limit, "the unpacked archive")
            if not is_clutter(str(path)):
                kept[str(path)] = member
    return kept


def _zip_members(file: IO[bytes]) -> Iterator[tuple[str, Member | None]]:
    _check_zip_directory(file)
    archive = zipfile.ZipFile(file)
    for entry in archive.infolist():
        if S_ISLNK(entry.external_attr >> 16):
            raise InputError(f"the archive is refused: {entry.filename!r} is a link")
        if entry.flag_bits & ENCRYPTED_FLAG:
            raise InputError("the archive is encrypted; unpack it with its password first")
        yield entry.filename, None if entry.is_dir() else Member(entry.file_size, partial(archive.open, entry))


def _check_zip_directory(file: IO[bytes]) -> None:
    """`zipfile` loads the whole directory, which ends the file, before it can be counted."""
    file.seek(max(0, file.seek(0, io.SEEK_END) - 4 * MB))
    check_count(file.read().count(ZIP_ENTRY_SIGNATURE), limits.MAX_PACKAGE_FILES, "files in a package")


def _tar_members(file: IO[bytes]) -> Iterator[tuple[str, Member | None]]:
    if not tarfile.is_tarfile(file):
        raise InputError("not a zip or tar archive, or one that is damaged at its start")
    archive = tarfile.TarFile(fileobj=file)
    for entry in archive:
        if not (entry.isfile() or entry.isdir()):
            raise InputError(f"the archive is refused: {entry.name!r} is a link or a device")
        yield entry.name, None if entry.isdir() else Member(entry.size, partial(archive.extractfile, entry))


def _gunzip(packed: IO[bytes], unpacked: IO[bytes], limit: int) -> None:
    """Unpacked once, since gzip cannot seek backwards."""
    with gzip.GzipFile(fileobj=packed, mode="rb") as stream:
        while chunk := stream.read(MB):
            unpacked.write(chunk)
            check_bytes(unpacked.tell(), limit, "the unpacked archive")
    unpacked.seek(0)


@contextmanager
def _as_input_error() -> Iterator[None]:
    try:
        yield
    except DAMAGE as error:
        raise InputError(f"the archive is truncated or damaged; download it again ({error})") from error
