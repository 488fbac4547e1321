"""A PDF's reference and abstract, from its first page, its running heads and its metadata."""

import re
from collections import Counter

from slif.records.paper import Reference
from slif.sources.pdf.byline import INSTITUTION, authors_under
from slif.sources.pdf.file import PdfFile
from slif.sources.pdf.geometry import x_overlap
from slif.sources.pdf.lines import Line, commonest_style
from slif.sources.pdf.own_doi import own_doi
from slif.sources.pdf.pages import LONG_LINE, Block, Page, same_size
from slif.sources.pdf.prose import Typesetter, letters_of
from slif.sources.references import RETRACTED_TITLE, find_licence

NOT_A_TITLE = re.compile(r"journal\b|www\.|contents lists", re.IGNORECASE)
ARTICLE_TYPE = re.compile(r"(?:\w+ )?(?:article|paper|research|report|review|communication)s?", re.IGNORECASE)
JOURNAL_IN_SUBJECT = re.compile(r"([^\d(,]{4,80}),? [\d(].*doi:")
YEAR = r"\b((?:19[5-9]|20\d)\d)\b"
DATE_CUES = ("[Pp]ublished|posted", "©|Copyright", "[Aa]ccepted")
ABSTRACT = re.compile(r"^(?:a ?b ?s ?t ?r ?a ?c ?t|summary)\b[.:—]? ?", re.IGNORECASE)
AFTER_ABSTRACT = re.compile(r"(?:\d\.? ?\|? ?)?(?:key ?words?|introduction)\b", re.IGNORECASE)
MIN_ABSTRACT_LENGTH, MAX_ABSTRACT_LENGTH = 300, 4_000


def read_reference(file: PdfFile, pages: list[Page], text: list[Block], typesetter: Typesetter) -> Reference:
    """`text` leaves out the captions, where the licence of a borrowed figure may stand."""
    first = next((page for page in pages if page.blocks), pages[0])
    heading = _title_lines(first, file.metadata("Title"))
    title = str(typesetter.join(heading)).rstrip("*†‡☆ ")
    ends = {block for page in pages[:2] + pages[-3:] for block in page.blocks}
    notices = [block for block in text if block in ends] + first.furniture
    licence, licence_url = find_licence(" ".join(typesetter.paragraphs(notices)))
    journal = JOURNAL_IN_SUBJECT.match(file.metadata("Subject"))
    return Reference(
        title=title,
        authors=authors_under(heading, first),
        journal=journal[1].strip() if journal else None,
        year=_year(first),
        doi=own_doi(file, pages, first, title),
        license=licence,
        license_url=licence_url,
        retracted=any(RETRACTED_TITLE.match(block.text) for block in first.blocks + first.furniture),
    )


def read_abstract(pages: list[Page], typesetter: Typesetter) -> str:
    """What follows the heading "Abstract"; without one, the first long paragraph."""
    blocks = [block for page in pages[:2] for block in page.blocks]
    start = next((number for number, block in enumerate(blocks) if ABSTRACT.match(block.text)), None)
    if start is None:
        return next((str(typesetter.join(block.lines)) for block in blocks if _may_be_abstract(block)), "")
    column = (block for block in blocks[start:] if x_overlap(block.box, blocks[start].box) > 0)
    lines: list[Line] = []
    for line in (line for block in column for line in block.lines):
        if _ends_abstract(lines, line):
            break
        lines.append(line)
    return ABSTRACT.sub("", str(typesetter.join(lines)))


def _may_be_abstract(block: Block) -> bool:
    if not block.is_wordy or len(block.text) < MIN_ABSTRACT_LENGTH or block.text.count(". ") < 2:
        return False
    return not (find_licence(block.text)[0] or INSTITUTION.search(block.lines[0].text))


def _ends_abstract(lines: list[Line], line: Line) -> bool:
    length = sum(len(line.text) for line in lines)
    if length < MIN_ABSTRACT_LENGTH:
        return False
    is_subheading = len(line.text) < LONG_LINE and line.text[0].isupper()
    resized = not same_size(line.size, commonest_style(run for line in lines for run in line.runs).size)
    return bool(AFTER_ABSTRACT.match(line.text)) or (resized and not is_subheading) or length > MAX_ABSTRACT_LENGTH


def _title_lines(page: Page, stated: str) -> list[Line]:
    """The block that the metadata names, or else the one in the largest type. A journal's name has fewer words."""
    groups = ([line for line in block.lines if not ARTICLE_TYPE.fullmatch(line.text)] for block in page.blocks)
    blocks = [Block(lines, page.turn) for lines in groups if lines and lines[0].style.turn == page.turn]
    blocks = [block for block in blocks if 1 <= block.text.count(" ") < 60 and not NOT_A_TITLE.search(block.text[:40])]
    named = [block for block in blocks if len(stated) > 15 and letters_of(block.text)[:30] == letters_of(stated)[:30]]
    best = max(named or blocks, key=lambda block: block.style.size * min(14, 10 + block.text.count(" ")), default=None)
    if not best:
        return []
    bold = [line for line in best.lines if line.bold]  # In a manuscript, authors follow in the same size.
    return bold if bold and best.lines[: len(bold)] == bold else best.lines


def _year(page: Page) -> int | None:
    text = " ".join(block.text for block in page.furniture + page.blocks)
    for cue in DATE_CUES:
        if date := re.search(rf"(?:{cue})[^;]{{0,30}}?{YEAR}", text):
            return int(date[1])
    years = Counter(year for block in page.furniture for year in re.findall(YEAR, block.text))
    return int(years.most_common(1)[0][0]) if years else None
