"""A PDF's own DOI. Papers merge by it, so none is better than that of a paper it cites."""

import re
from collections.abc import Iterable, Iterator

from slif.sources.pdf.file import PdfFile
from slif.sources.pdf.pages import Block, Page
from slif.sources.pdf.prose import letters_of, split_at_references
from slif.sources.references import DOI, find_doi

ABOUT_ANOTHER = re.compile(
    r"\b(?:related|refers? to|original (?:article|paper):|DOI of|erratum|corrigendum|correct(?:ion|s)|retract\w+"
    r"|comment(?:ary)? on|reply to|response to|see|preprint(?: at|:)|deposited|available (?:at|from))\b",
    re.IGNORECASE,
)
CITATION = re.compile(r"\bet al\b|^\[?\d{1,3}[\].] ?[A-Z]|[A-Z][a-z]+,? [A-Z]{1,2}\.?[,. ].{0,300}\b(?:19|20)\d\d\b")
OWN_CITATION = re.compile(r"Citation|(?:Please |How to |To )?[Cc]ite this")
OPENS_WITH_DOI = re.compile(r"(?:doi\b[: ]*|https?://|dx\.|www\.|doi\.org/)+10\.", re.IGNORECASE)
# Dryad, Zenodo, figshare, Mendeley Data, OSF, protocols.io and the registry of funders.
NOT_PAPERS = ("10.5061/", "10.5281/", "10.6084/", "10.17632/", "10.17605/", "10.17504/", "10.13039/")
TITLE_LETTERS = 40
LINES_OF_CONTEXT, CITATION_LINES, MASTHEAD_LINES = 3, 10, 5


def own_doi(file: PdfFile, pages: list[Page], first: Page, title: str) -> str | None:
    """The kinds of evidence, strongest first; the first that names exactly one DOI decides."""
    subject = file.metadata("Subject")
    evidence = (
        _dois(block.text for page in pages for block in page.furniture),
        _dois(file.metadata(key) for key in ("doi", "WPS-ARTICLEDOI")),
        _dois(_on_title_page(first)),
        _dois(_in_own_citation(pages, title)),
        _dois([subject] if len(subject) < 200 and not ABOUT_ANOTHER.search(subject) else []),
    )
    return next((dois.pop() for dois in evidence if len(dois) == 1), None)


def _dois(texts: Iterable[str]) -> set[str]:
    """Without those of data sets, and of the paper's own figures, which extend the paper's."""
    found = {doi for text in texts for match in DOI.finditer(text) if (doi := find_doi(match[0]))}
    found = {doi for doi in found if not doi.startswith(NOT_PAPERS) and re.search(r"/.*\d", doi)}
    return {doi for doi in found if not any(doi[: end.start()] in found for end in re.finditer("[./]", doi))}


def _on_title_page(page: Page) -> Iterator[str]:
    blocks = split_at_references(page.blocks)[0]
    top = min(blocks, key=lambda block: block.box.y0, default=None)
    for block in blocks:
        is_masthead = block is top and len(block.lines) <= MASTHEAD_LINES
        for number in (number for number, line in enumerate(block.lines) if DOI.search(line.text)):
            context = " ".join(line.text for line in block.lines[max(0, number - LINES_OF_CONTEXT) : number + 1])
            if ABOUT_ANOTHER.search(context):
                continue
            if is_masthead or (_stands_alone(block, number) and not CITATION.search(context)):
                yield _unwrapped(block, number)


def _stands_alone(block: Block, number: int) -> bool:
    """As an imprint does, and not in a sentence."""
    text = block.lines[number].text
    if len(block.lines) <= 2 and not block.is_wordy:
        return True
    sentence_goes_on = number > 0 and block.is_wordy and re.search(r"[a-z(,]$", block.lines[number - 1].text)
    return bool(OPENS_WITH_DOI.match(text)) and (text.startswith("DOI") or not sentence_goes_on)


def _unwrapped(block: Block, number: int) -> str:
    """The line, with the next if the DOI runs on to it."""
    text, following = block.lines[number].text, "".join(line.text for line in block.lines[number + 1 : number + 2])
    runs_on = text.endswith(("/", "-")) or (text.endswith(".") and re.fullmatch(r"[a-z.]*\d[\w.]*", following))
    return text + following if runs_on else text


def _in_own_citation(pages: list[Page], title: str) -> Iterator[str]:
    """As in "Cite this article as", on the first page or the last."""
    wanted = letters_of(title)[:TITLE_LETTERS]
    for block in (block for page in pages[:1] + pages[-2:] for block in page.blocks if len(wanted) > 15):
        for number in (number for number, line in enumerate(block.lines) if OWN_CITATION.match(line.text)):
            near = range(max(0, number - 1), min(len(block.lines), number + CITATION_LINES))
            if wanted in letters_of("".join(block.lines[other].text for other in near)):
                yield from (_unwrapped(block, other) for other in near)
