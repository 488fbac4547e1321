"""The things that can be read. Each is small and picklable, and does its work in `read`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from slif.errors import InputError
from slif.records.sources import Document, SourceFigure
from slif.sources.files import Folder, read_file
from slif.sources.limits import MAX_CAPTION_BYTES, MAX_FILE_BYTES, MAX_XML_BYTES
from slif.sources.loose import caption_from, read_image, single_figure
from slif.sources.upload import HEAD_BYTES, kind_of, read_bytes


class Source(Protocol):
    @property
    def name(self) -> str:
        """For messages."""

    def read(self) -> list[Document]:
        """Raises `InputError` with the cause."""


@dataclass(frozen=True)
class Unusable:
    name: str
    cause: str

    def read(self) -> list[Document]:
        raise InputError(self.cause)


@dataclass(frozen=True)
class LocalFile:
    name: str
    caption: str | None = None

    def read(self) -> list[Document]:
        path = Path(self.name)
        try:
            with path.open("rb") as file:
                kind = kind_of(self.name, file.read(HEAD_BYTES))
                if kind == "package":  # Read in place: videos make a package far larger than its figures.
                    from slif.sources.packages import read_package

                    return read_package(file, self.name)
        except OSError as error:
            raise InputError(f"cannot be read: {error.strerror}") from error
        caption = self.caption if self.caption is not None or kind != "image" else _caption_beside(path)
        data = read_file(path, MAX_XML_BYTES if kind == "xml" else MAX_FILE_BYTES)
        return read_bytes(self.name, data, caption or "", Folder(path.parent))


@dataclass(frozen=True)
class ListedFigure:
    """One line of a `.jsonl` list."""

    list_path: str
    line: int
    id: str | None
    image: Path | None
    caption: str

    @property
    def name(self) -> str:
        return f"{self.list_path}:{self.line}"

    def read(self) -> list[Document]:
        try:
            document = self._with_image(self.image) if self.image else self._without_image([])
        except InputError as error:
            if not self.caption:
                raise InputError(f"{self.image}: {error}") from error
            document = self._without_image([f"{self.image}: {error}"])
        document.figures[0].id = self.id
        return [document]

    def _with_image(self, path: Path) -> Document:
        return read_image(read_file(path), self.list_path, self.caption)

    def _without_image(self, problems: list[str]) -> Document:
        return single_figure(SourceFigure(caption=self.caption, problems=problems), self.list_path)


@dataclass(frozen=True)
class PmcArticle:
    name: str

    def read(self) -> list[Document]:
        from slif.sources.pmc import read_pmc

        return read_pmc(self.name)


def caption_file(image: Path) -> Path | None:
    candidates = (image.with_suffix(".txt"), image.with_suffix(".TXT"), image.with_name(image.name + ".txt"))
    return next((path for path in candidates if path.is_file()), None)


def _caption_beside(image: Path) -> str:
    if not (path := caption_file(image)):
        return ""
    try:
        return caption_from(read_file(path, MAX_CAPTION_BYTES))
    except InputError as error:
        raise InputError(f"its caption {path.name}: {error}") from error
