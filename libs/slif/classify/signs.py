"""Signs that settle a tag by its definition. They are too rare in the training figures to earn their weight there."""

import re
from collections.abc import Iterator, Sequence

from slif.classify.cues import LONGEST_TEXT, PEPTIDE, TIME_POINT
from slif.records.classify import ClassifyRequest, Tag, TileType

_SAYS_STRUCTURE = re.compile(
    r"domain (?:map|structure|organi|architec)|crystal structures? of|\bPDB\b"
    r"|(?:schem|diagram)[^.]{0,120}(?:domain|truncat|deletion mutant|full-length)",
    re.IGNORECASE,
)
_DOMAIN_MAP_LABEL = re.compile(r"\w [Dd]omain$|^(?:\d+-)?\d{2,4} ?aa$", re.MULTILINE)
SERIES_POINTS = 3
PEPTIDE_LETTERS = 8
"""More kinds of letter than a misread DNA sequence has."""


def sure_tags(request: ClassifyRequest, types: Sequence[TileType]) -> Iterator[Tag]:
    for tile, kind in zip(request.tiles, types, strict=True):
        lines = "\n".join(tile.texts)[:LONGEST_TEXT]
        if kind in ("illustration", "structure"):
            scope = (request.scopes[tile.panel] or request.caption)[:LONGEST_TEXT]
            has_peptide = any(len(set(run)) >= PEPTIDE_LETTERS for run in PEPTIDE.findall(lines))
            if has_peptide or _SAYS_STRUCTURE.search(scope) or _DOMAIN_MAP_LABEL.search(lines):
                yield "structure"
        elif kind == "chart" and len(set(TIME_POINT.findall(lines))) >= SERIES_POINTS:
            yield "time"
