"""What the rest of a paper says that helps to read its figures."""

import re

from slif.lexicon.abbreviations import find_abbreviations
from slif.lexicon.organisms import count_organisms
from slif.records.captions import Abbreviation, OrganismCount, PaperContext
from slif.records.sources import Document

_WORD = re.compile(r"\w+(?:[-‐‑/.]\w+)*")
_ORGANISMS_KEPT = 20


def paper_context(document: Document) -> PaperContext:
    parts = [document.reference.title, document.abstract, document.body]
    text = "\n".join(parts + [figure.caption for figure in document.figures])
    abbreviations: dict[str, Abbreviation] = {}
    for abbreviation in find_abbreviations(text):
        abbreviations.setdefault(abbreviation.short, abbreviation)
    organisms = count_organisms(text).most_common(_ORGANISMS_KEPT)
    return PaperContext(
        abbreviations=list(abbreviations.values()),
        words=sorted(set(_WORD.findall(text))),
        organisms=[OrganismCount(name=name, count=count) for name, count in organisms],
    )
