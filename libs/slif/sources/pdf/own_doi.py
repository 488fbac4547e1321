"""A PDF's own DOI. Papers merge by it, so none is better than that of a paper it cites."""

import re
from collections.abc import Iterable, Iterator

from slif.sources.pdf.file import PdfFile
from slif.sources.pdf.pages import Block, Page
from slif.sources.pdf.prose import Typesetter, split_at_references
from slif.sources.references import DOI, find_doi

ABOUT_ANOTHER = re.compile(
    r"\b(?:related|refers? to|original (?:article|paper):|DOI of|erratum|corrigendum|correct(?:ion|s)|comment(?:ary)? on"
    r"|retract\w+|reply to|response to|see|preprint(?: at|:)|deposited|data(?:sets?)? (?:are|is|avail)|available (?:at|from))\b",
    re.IGNORECASE,
)
CITATION = re.compile(r"\bet al\b|^\[?\d{1,3}[\].] ?[A-Z]|[A-Z][a-z]+,? [A-Z]{1,2}\.?[,. ].*\b(?:19|20)\d\d\b")
DOI_LINE = re.compile(r"(?:doi\b[: ]*|https?://|dx\.|www\.|doi\.org/)+10\.", re.IGNORECASE)
DATA_REPOSITORIES = ("10.5061/", "10.5281/", "10.6084/", "10.17632/", "10.17605/", "10.13039/", "10.17504/")
TITLE_LETTERS = 40
AFTER_TITLE = 450


def own_doi(file: PdfFile, pages: list[Page], first: Page, title: str, typesetter: Typesetter) -> str | None:
    """The kinds of evidence, strongest first; the first that names exactly one DOI decides."""
    evidence = (
        _dois(block.text for page in pages for block in page.furniture),
        _dois(file.metadata(key) for key in ("doi", "WPS-ARTICLEDOI")),
        _dois(_on_title_page(first, typesetter)),
        _dois(_in_own_citation(pages, title, typesetter)),
        _dois(text for text in [file.metadata("Subject")] if len(text) < 200 and not ABOUT_ANOTHER.search(text)),
    )
    return next((dois.pop() for dois in evidence if len(dois) == 1), None)


def letters_of(text: str) -> str:
    return re.sub("[^a-z]", "", text.lower())


def _dois(texts: Iterable[str]) -> set[str]:
    """Without those of data sets, and of the paper's own figures, which extend the paper's."""
    found = {doi for text in texts for match in DOI.finditer(text) if (doi := find_doi(match[0]))}
    found = {doi for doi in found if not doi.startswith(DATA_REPOSITORIES) and re.search(r"\d", doi.partition("/")[2])}
    return {doi for doi in found if not any(doi.startswith((f"{other}.", f"{other}/")) for other in found)}


def _on_title_page(page: Page, typesetter: Typesetter) -> Iterator[str]:
    blocks = split_at_references(page.blocks)[0]
    edges = {min(blocks, key=lambda block: block.box.y0)} if blocks else set()
    for block in blocks:
        for number, line in enumerate(block.lines):
            before = " ".join(above.text for above in block.lines[max(0, number - 3) : number + 1])
            if "10." not in line.text or ABOUT_ANOTHER.search(before):
                continue
            masthead = block in edges and len(block.lines) <= 5
            imprint = len(block.lines) <= 2 and not block.is_wordy and not CITATION.search(before)
            if masthead or imprint or (DOI_LINE.match(line.text) and _follows_no_sentence(block, number, before)):
                yield _unwrapped(block, number)


def _follows_no_sentence(block: Block, number: int, before: str) -> bool:
    return not CITATION.search(before) and not (
        number
        and re.search(r"[a-z(,]$", block.lines[number - 1].text[-1:])
        and block.is_wordy
        and not block.lines[number].text[:3].isupper()
    )


def _unwrapped(block: Block, number: int) -> str:
    text = block.lines[number].text
    if number + 1 < len(block.lines) and re.search(r"\S[/.-]$", text):
        following = block.lines[number + 1].text
        return text + following if text[-1] != "." or re.match(r"[a-z\d.]*\d[\w.]*$", following) else text
    return text


def _in_own_citation(pages: list[Page], title: str, typesetter: Typesetter) -> Iterator[str]:
    """As in "Cite this article as", on the first page or the last."""
    wanted = letters_of(title)[:TITLE_LETTERS]
    for block in (block for page in pages[:1] + pages[-2:] for block in page.blocks if len(wanted) > 15):
        for number, line in enumerate(block.lines):
            if re.match(r"(?:Citation|(?:Please |How to |To )?[Cc]ite this)", line.text):
                near = range(max(0, number - 1), min(len(block.lines), number + 10))
                if wanted in letters_of("".join(block.lines[other].text for other in near)):
                    yield from (_unwrapped(block, other) for other in near)
