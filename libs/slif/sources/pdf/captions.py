"""Captions: where each one opens, and the blocks, columns and pages that it runs on to."""

import re
from dataclasses import dataclass, field

from slif.records.base import Box
from slif.sources.pdf.geometry import POINT, x_overlap
from slif.sources.pdf.headings import PAGE_TURN_NOTE, Opening, opening_of
from slif.sources.pdf.lines import Line
from slif.sources.pdf.pages import SENTENCE_END, Block, Body, Page, same_size

# What follows a label in a sentence of the body: "Figure 2 shows", "Fig. 2B)", "Figure 2, left".
IN_SENTENCE = re.compile(r"[,;)\]]|[a-z]{2,}(?![\w-]*[A-Z\d])\b|\(?[A-Za-z]\)?(?:[,;)–]|\.$| [a-z]+s\b)|$^")
PANEL_POINTER = re.compile(r"\(?[A-Za-z](?:(?: ?[,–-] ?| and )[A-Za-z])*[).,:] ")
# Lines after a caption that speak of files.
FILE_NOTE = re.compile(
    r"(?:DOI: ?|doi: ?|https?://(?:dx\.)?doi\.org/)\S*(?: \S+)?$|The online version of this article includes"
    r"|The following (?:source|figure supplement)|(?:Source data|Figure supplement) \d+\.",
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


def find_captions(pages: list[Page], body: Body) -> list[Caption]:
    captions = [caption for page in pages for block in page.blocks if (caption := _opened_by(block, page, body))]
    taken = {caption.blocks[0] for caption in captions}
    for caption in captions:
        while block := _next_block(caption, taken, body):
            caption.blocks.append(block)
            taken.add(block)
    for caption in captions:
        if not caption.opening.is_table:
            _add_overflow(caption, pages[caption.page.index + 1 : caption.page.index + 3], taken, body)
    return captions


def _opened_by(block: Block, page: Page, body: Body) -> Caption | None:
    if not (opening := opening_of(block.text)):
        return None
    label, rest = block.lines[0].runs[0].style, block.text[opening.length :]
    own_type = not body.sets(block.style)
    marked_label = label.bold and not block.style.bold
    if not (opening.continued or opening.punctuated) and IN_SENTENCE.match(rest):
        lettered = re.match(r"\(?[A-Za-z]\b", rest) and block.text[opening.length - 1] == " "
        if not (lettered and (own_type or marked_label)):
            return None
    if re.search(r"(?:\. ?){5}", block.text):  # A list of figures.
        return None
    return Caption(page, opening, [block], stands_out=own_type or marked_label)


def _next_block(caption: Caption, taken: set[Block], body: Body) -> Block | None:
    """The next paragraph below, or the top of the next column."""
    last, box = caption.blocks[-1], caption.box
    if caption.opening.continued and caption.is_bare and "next page" in last.text:
        return None
    blocks = [block for block in caption.page.blocks if block.turn == caption.turn]
    below = [block for block in blocks if block.box.y0 > last.box.y0 and x_overlap(block.box, last.box) > 0]
    nearest = min(below, key=lambda block: block.box.y0, default=None)
    if nearest and nearest not in taken and _is_next_paragraph(caption, nearest, body):
        return nearest
    beside = (block for block in blocks if block not in taken and 0 < block.box.x0 - box.x1 < 40 * POINT)
    return next((block for block in beside if _is_next_column(caption, block, body)), None)


def _is_next_paragraph(caption: Caption, block: Block, body: Body) -> bool:
    last = caption.blocks[-1]
    size, first_line = last.lines[-1].size, block.lines[0]
    step = (first_line.baseline - last.lines[-1].baseline) / max(size, first_line.size)
    if PAGE_TURN_NOTE.fullmatch(block.text) or FILE_NOTE.match(block.text):
        return step < 3
    aligned = abs(block.box.x0 - last.box.x0) < 3 * size or abs(block.box.centre[0] - last.box.centre[0]) < size
    if not aligned or step > max(2.4, 2.2 * body.spacing):
        return False
    if caption.is_bare:
        return (block.is_wordy or step < 1.8) and (body.spacing > 1.4 or not body.sets(block.style) or step < 1.8)
    title_only = len(caption.blocks) == 1 and all(line.bold for line in last.lines)
    if body.sets(block.style):
        manuscript = same_size(size, body.size) or title_only and body.spacing > 1.4
        return manuscript and (title_only or bool(PANEL_POINTER.match(block.text)))
    if caption.opening.is_table or (first_line.bold and not block.is_wordy):
        return False
    like = block.style.size <= size + 4 if title_only else same_size(block.style.size, last.style.size)
    return like and (step < 1.8 or block.is_wordy) and step < max(2.4, 1.6 * body.spacing)


def _is_next_column(caption: Caption, block: Block, body: Body) -> bool:
    last, size = caption.blocks[-1], caption.blocks[-1].style.size
    if body.sets(block.style) or not (block.is_wordy and last.is_wordy) or block.style[:2] != last.style[:2]:
        return False
    return -size < block.box.y0 - caption.box.y0 < 3 * size and block.box.y1 < caption.box.y1 + 2.5 * size


def _add_overflow(caption: Caption, next_pages: list[Page], taken: set[Block], body: Body) -> None:
    page, last = caption.page, caption.blocks[-1]
    for following in next_pages:
        below = (block for block in page.blocks if block.turn == last.turn and block.box.y0 > last.box.y1)
        announced = bool(PAGE_TURN_NOTE.fullmatch(last.text))
        if caption.is_bare or (not announced and any(block.is_wordy for block in below)):
            return
        if not (block := _overflow_on(following, caption, taken, body)):
            return
        rest = Caption(following, caption.opening._replace(length=0, continued=False), [block], caption.stands_out)
        taken.add(block)
        while block := _next_block(rest, taken, body):
            rest.blocks.append(block)
            taken.add(block)
        caption.overflow += rest.blocks
        page, last = following, rest.blocks[-1]


def _overflow_on(page: Page, caption: Caption, taken: set[Block], body: Body) -> Block | None:
    own = max(caption.blocks, key=lambda block: len(block.text))
    blocks = [block for block in page.blocks if block.turn == caption.turn]
    top = min(blocks, key=lambda block: (block.box.y0 // (5 * POINT), block.box.x0), default=None)
    if not top or top in taken or top.lines[0].bold or not caption.lines:
        return None
    unfinished = not SENTENCE_END.search(caption.lines[-1].text)
    if all(line.bold for line in caption.lines):  # The page ended after the title.
        return top if body.spacing > 1.4 and same_size(top.style.size, own.style.size) and top.is_wordy else None
    if top.style.font != own.style.font or not same_size(top.style.size, own.style.size):
        return None
    if not body.sets(own.style):
        return top if top.is_wordy or (unfinished and top.text.endswith(".")) else None
    page_is_full = caption.box.y1 > 0.8 * caption.page.box.y1 or bool(caption.overflow)
    ends_at_a_caption = any(block in taken for block in blocks[:3]) and body.spacing > 1.4
    carries_on = unfinished and len(caption.lines) > 1 or PANEL_POINTER.match(top.text) or ends_at_a_caption
    return top if page_is_full and carries_on else None
