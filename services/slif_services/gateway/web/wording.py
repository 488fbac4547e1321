"""How records read on a page."""

import re
from urllib.parse import quote, urlencode

from slif.lexicon.lexicon import Lexicon
from slif.records.paper import Reference
from slif.search.language import condition
from slif.search.words import written_words

NAMES = {
    "gel": "Gel or blot",
    "er": "Endoplasmic reticulum",
    "structure": "Molecular structure",
    "other": "Other pattern",
}
FIELD_NAMES = {
    "x": "X axis",
    "y": "Y axis",
    "go": "GO location",
    "license": "Licence",
    "text": "Text in image",
    "fulltext": "Full text",
    "shown": "Protein shown",
    "kind": "Plot",
    "pixels": "Size in pixels",
}
# Fields whose values are our own codes. Those of the others are names, whose case means something.
CODED_FIELDS = ("type", "location", "kind", "tag")

_LEXICON = Lexicon()


def database_url(link: str) -> str | None:
    return _LEXICON.url(link)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def name_of(code: str | None) -> str:
    return NAMES.get(code or "") or capitalised((code or "unknown").replace("_", " "))


def field_name(field: str) -> str:
    return FIELD_NAMES.get(field) or capitalised(field)


def value_name(value: str, field: str | None) -> str:
    code = value.replace(" ", "_")
    if field in ("kind", "tag"):
        return capitalised(value.replace("_", " "))
    return name_of(code) if field in CODED_FIELDS else value


def counted(number: int, plural: str) -> str:
    return f"{number:,} {plural.removesuffix('s') if number == 1 else plural}"


def sureness(confidence: float) -> str:
    """No classifier is certain."""
    return f"{min(confidence, 0.99):.0%} sure"


def part_name(label: str | None, letter: str | None = None, fallback: str = "Figure") -> str:
    """Such as "Figure 2B", or "Panel B" where the figure has no label."""
    name = (label or ("Panel" if letter else fallback)).rstrip(".:| ")
    return f"{name}{'' if name[-1:].isdigit() else ' '}{letter}" if letter else name


def citation(reference: Reference) -> str:
    authors = reference.authors
    who = f"{authors[0]} et al." if len(authors) > 2 else " and ".join(authors)
    where = " ".join(str(part) for part in (reference.journal, reference.year) if part)
    return ", ".join(filter(None, (who, where)))


def outside_links(reference: Reference) -> list[tuple[str, str]]:
    known = (
        ("Publisher", "https://doi.org/", reference.doi),
        ("PubMed Central", "https://pmc.ncbi.nlm.nih.gov/articles/", reference.pmcid),
        ("PubMed", "https://pubmed.ncbi.nlm.nih.gov/", reference.pmid),
    )
    return [(name, root + quote(key)) for name, root, key in known if key]


def web_address(url: str | None) -> str | None:
    """A paper's own links could be `javascript:`."""
    return url if url and re.match(r"https?://", url) else None


def search_url(q: str, **others: str | list[str]) -> str:
    return "/search?" + urlencode({"q": q, **others}, doseq=True)


def field_url(value: str, field: str) -> str:
    return search_url(condition(field, value) if written_words(value) else value)


def protein_url(name: str) -> str:
    return f"/proteins/{quote(name, safe='')}"
