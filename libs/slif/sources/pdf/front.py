"""A PDF's reference and abstract, from its first page, its running heads and its metadata."""

import re
from collections import Counter

from slif.records.paper import Reference
from slif.sources.pdf.file import PdfFile
from slif.sources.pdf.geometry import x_overlap
from slif.sources.pdf.lines import Line, commonest_style
from slif.sources.pdf.own_doi import letters_of, own_doi
from slif.sources.pdf.pages import LONG_LINE, Block, Page, same_size
from slif.sources.pdf.prose import Typesetter
from slif.sources.references import RETRACTED_TITLE, find_licence

NOT_A_TITLE = re.compile(r"journal\b|www\.|contents lists", re.IGNORECASE)
ARTICLE_TYPE = re.compile(r"(?:\w+ )?(?:article|paper|research|report|review|communication)s?", re.IGNORECASE)
NAME = re.compile(r"(?:[^\W\d_a-z][\w'’.‐-]* )(?:[\w'’.‐-]+ ){0,3}[^\W\d_a-z][\w'’‐-]+")
INSTITUTION = re.compile(
    r"Universit|Department|Institut|School|College|Hospital|Laborator|Cent(?:er|re)\b|Faculty|Abstract"
)
DEGREE = re.compile(r"\b(?:MD|PhD|MSc|MPH|DVM|Prof|Dr)\b\.?")
YEAR = r"\b((?:19[5-9]|20\d)\d)\b"
DATE_CUES = (
    rf"(?:[Pp]ublished|posted)[^;]{{0,30}}?{YEAR}",
    rf"(?:©|Copyright)[^;]{{0,30}}?{YEAR}",
    rf"[Aa]ccepted.{{0,20}}?{YEAR}",
)
ABSTRACT = re.compile(r"(?:a ?b ?s ?t ?r ?a ?c ?t|summary)\b[.:—]? ?", re.IGNORECASE)
AFTER_ABSTRACT = re.compile(r"(?:\d\.? ?\|? ?)?(?:key ?words?|introduction)\b", re.IGNORECASE)
MIN_ABSTRACT_LENGTH, MAX_ABSTRACT_LENGTH = 300, 4_000


def read_reference(
    file: PdfFile, pages: list[Page], outside_captions: list[Block], typesetter: Typesetter
) -> Reference:
    first = title_page(pages)
    heading = _title_lines(first, file.metadata("Title"))
    title = str(typesetter.join(heading)).rstrip("*†‡☆ ")
    ends = {block for page in pages[:2] + pages[-3:] for block in page.blocks}
    notices = [block for block in outside_captions if block in ends] + first.furniture
    licence, licence_url = find_licence(" ".join(typesetter.paragraphs(notices)))
    journal = re.match(r"([^\d(,]{4,80}),? [\d(].*doi:", file.metadata("Subject"))
    return Reference(
        title=title,
        authors=_authors(first, heading),
        journal=journal[1].strip() if journal else None,
        year=_year(first),
        doi=own_doi(file, pages, first, title, typesetter),
        license=licence,
        license_url=licence_url,
        retracted=any(RETRACTED_TITLE.match(block.text) for block in first.blocks + first.furniture),
    )


def title_page(pages: list[Page]) -> Page:
    return next((page for page in pages if page.blocks), pages[0])


def read_abstract(pages: list[Page], typesetter: Typesetter) -> str:
    """What follows the heading "Abstract"; without one, the first long paragraph."""
    blocks = [block for page in pages[:2] for block in page.blocks]
    start = next((number for number, block in enumerate(blocks) if ABSTRACT.match(block.text)), None)
    if start is None:
        long = (block for block in blocks if block.is_wordy and len(block.text) > MIN_ABSTRACT_LENGTH)
        prose = (block for block in long if block.text.count(". ") > 1 and not find_licence(block.text)[0])
        return next(
            (str(typesetter.join(block.lines)) for block in prose if not INSTITUTION.search(block.text[:80])), ""
        )
    lines: list[Line] = []
    for line in (
        line for block in blocks[start:] if x_overlap(block.box, blocks[start].box) > 0 for line in block.lines
    ):
        length = sum(len(line.text) for line in lines)
        is_heading = len(line.text) < LONG_LINE and line.text[0].isupper()
        resized = length > MIN_ABSTRACT_LENGTH and not is_heading and not same_size(line.size, _usual_size(lines))
        if (
            (AFTER_ABSTRACT.match(line.text) and length > MIN_ABSTRACT_LENGTH)
            or resized
            or length > MAX_ABSTRACT_LENGTH
        ):
            break
        lines.append(line)
    return ABSTRACT.sub("", str(typesetter.join(lines)), count=1)


def _usual_size(lines: list[Line]) -> int:
    return commonest_style(run for line in lines for run in line.runs).size


def _title_lines(page: Page, stated: str) -> list[Line]:
    """The block that the metadata names, or else the one in the largest type."""
    groups = ([line for line in block.lines if not ARTICLE_TYPE.fullmatch(line.text)] for block in page.blocks)
    blocks = [Block(lines, page.turn) for lines in groups if lines and lines[0].style.turn == page.turn]
    blocks = [block for block in blocks if 1 <= block.text.count(" ") < 60 and not NOT_A_TITLE.search(block.text[:40])]
    named = [block for block in blocks if len(stated) > 15 and letters_of(block.text)[:30] == letters_of(stated)[:30]]
    best = max(named or blocks, key=lambda block: block.style.size * min(14, 10 + block.text.count(" ")), default=None)
    if not best:
        return []
    bold = [line for line in best.lines if line.bold]  # In a manuscript, authors follow in the same size.
    return bold if bold and best.lines[: len(bold)] == bold else best.lines


def _authors(page: Page, title: list[Line]) -> list[str]:
    if not title:
        return []
    lines = (line for line in page.lines if line.style.turn == page.turn and line.baseline > title[-1].baseline)
    span = title[0].box
    below = sorted((line for line in lines if x_overlap(line.box, span) > 0), key=lambda line: line.baseline)
    start = next((number for number, line in enumerate(below[:6]) if _is_byline(line)), None)
    if start is None:
        return []
    byline = [below[start]]
    for line in below[start + 1 :]:
        if same_size(line.size, byline[0].size) and _is_byline(line, least=0):
            byline.append(line)
        elif line.size > 0.8 * byline[0].size and x_overlap(line.box, byline[0].box) > 0:
            break
    return [name for name in _name_parts(byline) if NAME.fullmatch(name)]


def _is_byline(line: Line, least: int = 1) -> bool:
    parts = _name_parts([line])
    names = sum(bool(NAME.fullmatch(part)) for part in parts)
    return (
        not INSTITUTION.search(line.text)
        and names >= max(least, len(parts) - 2)
        and len(line.text) > 3
        and (names > 0 or len(line.text.split()) < 3)
    )


def _name_parts(lines: list[Line]) -> list[str]:
    """Raised marks of affiliation part the names as commas do."""
    marks = {run for line in lines for run in line.runs if line.is_raised(run) or run.style.size < 0.6 * line.size}
    runs = ("," if run in marks else " " * run.spaced + run.text for line in lines for run in line.runs)
    parts = re.split(r"[,;|·•*†‡§¶#&\d]|\b(?:and|AND)\b", DEGREE.sub("", "".join(runs)))
    names = (part.strip(" .") for part in parts)
    return [name.title() if name.isupper() else name for name in names if name]


def _year(page: Page) -> int | None:
    text = " ".join(block.text for block in page.furniture + page.blocks)
    if cued := next((match for cue in DATE_CUES if (match := re.search(cue, text))), None):
        return int(cued[1])
    years = Counter(year for block in page.furniture for year in re.findall(YEAR, block.text))
    return int(years.most_common(1)[0][0]) if years else None
