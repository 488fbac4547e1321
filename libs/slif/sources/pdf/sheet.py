"""What is on a page besides its captions: prose, which bounds figures, and the marks and labels that make them up.

Marks come from a coarse rendering, not from the page's objects. So clipped, tiled and white objects count as they look.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import cv2
import numpy as np
from numpy.typing import NDArray

from slif.records.base import Box
from slif.sources.pdf.captions import Caption
from slif.sources.pdf.file import PdfFile
from slif.sources.pdf.geometry import POINT, distance, placed, turned, x_overlap
from slif.sources.pdf.pages import Block, Body, Page

INK_BELOW = 244
RULE_THICKNESS = 4 * POINT
RULE_LENGTH = 40 * POINT
FRAME_THICKNESS = 7  # pixels
MAX_MARKS = 3_000


@dataclass(frozen=True, eq=False)
class Item:
    box: Box
    kind: Literal["mark", "rule", "label"]


class Sheet:
    """A page, turned so that its captions of one direction are upright."""

    def __init__(self, file: PdfFile, page: Page, turn: int, captions: list[Caption], body: Body) -> None:
        """`captions` are all that have a block on this page."""
        self.page, self.turn, self.body = page, turn, body
        self.box = turned(page.box, turn)
        self.captions = [caption for caption in captions if caption.page is page and caption.turn == turn]
        in_captions = {block for caption in captions for block in caption.blocks + caption.overflow}
        self.caption_boxes = [block.box_in(turn) for block in page.blocks if block in in_captions]
        self.blocks = [block for block in page.blocks if block not in in_captions]
        self.frames: list[Box] = []
        """Outlines that hold a caption."""
        self.claimed: list[Box] = []
        self.marks = self._marks(file.render(page, self.box, turn, 1 / POINT))

    @cached_property
    def prose(self) -> set[Block]:
        paragraphs = {block for block in self.blocks if self._is_paragraph(block)}
        return paragraphs | {block for block in self.blocks if self._is_heading(block, paragraphs)}

    def obstacles(self) -> list[Box]:
        return [block.box_in(self.turn) for block in [*self.prose, *self.page.furniture]] + self.claimed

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

    def _marks(self, pixels: NDArray[np.uint8]) -> list[Item]:
        ink = (np.minimum(np.minimum(pixels[..., 0], pixels[..., 1]), pixels[..., 2]) < INK_BELOW).astype(np.uint8)
        for block in self.page.blocks + self.page.furniture:
            for line in block.lines:
                box = turned(line.box.grown(POINT // 2), self.turn - block.turn)
                ink[placed(box, self.box, 1 / POINT).slices] = 0
        _, labels, stats, _ = cv2.connectedComponentsWithStats(ink, connectivity=8)
        marks = []
        for number in 1 + np.argsort(-stats[1:, cv2.CC_STAT_AREA], kind="stable")[:MAX_MARKS]:
            x, y, width, height, area = map(int, stats[number])
            left, top = self.box.x0 + x * POINT, self.box.y0 + y * POINT
            box = Box(left, top, left + width * POINT, top + height * POINT)
            if any(caption.share_inside(box) > 0.9 for caption in self.caption_boxes):
                marks += self._around_caption(box, labels[y : y + height, x : x + width] == number)
            elif area > 3:
                is_rule = min(box.width, box.height) <= RULE_THICKNESS and max(box.width, box.height) >= RULE_LENGTH
                marks.append(Item(box, "rule" if is_rule else "mark"))
        return marks

    def _around_caption(self, box: Box, shape: NDArray[np.bool_]) -> list[Item]:
        """An outline or a tint that holds a caption. What joins it, away from the captions, is a mark."""
        self.frames.append(box)
        shape[:FRAME_THICKNESS] = shape[-FRAME_THICKNESS:] = False
        shape[:, :FRAME_THICKNESS] = shape[:, -FRAME_THICKNESS:] = False
        for caption in self.caption_boxes:
            if caption.share_inside(box) > 0.9:
                shape[placed(caption.grown(6 * POINT), box, 1 / POINT).slices[0]] = False
        marks = []
        for x, y, width, height, _ in cv2.connectedComponentsWithStats(shape.astype(np.uint8))[2][1:MAX_MARKS].tolist():
            left, top = box.x0 + x * POINT, box.y0 + y * POINT
            if min(width, height) > FRAME_THICKNESS:
                marks.append(Item(Box(left, top, left + width * POINT, top + height * POINT), "mark"))
        return marks

    def _is_paragraph(self, block: Block) -> bool:
        box = block.box_in(self.turn)
        if self.body.sets(block.style) and block.is_wordy and len(block.lines) > 2:
            return True
        if any(box.share_inside(frame) > 0.9 for frame in self.frames) or self.is_on_mark(box):
            return False
        if self.body.sets(block.style):
            return block.is_wordy or (block.text.endswith(".") and block.text[0].islower())
        return block.is_wordy and (len(block.lines) > 2 or len(block.text) > 120 or block.style.size > 1.2 * self.body.size)

    def is_on_mark(self, box: Box) -> bool:
        return any(mark.box.area > box.area and box.share_inside(mark.box) > 0.8 for mark in self.marks)

    def _is_heading(self, block: Block, paragraphs: set[Block]) -> bool:
        if block.style.size < 0.85 * self.body.size or len(block.text) < 5:
            return False
        reach = 2.5 * block.style.size
        below = (other.box for other in paragraphs if other.turn == block.turn and other.box.y0 > block.box.y0)
        return any(x_overlap(box, block.box) > 0 and distance(box, block.box) < reach for box in below)
