"""The names by which papers, figures, panels and tables are known."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import PurePath

from slif.images import content_key
from slif.records.sources import Document
from slif.sources.labels import label_key

ID_LENGTH = 16
MAX_SLUG_LENGTH = 40


def content_alias(document: Document) -> str:
    """The same for the same content, wherever the file lies."""
    return "sha256:" + content_key(document.model_dump_json(exclude={"source", "warnings"}).encode())


def aliases_of(document: Document) -> list[str]:
    """Two documents of one owner that share an alias are forms of one paper. The most lasting alias is first."""
    reference = document.reference
    known = {"pmcid": reference.pmcid, "doi": reference.doi, "pmid": reference.pmid}
    aliases = [f"{kind}:{value.lower()}" for kind, value in known.items() if value]
    if document.form == "image":
        # The same picture under the same name is the same figure, even after its caption was edited.
        name = PurePath(document.source).name
        aliases += [f"image:{_digest(name, item.id or '', item.image.key)}" for item in document.figures if item.image]
    return [*aliases, content_alias(document)]


def alias_for(name: str) -> str:
    """The alias that a user means by a PMCID, DOI, PMID or former paper id."""
    name = re.sub(r"^(https?://(dx\.)?doi\.org/|doi:\s*|pmid:\s*)", "", name.strip().lower())
    patterns = {"pmcid": r"pmc\d+", "doi": r"10\..+", "pmid": r"\d{1,9}"}
    return next((f"{kind}:{name}" for kind, pattern in patterns.items() if re.fullmatch(pattern, name)), f"id:{name}")


def new_paper_id(owner: str, document: Document) -> str:
    return _digest(owner, aliases_of(document)[0])


def part_ids(paper_id: str, labels: Sequence[str | None], unlabelled: str) -> list[str]:
    """Ids for a paper's figures or tables."""
    return [f"{paper_id}-{name}" for name in _numbered(_slug(label_key(label)) or unlabelled for label in labels)]


def panel_ids(figure_id: str, labels: Sequence[str | None]) -> list[str]:
    return [f"{figure_id}.{name}" for name in _numbered(_slug(label or "") or "0" for label in labels)]


def figure_id_of(panel_id: str) -> str:
    return panel_id.rpartition(".")[0]


def _digest(*parts: str) -> str:
    return content_key(repr(parts).encode())[:ID_LENGTH]


def _slug(text: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", text.lower()))[:MAX_SLUG_LENGTH]


def _numbered(names: Iterable[str]) -> Iterable[str]:
    seen: Counter[str] = Counter()
    for name in names:
        seen[name] += 1
        yield name if seen[name] == 1 else f"{name}_{seen[name]}"
