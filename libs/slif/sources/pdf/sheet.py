"""What is on a page besides its captions: prose, which bounds figures, and the marks and labels that make them up."""

from functools import cached_property

from slif.records.base import Box
from slif.sources.pdf.captions import Caption
from slif.sources.pdf.file import PdfFile
from slif.sources.pdf.geometry import POINT, distance, turned, x_overlap
from slif.sources.pdf.headings import PAGE_TURN_NOTE
from slif.sources.pdf.marks import Item, find_marks
from slif.sources.pdf.pages import Block, Body, Page

NOTE_LINES, NOTE_REACH = 5, 45 * POINT


class Sheet:
    """A page, turned so that its captions of one direction are upright."""

    def __init__(self, file: PdfFile, page: Page, turn: int, captions: list[Caption], body: Body) -> None:
        """`captions` are all that have a block on this page."""
        self.page, self.turn, self.body = page, turn, body
        self.box = turned(page.box, turn)
        self.captions = [caption for caption in captions if caption.page is page and caption.turn == turn]
        in_captions = {block for caption in captions for block in caption.blocks + caption.overflow}
        self.caption_boxes = [box for block in page.blocks if block in in_captions for box in block.outline_in(turn)]
        self.blocks = [block for block in page.blocks if block not in in_captions]
        self.claimed: list[Box] = []
        pixels = file.render(page, self.box, turn, 1 / POINT)
        self.marks, self.frames = find_marks(pixels, self.box, self._text_boxes(), self.caption_boxes)

    @cached_property
    def prose(self) -> set[Block]:
        paragraphs = {block for block in self.blocks if self._is_paragraph(block)}
        return paragraphs | {block for block in self.blocks if self._is_heading(block, paragraphs)}

    def obstacles(self) -> list[Box]:
        blocks = [*self.prose, *self.page.furniture]
        return [box for block in blocks for box in block.outline_in(self.turn)] + self.claimed

    def free_items(self) -> list[Item]:
        lines = ((block, line) for block in self.blocks if block not in self.prose for line in block.lines)
        labels = [Item(turned(line.box, self.turn - block.turn), "label") for block, line in lines]
        taken = [box.grown(2 * POINT) for box in self.obstacles() + self.caption_boxes]
        inside = (item for item in self.marks + labels if item.box.share_inside(self._between_heads) > 0.5)
        return [item for item in inside if not any(item.box.share_inside(box) > 0.7 for box in taken)]

    @cached_property
    def _between_heads(self) -> Box:
        """The page without the bands of its running heads, which hold logos and rules as well."""
        area = self.box
        for block in self.page.furniture:
            frame = turned(area, block.turn - self.turn)
            if block.box.centre[1] < turned(self.page.box, block.turn).centre[1]:
                frame = frame._replace(y0=max(frame.y0, block.box.y1 + POINT))
            else:
                frame = frame._replace(y1=min(frame.y1, block.box.y0 - POINT))
            area = turned(frame, self.turn - block.turn)
        return area

    def _text_boxes(self) -> list[Box]:
        lines = [turned(n.box, -block.turn) for block in self.page.blocks + self.page.furniture for n in block.lines]
        return [turned(box, self.turn) for box in lines + self.page.line_numbers]

    def _is_paragraph(self, block: Block) -> bool:
        if PAGE_TURN_NOTE.fullmatch(block.text):
            return True
        if self.body.sets(block.style) and block.is_wordy and len(block.lines) > 2:
            return True
        in_body_type = self.body.sets(block.style)
        ends_paragraph = in_body_type and block.text.endswith(".") and (block.text[0].islower() or len(block.text) > 20)
        if not (block.is_wordy or ends_paragraph) or self._is_enclosed(block.box_in(self.turn)):
            return False
        is_long = len(block.lines) > 2 or len(block.text) > 120 or block.style.size > 1.2 * self.body.size
        return in_body_type or (is_long and not self._is_note_in_figure(block))

    def _is_note_in_figure(self, block: Block) -> bool:
        box = block.box_in(self.turn)
        small = block.style.size < self.body.size and len(block.lines) <= NOTE_LINES and self.page.index > 0
        return small and any(
            mark.kind == "mark" and mark.box.height > NOTE_REACH > distance(mark.box, box) for mark in self.marks
        )

    def _is_enclosed(self, box: Box) -> bool:
        around = self.frames + [mark.box for mark in self.marks if mark.box.area > box.area]
        return any(box.share_inside(other) > 0.8 for other in around)

    def _is_heading(self, block: Block, paragraphs: set[Block]) -> bool:
        if block.style.size < 0.85 * self.body.size or len(block.text) < 5:
            return False
        reach = 2.5 * block.style.size
        below = (other.box for other in paragraphs if other.turn == block.turn and other.box.y0 > block.box.y0)
        return any(x_overlap(box, block.box) > 0 and distance(box, block.box) < reach for box in below)
