"""The files that a document may name: those of its own folder or package, and no others."""

import os
import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Protocol, Self
from urllib.parse import unquote

from slif.errors import InputError
from slif.sources.limits import MAX_FILE_BYTES, check_bytes

IMAGE_SUFFIXES = frozenset({".jpg", ".jpeg", ".png", ".tif", ".tiff", ".webp", ".gif", ".bmp", ".jp2", ".avif"})
XML_SUFFIXES = frozenset({".xml", ".nxml", ".jats"})
PACKAGE_SUFFIXES = frozenset({".zip", ".meca", ".gz", ".tgz", ".tar"})
# An XML file may name these although its package holds a converted copy.
PRINT_SUFFIXES = frozenset({".eps", ".pdf", ".svg", ".ai", ".psd", ".emf", ".wmf"})
LONGEST_NAME = 255
MECA_METADATA = frozenset({"manifest.xml", "transfer.xml", "directives.xml", "reviews.xml"})


class Files(Protocol):
    def images_for(self, link: str) -> list[str]:
        """The names of the image files that a link may mean."""

    def read(self, name: str, /) -> bytes: ...


def suffix(name: str) -> str:
    return posixpath.splitext(name)[1].lower()


def is_clutter(name: str) -> bool:
    """What macOS, editors and version control leave beside a user's files."""
    return any(part == "__MACOSX" or (part.startswith(".") and part != ".") for part in name.split("/"))


def is_article_xml(name: str) -> bool:
    return suffix(name) in XML_SUFFIXES and posixpath.basename(name).lower() not in MECA_METADATA


def image_stem(link: str) -> str:
    """What a link shares with its file: "pone.0001.g001" means "PONE.0001.g001.tif" as well."""
    name = posixpath.basename(_as_path(link))[-LONGEST_NAME:].lower()
    while suffix(name) in IMAGE_SUFFIXES | PRINT_SUFFIXES:
        name = posixpath.splitext(name)[0]
    return name


def subfolder(link: str) -> str:
    """The folder that a link names, or "" if that would lie outside the document's own."""
    folder = posixpath.normpath(posixpath.dirname(_as_path(link)))
    outside = folder.startswith("/") or ":" in folder or ".." in folder.split("/")
    return "" if outside or folder == "." else folder


def read_file(path: str | Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        check_bytes(Path(path).stat().st_size, limit, "the file")
        if not Path(path).is_file():
            raise InputError("not a regular file")
        return Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from error
    except ValueError as error:
        raise InputError(f"cannot be read: {error}") from error


def as_text(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError("the text is not in UTF-8; save the file again with that encoding") from error


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._read = cache(read_file)  # Many figures may name one file.

    def images_for(self, link: str) -> list[str]:
        for folder in (subfolder(link), ""):
            if names := _images_in(self.path / folder).get(image_stem(link)):
                return [posixpath.join(folder, name) for name in names]
        return []

    def read(self, name: str) -> bytes:
        return self._read(self.path / name)


@dataclass(frozen=True)
class Listing:
    """The members of a package or of a download that lie in or below `home`, the document's own folder."""

    images: dict[str, list[str]]
    fetch: Callable[[str], bytes]
    home: str = ""

    @classmethod
    def of(cls, names: Iterable[str], fetch: Callable[[str], bytes]) -> Self:
        return cls(_by_stem(names), cache(fetch))

    def images_for(self, link: str) -> list[str]:
        names = [name for name in self.images.get(image_stem(link), []) if name.startswith(self._prefix)]
        for folder in ((self._prefix + subfolder(link)).rstrip("/"), self.home):
            if near := [name for name in names if posixpath.dirname(name) == folder]:
                return near
        return names

    def read(self, name: str) -> bytes:
        return self.fetch(name)

    @property
    def _prefix(self) -> str:
        return f"{self.home}/" if self.home else ""


def _as_path(link: str) -> str:
    return unquote(link.strip()).replace("\\", "/")


def _by_stem(names: Iterable[str]) -> dict[str, list[str]]:
    images = defaultdict(list)
    for name in sorted(names):
        if suffix(name) in IMAGE_SUFFIXES:
            images[image_stem(name)].append(name)
    return dict(images)


def _images_in(folder: Path) -> dict[str, list[str]]:
    try:
        return _list_images(folder.absolute(), folder.stat().st_mtime_ns)
    except (OSError, ValueError):
        return {}


@lru_cache(maxsize=8)
def _list_images(folder: Path, _modified: int) -> dict[str, list[str]]:
    """Cached, since one folder may hold thousands of articles."""
    with os.scandir(folder) as entries:
        return _by_stem(entry.name for entry in entries)
