"""Files that list inputs: `.jsonl` lists of figures, and lists of PMCIDs."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from slif.errors import InputError
from slif.sources.files import as_text, read_file
from slif.sources.limits import MAX_ID_LIST_BYTES, MAX_LIST_LINE_BYTES, check_bytes
from slif.sources.source import ListedFigure, PmcArticle, Source, Unusable

PMCID_IN_TEXT = re.compile(r"\bPMC ?(\d{1,10}(?:\.\d{1,3})?)\b", re.IGNORECASE)
PMCID = re.compile(rf"(?:PMCID: ?|https?://[\w./-]+/)?{PMCID_IN_TEXT.pattern}/?", re.IGNORECASE)
PMID = re.compile(r"(?:PMID:? ?)?\d{1,9}", re.IGNORECASE)
NOT_A_PMCID = "this looks like a PMID; give the PMCID, which starts with PMC and is shown on the paper's PubMed page"


class Entry(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True)

    id: str | None = None
    image: str | None = None
    caption: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _in_any_case(cls, value: object) -> object:
        return {key.strip().lower(): item for key, item in value.items()} if isinstance(value, dict) else value


def listed_figures(path: str) -> Iterator[Source]:
    """Lines are split as Latin-1, which keeps their bytes, so that one in a wrong encoding fails alone."""
    try:
        with Path(path).open(encoding="latin-1") as file:
            for number, text in enumerate(iter(lambda: file.readline(MAX_LIST_LINE_BYTES + 1), ""), 1):
                check_bytes(len(text), MAX_LIST_LINE_BYTES, f"line {number}")
                if (line := text.encode("latin-1")).removeprefix(BOM_UTF8).strip():
                    yield _listed_figure(path, number, line)
            if not file.tell():
                yield Unusable(path, "the file is empty")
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
        text = as_text(read_file(path, MAX_ID_LIST_BYTES))
    except InputError as error:
        return [Unusable(path, str(error))]
    lines = [(number, line.strip('", ;\t')) for number, line in enumerate(text.splitlines(), 1)]
    lines = [(number, line) for number, line in lines if line and not line.startswith("#")]
    if not any(PMCID_IN_TEXT.search(line) or PMID.fullmatch(line) for _, line in lines):
        return [Unusable(path, "it lists no PMCIDs; if it is a caption, give its image instead")]
    headings = takewhile(lambda row: not (PMCID_IN_TEXT.search(row[1]) or re.search(r"\d{5}", row[1])), lines)
    rows = lines[len(list(headings)) :]
    return list(dict.fromkeys(source for number, line in rows for source in _ids_in(line, f"{path}:{number}")))


def _ids_in(line: str, name: str) -> list[Source]:
    articles: list[Source] = [PmcArticle(f"PMC{digits}") for digits in PMCID_IN_TEXT.findall(line)]
    return articles or [identified(line, name) or Unusable(name, f"no PMCID in {line[:40]!r}")]


def _listed_figure(path: str, number: int, line: bytes) -> Source:
    try:
        entry = Entry.model_validate_json(as_text(line))
    except InputError as error:
        return Unusable(f"{path}:{number}", str(error))
    except ValidationError as error:
        first = error.errors()[0]
        subject = f'"{first["loc"][0]}"' if first["loc"] else "each line must be one JSON object"
        return Unusable(f"{path}:{number}", f"{subject}: {first['msg']}")
    if not entry.image and entry.caption is None:
        return Unusable(f"{path}:{number}", 'the line has neither an "image" nor a "caption"')
    image = Path(path).parent / entry.image if entry.image else None
    return ListedFigure(path, number, entry.id, image, entry.caption or "")
