"""Captions: where each one opens, and the blocks, columns and pages that it runs on to."""

import re
from dataclasses import dataclass, field

from slif.records.base import Box
from slif.sources.pdf.geometry import POINT, x_overlap
from slif.sources.pdf.headings import PAGE_TURN_NOTE, Opening, opening_of
from slif.sources.pdf.lines import Line
from slif.sources.pdf.pages import SENTENCE_END, Block, Body, Page, same_size, same_type

WIDEST_GUTTER = 40 * POINT
FULL_PAGE_SHARE = 0.8
# The widest steps between baselines, in font sizes.
LINE_STEP, PARAGRAPH_STEP, NOTE_STEP = 1.8, 2.4, 3.0
# What follows a label in a sentence of the body: "Figure 2 shows", "Fig. 2B)", "Figure 2, left".
IN_SENTENCE = re.compile(r"[,;)\]]|[a-z]{2,}(?![\w-]*[A-Z\d])\b|\(?[A-Za-z]\)?(?:[,;)–]|\.$| [a-z]+s\b)")
PANEL_POINTER = re.compile(r"\(?[A-Za-z](?:(?: ?[,–-] ?| and )[A-Za-z])*[).,:] ")
# Lines after a caption that speak of files.
FILE_NOTE = re.compile(
    r"(?:DOI: ?|doi: ?|https?://(?:dx\.)?doi\.org/)\S*(?: \S+)?$|The online version of this article includes"
    r"|The following (?:source|figure supplement)|(?:Source data|Figure supplement) \d+\."
    r"|Figure \d+[—–-](?:source|video|animation)",
)


@dataclass(eq=False)
class Caption:
    page: Page
    opening: Opening
    blocks: list[Block]
    """On its own page."""
    stands_out: bool
    """Whether its type sets it apart from the body."""
    overflow: list[Block] = field(default_factory=list)
    """On the next pages."""

    @property
    def turn(self) -> int:
        return self.blocks[0].turn

    @property
    def box(self) -> Box:
        return Box.around(block.box for block in self.blocks)

    @property
    def head(self) -> Box:
        """The part beside the figure, if the caption widens under it; or else all of it."""
        first = self.blocks[0].outline[0]
        wraps = first.height > 3 * self.blocks[0].style.size and first.width < 0.66 * self.box.width
        return first if wraps and any(box.width > 1.5 * first.width for box in self.blocks[0].outline) else self.box

    @property
    def lines(self) -> list[Line]:
        """Up to the first note about files."""
        lines: list[Line] = []
        for line in (line for block in self.blocks + self.overflow for line in block.lines):
            if lines and FILE_NOTE.match(line.text) and (SENTENCE_END.search(lines[-1].text) or "doi.org" in line.text):
                break
            if not PAGE_TURN_NOTE.fullmatch(line.text):
                lines.append(line)
        return lines

    @property
    def is_bare(self) -> bool:
        """Whether it is a label and no more."""
        return not " ".join(line.text for line in self.lines)[self.opening.length :].strip(" .")

    @property
    def is_title_only(self) -> bool:
        return all(line.bold for line in self.lines)


def find_captions(pages: list[Page], body: Body) -> list[Caption]:
    captions = [caption for page in pages for block in page.blocks if (caption := _opened_by(block, page, body))]
    taken = {caption.blocks[0] for caption in captions}
    for caption in captions:
        _extend(caption, taken, body)
    whole = {(caption.page, caption.opening.key) for caption in captions if not caption.is_bare}
    # A label printed inside a figure that has its caption on the same page is part of the picture.
    captions = [c for c in captions if not c.is_bare or c.opening.continued or (c.page, c.opening.key) not in whole]
    for caption in captions:
        if not caption.opening.is_table:
            _add_overflow(caption, pages[caption.page.index + 1 : caption.page.index + 3], taken, body)
    return captions


def _opened_by(block: Block, page: Page, body: Body) -> Caption | None:
    if not (opening := opening_of(block.text)) or FILE_NOTE.match(block.text):
        return None
    label, rest = block.lines[0].runs[0].style, block.text[opening.length :]
    own_type = not body.sets(block.style)
    marked_label = label.bold and not block.style.bold
    if not (opening.continued or opening.punctuated) and IN_SENTENCE.match(rest):
        lettered = re.match(r"\(?[A-Za-z]\b", rest) and block.text[opening.length - 1] == " "
        plainly_a_label = own_type and marked_label and rest[:1].isalpha()
        if not (plainly_a_label or (lettered and (own_type or marked_label))):
            return None
    if re.search(r"(?:\. ?){5}", block.text):  # A list of figures.
        return None
    return Caption(page, opening, [block], stands_out=own_type or marked_label)


def _extend(caption: Caption, taken: set[Block], body: Body) -> None:
    while block := _next_block(caption, taken, body):
        caption.blocks.append(block)
        taken.add(block)


def _next_block(caption: Caption, taken: set[Block], body: Body) -> Block | None:
    """The next paragraph below, or the top of the next column."""
    last, box = caption.blocks[-1], caption.box
    if caption.opening.continued and caption.is_bare and "next page" in last.text:
        return None
    below = _block_below(last, caption.page)
    if below and below not in taken and _is_next_paragraph(caption, below, body):
        return below
    free = (block for block in caption.page.blocks if block.turn == caption.turn and block not in taken)
    beside = (block for block in free if 0 < block.box.x0 - box.x1 < WIDEST_GUTTER)
    return next((block for block in beside if _is_next_column(caption, block, body)), None)


def _block_below(block: Block, page: Page) -> Block | None:
    lower = (other for other in page.blocks if other.turn == block.turn and other.box.y0 > block.box.y0)
    return min((other for other in lower if x_overlap(other.box, block.box) > 0), key=lambda b: b.box.y0, default=None)


def _step(above: Block, below: Block) -> float:
    """From baseline to baseline, in font sizes."""
    last, first = above.lines[-1], below.lines[0]
    return (first.baseline - last.baseline) / max(last.size, first.size)


def _is_next_paragraph(caption: Caption, block: Block, body: Body) -> bool:
    last = caption.blocks[-1]
    size, step = last.style.size, _step(last, block)
    if PAGE_TURN_NOTE.fullmatch(block.text) or FILE_NOTE.match(block.text):
        return step < NOTE_STEP
    aligned = abs(block.box.x0 - last.box.x0) < 3 * size or abs(block.box.centre[0] - last.box.centre[0]) < size
    if not aligned or step > max(PARAGRAPH_STEP, 2.2 * body.spacing):
        return False
    if caption.is_bare:
        return step < LINE_STEP or (block.is_wordy and (body.is_manuscript or not body.sets(block.style)))
    if body.sets(block.style):
        return _is_legend_in_body_type(caption, block, body)
    if caption.opening.is_table or (block.lines[0].bold and not block.is_wordy):
        return False
    alike = same_size(block.style.size, size) or (caption.is_title_only and block.style.size < size)
    return alike and (step < LINE_STEP or block.is_wordy) and step < max(PARAGRAPH_STEP, 1.6 * body.spacing)


def _is_legend_in_body_type(caption: Caption, block: Block, body: Body) -> bool:
    if caption.is_title_only and body.is_manuscript:
        return True
    if not same_size(caption.blocks[-1].style.size, body.size):
        return False
    last = caption.blocks[-1]
    if _step(last, block) < LINE_STEP and not SENTENCE_END.search(last.text) and block.text[0].islower():
        return True
    return caption.is_title_only or bool(PANEL_POINTER.match(block.text)) or _precedes_legend(block, caption.page, body)


def _precedes_legend(block: Block, page: Page, body: Body) -> bool:
    """In a manuscript's list of legends, all between two labels belongs to the first."""
    below = _block_below(block, page)
    opening = opening_of(below.text) if below and _step(block, below) < 3.5 * body.spacing else None
    return body.is_manuscript and bool(opening and opening.punctuated and not opening.is_table)


def _is_next_column(caption: Caption, block: Block, body: Body) -> bool:
    last, size = caption.blocks[-1], caption.blocks[-1].style.size
    if body.sets(block.style) or not (block.is_wordy and last.is_wordy) or not same_type(block.style, last.style):
        return False
    return -size < block.box.y0 - caption.box.y0 < 3 * size and block.box.y1 < caption.box.y1 + 2.5 * size


def _add_overflow(caption: Caption, next_pages: list[Page], taken: set[Block], body: Body) -> None:
    part = caption
    for page in next_pages:
        blocks = (block for block in page.blocks if block.turn == caption.turn)
        top = min(blocks, key=lambda block: (block.box.y0 // (5 * POINT), block.box.x0), default=None)
        if caption.is_bare or not _ends_its_page(part) or not top or top in taken:
            return
        if not _runs_on_to(caption, part, top, page, body):
            return
        part = Caption(page, caption.opening._replace(length=0, continued=False), [top], caption.stands_out)
        taken.add(top)
        _extend(part, taken, body)
        caption.overflow += part.blocks


def _ends_its_page(part: Caption) -> bool:
    last = part.blocks[-1]
    lower = (block for block in part.page.blocks if block.turn == last.turn and block.box.y0 > last.box.y1)
    return bool(PAGE_TURN_NOTE.fullmatch(last.text)) or not any(block.is_wordy for block in lower)


def _runs_on_to(caption: Caption, part: Caption, top: Block, page: Page, body: Body) -> bool:
    """`part` is the caption's share of the page before `page`, and `top` the first block on `page`."""
    own, last = max(caption.blocks + caption.overflow, key=lambda block: len(block.text)), caption.lines[-1]
    if top.lines[0].bold:
        return False
    if caption.is_title_only:
        return body.is_manuscript and same_size(top.style.size, own.style.size) and top.is_wordy
    if not same_type(top.style, own.style):
        return False
    unfinished = not SENTENCE_END.search(last.text)
    if not body.sets(own.style):
        return top.is_wordy or (unfinished and top.text.endswith("."))
    other_measure = len(top.lines) > 1 and abs(top.box.width - part.box.width) > 0.2 * part.box.width
    if other_measure or part.box.y1 < FULL_PAGE_SHARE * part.page.box.y1:
        return False
    cut_short = unfinished and last.box.x1 > part.box.x1 - 8 * last.size
    return cut_short or bool(PANEL_POINTER.match(top.text)) or _precedes_legend(top, page, body)
