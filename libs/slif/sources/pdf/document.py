"""A PDF as a document."""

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


def read_pdf(data: bytes, source: str) -> Document:
    document = Document(form="pdf", source=source)
    with open_pdf(data) as file:
        pages = _read_pages(file, document.warnings)
        body = lay_out(pages)
        captions = find_captions(pages, body)
        check_count(len(captions), MAX_FIGURES, "captions")
        pairing = Pairing(file, pages, captions, body)
        typesetter = Typesetter(pages)
        document.figures = [make_figure(file, figure, typesetter) for figure in pairing.figures]
        document.tables = [make_table(file, table, typesetter) for table in pairing.tables if table.areas]
        _add_uncaptioned(document, file, pages, pairing)
        blocks = _outside_floats(pages, pairing)
        document.reference = read_reference(file, pages, blocks, typesetter)
    if document.figures and all(is_supplement(figure.label) for figure in document.figures):
        document.reference.doi = None  # It would replace the paper's own PDF.
    document.abstract = read_abstract(pages, typesetter)
    paragraphs = typesetter.paragraphs(_running_text(blocks, body))
    document.body = "\n".join(paragraphs)
    mentions = find_mentions(paragraphs)
    for figure in document.figures:
        figure.mentions = mentions.get(label_key(figure.label), [])
    if not (document.figures or document.tables or any(page.lines for page in pages)):
        raise InputError("; ".join(document.warnings) or "the PDF has no text and no figure")
    if not document.figures:
        document.warnings.append('no figure was found: no caption opens with a label such as "Figure 1"')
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


def _add_uncaptioned(document: Document, file: PdfFile, pages: list[Page], pairing: Pairing) -> None:
    """A page that holds only a figure is kept without a caption, unless it is a scan."""
    used = {area.sheet.page for figure in pairing.figures + pairing.tables for area in figure.areas}
    scans = [
        page for page in pages if page not in used and page.box.area and not page.blocks and file.is_one_image(page)
    ]
    if scans:
        numbers = ", ".join(str(page.index + 1) for page in scans[:20]) + (", ..." if len(scans) > 20 else "")
        subject = f"page {numbers} is one scanned image" if len(scans) == 1 else f"pages {numbers} are scanned images"
        document.warnings.append(f"{subject} without text and could not be read; add a text layer by OCR")
    for area in pairing.unpaired:
        if area.sheet.page not in scans:
            figure = picture_of(file, [area])
            figure.problems.append(f"no caption could be paired with this figure on page {area.sheet.page.index + 1}")
            document.figures.append(figure)


def _outside_floats(pages: list[Page], pairing: Pairing) -> list[Block]:
    floats = pairing.figures + [table for table in pairing.tables if table.areas]
    taken = {
        line
        for one in floats
        for caption in one.captions
        for b in caption.blocks + caption.overflow
        for line in b.lines
    }
    for sheet, box in (area for one in floats for area in one.areas):
        taken |= {line for b in sheet.blocks if b.box_in(sheet.turn).share_inside(box) > 0.5 for line in b.lines}
    return [block for page in pages for block in page.blocks if block.lines[0] not in taken]


def _running_text(blocks: list[Block], body: Body) -> list[Block]:
    """After the references, only what is set as the body and names no year counts: methods, appendices."""
    before, after = split_at_references(blocks)
    later = [block for block in after if body.sets(block.style) and block.is_wordy and not _cites_densely(block)]
    return [
        block for block in before if block.is_wordy or same_size(block.style.size, body.size) or block.style.bold
    ] + later


def _cites_densely(block: Block) -> bool:
    return block.text.count(" 19") + block.text.count(" 20") + block.text.count("(20") > len(block.lines) / 5
