"""From what a user types to the sources that it means. Nothing is decoded here, and no bad input raises."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from slif.errors import InputError
from slif.sources import files
from slif.sources.files import IMAGE_SUFFIXES, image_stem, is_article_xml, is_clutter, subfolder, suffix
from slif.sources.limits import MAX_XML_BYTES
from slif.sources.lists import identified, listed_figures, listed_ids
from slif.sources.source import ListedFigure, LocalFile, Source, Unusable

__all__ = ["Source", "discover"]

FIGURE_LIST_SUFFIXES = frozenset({".jsonl", ".ndjson"})
ID_LIST_SUFFIXES = frozenset({".txt", ".csv", ".tsv", ".ids"})
READ_IN_FOLDERS = IMAGE_SUFFIXES | files.PACKAGE_SUFFIXES | FIGURE_LIST_SUFFIXES | {".pdf"}
ID_LIST_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:PM|#|\d{5})", re.IGNORECASE)
LINK = re.compile(r"""href\s*=\s*["']([^"'<>]{1,500})""")


def discover(inputs: Iterable[str], caption: str | None = None) -> Iterator[Source]:
    """`caption` is given to every loose image, in place of its `.txt` file."""
    entries = [entry for given in inputs for entry in _expand(given)]
    paths = [entry for entry in entries if isinstance(entry, str)]
    images = {_place(path) for path in paths if suffix(path) in IMAGE_SUFFIXES}
    claimed = {place for path in paths for place in _images_named_by(path)} if images else set()
    for entry in dict.fromkeys(entries):
        if not isinstance(entry, str):
            yield entry
        elif suffix(entry) in FIGURE_LIST_SUFFIXES:
            yield from listed_figures(entry)
        elif _is_text(entry):
            if _place(Path(entry).with_suffix("")) not in images:  # Or else it is a caption.
                yield from listed_ids(entry)
        elif suffix(entry) not in IMAGE_SUFFIXES or _place(entry) not in claimed:
            yield LocalFile(entry, caption)


def _expand(given: str) -> list[str | Source]:
    """Paths of files, and sources for all else."""
    if os.path.isdir(given):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        return list(_walk(given)) or [Unusable(given, "the folder holds no article, PDF, package, image or list")]
    if os.path.isfile(given):  # noqa: PTH113
        return [given]
    return [identified(given, given) or Unusable(given, "no such file or folder")]


def _walk(top: str) -> Iterator[str | Source]:
    errors: list[OSError] = []
    visited = set()
    for folder, subfolders, names in os.walk(top, onerror=errors.append, followlinks=True):
        if (real := Path(folder).resolve()) in visited:
            subfolders.clear()
            continue
        visited.add(real)
        subfolders[:] = sorted(name for name in subfolders if not is_clutter(name))
        for name in sorted(filter(_is_input, names)):
            yield from _expand(os.path.join(folder, name))  # noqa: PTH118 (keeps the path as it was given)
    yield from (Unusable(error.filename, f"cannot be read: {error.strerror}") for error in errors)


def _is_input(name: str) -> bool:
    if is_clutter(name) or (suffix(name) == ".gz" and not name.lower().endswith(".tar.gz")):
        return False
    return suffix(name) in READ_IN_FOLDERS or is_article_xml(name)


def _is_text(path: str) -> bool:
    if suffix(path):
        return suffix(path) in ID_LIST_SUFFIXES
    try:
        with Path(path).open("rb") as file:
            return bool(ID_LIST_START.match(file.read(20)))
    except OSError:
        return False


def _place(path: str | Path) -> tuple[str, str]:
    """Equal for all the files that one link may mean."""
    return os.path.abspath(Path(path).parent), image_stem(Path(path).name)  # noqa: PTH100 (links are not followed)


def _images_named_by(path: str) -> Iterator[tuple[str, str]]:
    if suffix(path) in FIGURE_LIST_SUFFIXES:
        yield from (
            _place(line.image) for line in listed_figures(path) if isinstance(line, ListedFigure) and line.image
        )
    elif is_article_xml(path):
        for link in _links(path):
            yield from (_place(Path(path).parent / folder / image_stem(link)) for folder in {"", subfolder(link)})


def _links(path: str) -> set[str]:
    """Found without parsing, so that a damaged article still claims its images."""
    try:
        text = files.read_file(path, MAX_XML_BYTES).replace(b"\0", b"").decode(errors="replace")
    except InputError:
        return set()
    return {link for link in LINK.findall(text) if image_stem(link)}
