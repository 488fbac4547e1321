"""The area of each table on a sheet, and its cells."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from slif.records.base import Box
from slif.records.ocr import Text
from slif.records.paper import Row
from slif.sources.pdf.captions import Caption
from slif.sources.pdf.geometry import POINT, distance, placed, turned, x_overlap, y_overlap
from slif.sources.pdf.lines import Line
from slif.sources.pdf.pages import Block
from slif.sources.pdf.sheet import Sheet
from slif.table_cells import rows_from_texts

# In font sizes.
CELL_GAP, NOTE_GAP = 0.75, 1.3
WIDEST_ROW_GAP = 22 * POINT
EDGE_REACH = 30 * POINT
SHORTEST_RULE = 15 * POINT
PICTURE_SIDE = 40 * POINT
TOUCHING = 3 * POINT
# The share of a tint or grid that text covers at least; less, if it is exactly as wide as the table.
TEXT_SHARE, SPARSE_TEXT_SHARE = 0.06, 0.01
DOWN, UP = 0, 2


@dataclass
class TableArea:
    box: Box
    cells: list[Line] = field(default_factory=list)
    """Empty when the table is a picture."""
    footer: list[Line] = field(default_factory=list)


def claim_table(sheet: Sheet, caption: Caption) -> TableArea | None:
    _release_header(sheet, caption)
    areas = (_Walk(sheet, caption, way).area() for way in (DOWN, UP))
    area = next((area for area in areas if area and _is_grid(area.cells)), None) or _picture(sheet, caption)
    if area:
        sheet.claimed.append(area.box)
    return area


def rows_of(lines: list[Line]) -> list[Row]:
    """Cells are placed by their baselines, since a superscript would lift one out of its row."""
    cells = [cell for line in lines for cell in line.split(CELL_GAP)]
    boxes = [cell.box._replace(y0=cell.baseline - cell.size, y1=cell.baseline) for cell in cells]
    origin = Box.around(boxes or [Box(0, 0, 0, 0)])
    return rows_from_texts([Text(box=placed(box, origin, 1), text=c.text) for c, box in zip(cells, boxes, strict=True)])


class _Walk:
    """Line by line away from a caption, in the frame in which that way is down."""

    def __init__(self, sheet: Sheet, caption: Caption, way: int) -> None:
        self.sheet, self.way = sheet, way
        self.start = turned(caption.box, way)
        self.lines = [line for block in sheet.blocks if block.turn == sheet.turn for line in block.lines]
        self.lane = self._first_rule() or self._column()

    def area(self) -> TableArea | None:
        steps: list[tuple[Box, Line | None]] = [(turned(line.box, self.way), line) for line in self.lines]
        steps += [(box, None) for box in self._rulings(self.lane.width)]
        end, reached = self._end(), self.start.y1
        lines, rules = [], []
        for box, line in sorted(steps, key=lambda step: step[0].y0):
            if box.y0 > min(end - POINT, reached + WIDEST_ROW_GAP):
                break
            if self.start.y1 < box.centre[1] < end and self.lane.x0 <= box.centre[0] <= self.lane.x1:
                reached = max(reached, box.y1)
                if line:
                    lines.append(line)
                elif box.width > 0.8 * self.lane.width:
                    rules.append(box.y1)
        return _with_footer(lines, rules if self.way == DOWN else []) if lines else None

    def _first_rule(self) -> Box | None:
        edges = [box for box in self._rulings(0) if box.y1 > self.start.y1 > box.y0 - EDGE_REACH]
        rule = max((box for box in edges if x_overlap(box, self.start) > 0), key=lambda box: box.width, default=None)
        if not rule:
            return None
        for box in sorted(edges, key=lambda box: distance(box, self.start)):  # It may be drawn cell by cell.
            rule = Box.around([rule, box]) if distance(box, rule) < TOUCHING else rule
        return rule if rule.width > 0.8 * self.start.width else None

    def _column(self) -> Box:
        """The space between the prose on either side."""
        head, page = self.start._replace(y1=self.start.y1 + EDGE_REACH), turned(self.sheet.box, self.way)
        beside = [box for box in self._walls(0) if y_overlap(box, head) > 0]
        left = max((box.x1 for box in beside if box.x1 <= head.x0), default=page.x0)
        right = min((box.x0 for box in beside if box.x0 >= head.x1), default=page.x1)
        return head._replace(x0=left, x1=right)

    def _end(self) -> int:
        walls = (box for box in self._walls(self.lane.width) if x_overlap(box, self.lane) > TOUCHING)
        frames = (box for box in self._turned(self.sheet.frames) if self.start.share_inside(box) > 0.9)
        return min(
            [turned(self.sheet.box, self.way).y1]
            + [wall.y0 for wall in walls if wall.y0 > self.start.y1 - POINT]
            + [frame.y1 for frame in frames if frame.height > 8 * self.start.height]
        )

    def _rulings(self, width: int) -> list[Box]:
        """Rules, grids and tints."""
        wide = (mark.box for mark in self.sheet.marks if mark.box.width > SHORTEST_RULE)
        return self._turned([box for box in wide if not self._is_picture(box, width)] + self.sheet.frames)

    def _walls(self, width: int) -> list[Box]:
        """A cell may hold sentences, but seldom in the body's type and across half the table."""
        sheet = self.sheet
        prose = [
            block.box_in(sheet.turn)
            for block in sheet.prose
            if block.turn != sheet.turn or (sheet.body.sets(block.style) and block.box.width > 0.42 * width)
        ]
        large = (mark.box for mark in sheet.marks if mark.box.width > PICTURE_SIDE)
        pictures = [box for box in large if self._is_picture(box, width)]
        return self._turned(prose + pictures + sheet.caption_boxes + sheet.claimed)

    def _is_picture(self, box: Box, table_width: int) -> bool:
        least = SPARSE_TEXT_SHARE if abs(box.width - table_width) < TOUCHING else TEXT_SHARE
        return box.height >= PICTURE_SIDE and sum(n.box.intersection(box).area for n in self.lines) < least * box.area

    def _turned(self, boxes: Iterable[Box]) -> list[Box]:
        return [turned(box, self.way) for box in boxes]


def _is_grid(lines: list[Line]) -> bool:
    return sum(sum(map(bool, row.cells)) > 1 for row in rows_of(lines)) > 1


def _with_footer(lines: list[Line], rules: list[int]) -> TableArea:
    """After the closing rule come notes, set close together; what follows them is not the table's."""
    reached = max(rules, default=0)
    cells = [line for line in lines if line.box.y0 <= reached - POINT]
    after = lines[len(cells) :]
    if not rules or len(cells) < 4 or (len(rules) < 3 and _is_grid(after)):  # The last rule closes only the header.
        cells, after = lines, []
    footer = []
    for line in after:
        if line.box.y0 - reached > NOTE_GAP * line.size:
            break
        footer.append(line)
        reached = line.box.y1
    return TableArea(Box.around(line.box for line in cells + footer).grown(4 * POINT), cells, footer)


def _release_header(sheet: Sheet, caption: Caption) -> None:
    """A header row in the caption's type, just below it, has been taken for the caption's last line."""
    block, first = caption.blocks[-1], caption.blocks[0].lines[0]
    wide = (mark.box for mark in sheet.marks if mark.box.width > 8 * first.size)
    edges = (box.y0 for box in wide if x_overlap(box, block.box) > 0 and box.y0 > first.baseline + 2 * POINT)
    edge = min(edges, default=sheet.box.y1)
    kept = [line for line in block.lines if line.baseline < edge]
    if 0 < len(kept) < len(block.lines):
        sheet.caption_boxes = [box for box in sheet.caption_boxes if box not in block.outline]
        sheet.blocks.append(Block(block.lines[len(kept) :], block.turn))
        caption.blocks[-1] = Block(kept, block.turn)
        sheet.caption_boxes += caption.blocks[-1].outline


def _picture(sheet: Sheet, caption: Caption) -> TableArea | None:
    own = caption.box
    below = (item.box for item in sheet.free_items() if item.box.y0 > own.y0 and x_overlap(item.box, own) > -own.width)
    area = own._replace(y0=own.y1)
    for box in sorted(below, key=lambda box: box.y0):
        if box.y0 - area.y1 > EDGE_REACH:
            break
        area = Box.around([area, box]) if area.height else box
    return TableArea(area) if area.height > PICTURE_SIDE and caption.stands_out else None
