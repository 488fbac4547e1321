"""The files inside a zip or tar archive. None is ever written under its own name."""

import gzip
import io
import shutil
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
from typing import IO, cast

from slif.errors import InputError
from slif.sources import limits
from slif.sources.files import is_clutter
from slif.sources.limits import MB, check_bytes, check_count

ZIP_SIGNATURE = b"PK"
GZIP_SIGNATURE = b"\x1f\x8b"
ZIP_ENTRY_SIGNATURE = b"PK\x01\x02"
ENCRYPTED_FLAG = 0x1
DAMAGE = (EOFError, OSError, ValueError, RuntimeError, zlib.error, zipfile.BadZipFile, tarfile.TarError)


@dataclass(frozen=True)
class Member:
    size: int
    fetch: Callable[[], bytes]

    def read(self, limit: int = limits.MAX_FILE_BYTES) -> bytes:
        check_bytes(self.size, limit, "the file")
        with _as_input_error():
            return self.fetch()


@contextmanager
def open_archive(file: IO[bytes], wanted: Callable[[str], bool]) -> Iterator[dict[str, Member]]:
    """The wanted members by name, without clutter."""
    packed = file.seek(0, io.SEEK_END)
    census = _Census(min(limits.MAX_UNPACKED_BYTES, limits.UNPACKED_ALLOWANCE + limits.UNPACKED_RATIO * packed), wanted)
    file.seek(0)
    signature = file.read(2)
    file.seek(0)
    with tempfile.SpooledTemporaryFile(32 * MB) as spool:
        with _as_input_error():
            if signature == ZIP_SIGNATURE:
                members = dict(_zip_members(file, census))
            else:
                stream = cast(IO[bytes], _Gunzip(fileobj=file, mode="rb")) if signature == GZIP_SIGNATURE else file
                members = dict(_tar_members(stream, census, spool))
        yield members


@dataclass
class _Census:
    """Checks each entry by its header, before anything of it is unpacked."""

    limit: int
    wanted: Callable[[str], bool]
    count: int = 0
    size: int = 0

    def admit(self, name: str, size: int) -> str | None:
        """The entry's plain name, if it is wanted."""
        self.count += 1
        self.size += size
        check_count(self.count, limits.MAX_PACKAGE_FILES, "files in a package")
        check_bytes(self.size, self.limit, "the unpacked archive")
        path = PurePosixPath(name.replace("\\", "/"))
        if path.is_absolute() or ".." in path.parts:
            raise InputError(f"the archive is refused: {name!r} points outside it")
        return str(path) if self.wanted(str(path)) and not is_clutter(str(path)) else None


def _zip_members(file: IO[bytes], census: _Census) -> Iterator[tuple[str, Member]]:
    # `zipfile` loads the whole directory, which ends the file, before it can be counted.
    file.seek(max(0, file.seek(0, io.SEEK_END) - 4 * MB))
    check_count(file.read().count(ZIP_ENTRY_SIGNATURE), limits.MAX_PACKAGE_FILES, "files in a package")
    archive = zipfile.ZipFile(file)
    for entry in archive.infolist():
        if S_ISLNK(entry.external_attr >> 16):
            raise InputError(f"the archive is refused: {entry.filename!r} is a link")
        if (name := census.admit(entry.filename, entry.file_size)) and not entry.is_dir():
            yield name, Member(entry.file_size, partial(_unzip, archive, entry))


def _unzip(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    if entry.flag_bits & ENCRYPTED_FLAG:
        raise InputError("it is encrypted; unpack the archive with its password first")
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # The others unpack without bound.
        raise InputError("it is compressed in an unusual way; unpack the archive first")
    with archive.open(entry) as file:
        return file.read(entry.file_size)


def _tar_members(stream: IO[bytes], census: _Census, spool: IO[bytes]) -> Iterator[tuple[str, Member]]:
    """Checked in one pass and copied out in a second, since gzip can only seek forwards cheaply."""
    archive = tarfile.TarFile(fileobj=stream)
    wanted = {}
    for entry in archive:
        if not (entry.isfile() or entry.isdir()):
            raise InputError(f"the archive is refused: {entry.name!r} is a link or a device")
        if name := census.admit(entry.name, entry.size):
            wanted[entry] = name
    stream.read(MB)  # Reaches gzip's checksum.
    for entry, name in wanted.items():
        if content := archive.extractfile(entry):
            yield name, Member(entry.size, partial(_read_back, spool, spool.tell(), entry.size))
            shutil.copyfileobj(content, spool)


def _read_back(spool: IO[bytes], start: int, size: int) -> bytes:
    spool.seek(start)
    return spool.read(size)


class _Gunzip(gzip.GzipFile):
    def read(self, size: int | None = -1) -> bytes:
        """`tarfile` reads an extended header at once, however long it claims to be."""
        check_bytes(size or 0, 4 * MB, "a header of the archive")
        return super().read(size)


@contextmanager
def _as_input_error() -> Iterator[None]:
    try:
        yield
    except DAMAGE as error:
        raise InputError(f"the archive is truncated or damaged; download it again ({error})") from error
