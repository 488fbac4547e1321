"""Files that list inputs: `.jsonl` lists of figures, and lists of PMCIDs."""

import re
from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

from slif.errors import InputError
from slif.sources.files import as_text, read_file
from slif.sources.limits import MAX_LIST_LINE_BYTES, check_bytes
from slif.sources.source import ListedFigure, PmcArticle, Source, Unusable

PMCID = re.compile(r"(?:PMCID: ?|https?://[\w./-]+/)?PMC ?(\d{1,10}(?:\.\d{1,3})?)/?", re.IGNORECASE)
PMID = re.compile(r"(?:PMID:? ?)?\d{1,9}", re.IGNORECASE)
NOT_A_PMCID = "this looks like a PMID; give the PMCID, which starts with PMC and is shown on the paper's PubMed page"


class Entry(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True)

    id: str | None = None
    image: str | None = None
    caption: str | None = None


def listed_figures(path: str) -> Iterator[Source]:
    try:
        with Path(path).open("rb") as file:
            for number, line in enumerate(iter(lambda: file.readline(MAX_LIST_LINE_BYTES + 1), b""), 1):
                check_bytes(len(line), MAX_LIST_LINE_BYTES, f"line {number}")
                if text := as_text(line).strip():
                    yield _listed_figure(path, number, text)
    except (OSError, InputError) as error:
        yield Unusable(path, str(error))


def identified(text: str, name: str) -> Source | None:
    """The article that an id means, or None if the text is no id."""
    if match := PMCID.fullmatch(text.strip()):
        return PmcArticle(f"PMC{match[1]}")
    return Unusable(name, NOT_A_PMCID) if PMID.fullmatch(text.strip()) else None


def listed_ids(path: str) -> list[Source]:
    """Ids stand one a line, or apart by commas; of a table, such as PubMed's export, each row's PMCID is taken."""
    try:
        lines = as_text(read_file(path)).splitlines()
    except InputError as error:
        return [Unusable(path, str(error))]
    sources: list[Source] = []
    for number, line in enumerate(lines, 1):
        name, text = f"{path}:{number}", line.partition("#")[0].strip('", ;\t')
        if ids := re.findall(r"\bPMC ?(\d{1,10}(?:\.\d{1,3})?)\b", line if text else "", re.IGNORECASE):
            sources += [PmcArticle(f"PMC{id}") for id in ids]
        elif text and (sources or re.search(r"\d{4}", text)):  # A heading comes first and holds no id.
            sources.append(identified(text, name) or Unusable(name, f"no PMCID in {text[:40]!r}"))
    if any(isinstance(source, PmcArticle) or PMID.fullmatch(line.strip()) for source in sources for line in lines[:2]):
        return list(dict.fromkeys(sources))
    return [Unusable(path, "it lists no PMCIDs; if it is a caption, give its image instead")]


def _listed_figure(path: str, number: int, line: str) -> Source:
    try:
        entry = Entry.model_validate_json(line)
    except ValidationError as error:
        first = error.errors()[0]
        return Unusable(f"{path}:{number}", " ".join([*(f'"{key}":' for key in first["loc"]), first["msg"]]))
    if not entry.image and entry.caption is None:
        return Unusable(f"{path}:{number}", 'the line has neither an "image" nor a "caption"')
    image = Path(path).parent / entry.image if entry.image else None
    return ListedFigure(path, number, entry.id, image, entry.caption or "")
