"""A PDF as a document."""

import re

import pypdfium2

from slif.errors import InputError
from slif.records.sources import Document
from slif.sources.labels import is_supplement, label_key
from slif.sources.limits import MAX_FIGURES, check_count
from slif.sources.mentions import find_mentions
from slif.sources.pdf.captions import find_captions
from slif.sources.pdf.figures import make_figure, make_table, picture_of
from slif.sources.pdf.file import PdfFile, open_pdf
from slif.sources.pdf.front import read_abstract, read_reference
from slif.sources.pdf.pages import Block, Body, Page, lay_out, same_size
from slif.sources.pdf.pairing import Pairing
from slif.sources.pdf.prose import Typesetter, split_at_references

YEAR = re.compile(r"\b(?:19|20)\d\d\b")
PAGES_NAMED = 20


def read_pdf(data: bytes, source: str) -> Document:
    document = Document(form="pdf", source=source)
    with open_pdf(data) as file:
        pages = _read_pages(file, document.warnings)
        body = lay_out(pages)
        captions = find_captions(pages, body)
        check_count(len(captions), MAX_FIGURES, "captions")
        pairing, typesetter = Pairing(file, pages, captions, body), Typesetter(pages)
        _add_floats(document, pairing, typesetter)
        _add_uncaptioned(document, pairing)
        _add_text(document, pairing, typesetter)
    if not document.figures:
        if not any(page.lines for page in pages):
            raise InputError("; ".join(document.warnings) or "the PDF has no text and no figure")
        document.warnings.append('no figure was found: no caption opens with a label such as "Figure 1"')
    elif all(is_supplement(figure.label) for figure in document.figures):
        document.reference.doi = None  # A supplement would replace its paper's own PDF.
    return document


def _read_pages(file: PdfFile, warnings: list[str]) -> list[Page]:
    pages = []
    for index in range(len(file)):
        try:
            pages.append(file.read_page(index))
        except pypdfium2.PdfiumError:
            pages.append(Page.unreadable(index))
            warnings.append(f"page {index + 1} is damaged and was left out")
    if not any(page.box.area for page in pages):
        raise InputError("the PDF has no readable page")
    return pages


def _add_floats(document: Document, pairing: Pairing, typesetter: Typesetter) -> None:
    document.figures = [make_figure(pairing.file, figure, typesetter) for figure in pairing.figures]
    document.tables = [make_table(pairing.file, table, typesetter) for table in pairing.tables]
    empty = (table.legend.opening.label for table in pairing.tables if not table.areas)
    document.warnings += [f"{label}: its cells were not found" for label in empty]


def _add_uncaptioned(document: Document, pairing: Pairing) -> None:
    """A page that holds only a figure is kept without a caption, unless it is a scan."""
    used = {area.sheet.page for one in pairing.figures + pairing.tables for area in one.areas}
    textless = (page for page in pairing.pages if page.box.area and not page.blocks and page not in used)
    if scans := [page for page in textless if pairing.file.is_scan(page)]:
        numbers = ", ".join(str(page.index + 1) for page in scans[:PAGES_NAMED]) + ", ..." * (len(scans) > PAGES_NAMED)
        subject = f"page {numbers} is one scanned image" if len(scans) == 1 else f"pages {numbers} are scanned images"
        document.warnings.append(f"{subject} without text and could not be read; add a text layer by OCR")
    for area in pairing.unpaired:
        if area.sheet.page not in scans:
            figure = picture_of(pairing.file, [area])
            figure.problems.append(f"no caption could be paired with this figure on page {area.sheet.page.index + 1}")
            document.figures.append(figure)


def _add_text(document: Document, pairing: Pairing, typesetter: Typesetter) -> None:
    blocks = _outside_floats(pairing)
    document.reference = read_reference(pairing.file, pairing.pages, blocks, typesetter)
    document.abstract = read_abstract(pairing.pages, typesetter)
    paragraphs = typesetter.paragraphs(_running_text(blocks, pairing.body))
    document.body = "\n".join(paragraphs)
    mentions = find_mentions(paragraphs)
    for figure in document.figures:
        figure.mentions = mentions.get(label_key(figure.label), [])


def _outside_floats(pairing: Pairing) -> list[Block]:
    taken = []
    for one in pairing.figures + pairing.tables:
        taken += [block for caption in one.captions for block in caption.blocks + caption.overflow]
        for sheet, box in one.areas:
            taken += [block for block in sheet.blocks if block.box_in(sheet.turn).share_inside(box) > 0.5]
    first_lines = {block.lines[0] for block in taken}
    return [block for page in pairing.pages for block in page.blocks if block.lines[0] not in first_lines]


def _running_text(blocks: list[Block], body: Body) -> list[Block]:
    """After the references, only what is set as the body and names few years counts: methods, appendices."""
    before, after = split_at_references(blocks)
    main = [block for block in before if block.is_wordy or same_size(block.style.size, body.size) or block.style.bold]
    later = [block for block in after if body.sets(block.style) and block.is_wordy]
    return main + [block for block in later if len(YEAR.findall(block.text)) <= len(block.lines) / 5]
