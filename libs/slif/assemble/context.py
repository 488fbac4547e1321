"""What the rest of a paper says that helps to read its figures."""

import re

from slif.lexicon.abbreviations import find_abbreviations
from slif.records.captions import Abbreviation, PaperContext
from slif.records.sources import Document

_WORD = re.compile(r"\w+(?:[-‐‑/.]\w+)*")


def paper_context(document: Document) -> PaperContext:
    parts = [document.reference.title, document.abstract, document.body]
    text = "\n".join(parts + [figure.caption for figure in document.figures])
    abbreviations: dict[str, Abbreviation] = {}
    for abbreviation in find_abbreviations(text):
        abbreviations.setdefault(abbreviation.short, abbreviation)
    return PaperContext(abbreviations=list(abbreviations.values()), words=sorted(set(_WORD.findall(text))))
