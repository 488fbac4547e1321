"""The area of each table on a sheet, and its cells."""

from dataclasses import dataclass, field

from slif.assemble.table_cells import rows_from_texts
from slif.records.base import Box
from slif.records.ocr import Text
from slif.records.paper import Row
from slif.sources.pdf.captions import Caption
from slif.sources.pdf.geometry import POINT, distance, placed, turned, x_overlap, y_overlap
from slif.sources.pdf.lines import Line
from slif.sources.pdf.pages import Block
from slif.sources.pdf.sheet import Sheet

CELL_GAP = 0.75  # font sizes
WIDEST_ROW_GAP = 22 * POINT
EDGE_REACH = 30 * POINT
PICTURE_HEIGHT = 40 * POINT
DOWN, UP = 0, 2


@dataclass
class TableArea:
    box: Box
    cells: list[Line] = field(default_factory=list)
    """None when the table is a picture."""
    footer: list[Line] = field(default_factory=list)

    def rows(self) -> list[Row]:
        pieces = (piece for line in self.cells for piece in line.split(CELL_GAP))
        return rows_from_texts([Text(box=placed(_core(piece), self.box, 1), text=piece.text) for piece in pieces])

    @property
    def is_grid(self) -> bool:
        return sum(sum(map(bool, row.cells)) > 1 for row in self.rows()) > 1


def claim_table(sheet: Sheet, caption: Caption) -> TableArea | None:
    _release_header(sheet, caption)
    areas = (_walk(sheet, caption, way) for way in (DOWN, UP))
    area = next((area for area in areas if area and area.is_grid), None) or _picture(sheet, caption)
    if area:
        sheet.claimed.append(area.box)
    return area


def _core(line: Line) -> Box:
    """Without superscripts, which would lift a cell out of its row."""
    return line.box._replace(y0=line.baseline - line.size, y1=line.baseline)


def _release_header(sheet: Sheet, caption: Caption) -> None:
    """A header row in the caption's type, just below it, has been taken for the caption's last line."""
    block, first = caption.blocks[-1], caption.blocks[0].lines[0]
    edges = [
        mark.box.y0 for mark in sheet.marks if mark.box.width > 8 * first.size and x_overlap(mark.box, block.box) > 0
    ]
    edge = min((y for y in edges if y > first.baseline + 2 * POINT), default=sheet.box.y1)
    kept = [line for line in block.lines if line.baseline < edge]
    if kept and len(kept) < len(block.lines):
        sheet.caption_boxes.remove(block.box)
        sheet.blocks.append(Block(block.lines[len(kept) :], block.turn))
        caption.blocks[-1] = Block(kept, block.turn)
        sheet.caption_boxes.append(caption.blocks[-1].box)


def _walk(sheet: Sheet, caption: Caption, way: int) -> TableArea | None:
    """Line by line away from the caption, in the frame in which that way is down."""
    own = turned(caption.box, way)
    lane = _lane(sheet, caption, way)
    rulings = [box for box in _rulings(sheet, way, lane.width) if x_overlap(box, lane) > 0 and box.y1 > own.y1]
    walls = [
        box for box in _walls(sheet, lane.width, way) if x_overlap(box, lane) > 2 * POINT and box.y0 > own.y1 - POINT
    ]
    frames = [
        frame for frame in sheet.frames if caption.box.share_inside(frame) > 0.9 and frame.height > 8 * own.height
    ]
    end = min([*(wall.y0 for wall in walls), *(turned(box, way).y1 for box in [sheet.box, *frames])])
    lines = [
        (turned(line.box, way), line) for block in sheet.blocks if block.turn == sheet.turn for line in block.lines
    ]
    steps: list[tuple[Box, Line | None]] = [*lines, *((box, None) for box in rulings)]
    reached, ruled, taken = own.y1, [], []
    for box, line in sorted(steps, key=lambda step: step[0].y0):
        if box.y0 > min(end - POINT, reached + WIDEST_ROW_GAP):
            break
        if own.y1 < box.centre[1] < end and lane.x0 <= box.centre[0] <= lane.x1:
            reached = max(reached, box.y1)
            taken += [line] if line else []
            ruled += [box.y1] if not line and box.width > 0.8 * lane.width else []
    return _with_footer(taken, ruled, way) if taken else None


def _with_footer(lines: list[Line], ruled: list[int], way: int) -> TableArea:
    """After the closing rule come notes, set close together; what follows them is not the table's."""
    after = [line for line in lines if way == DOWN and ruled and line.box.y0 > max(ruled) - POINT]
    if len(lines) - len(after) < 4 or (
        len(ruled) < 3 and TableArea(Box.around(line.box for line in lines), after).is_grid
    ):
        after = []
    cells, footer = [line for line in lines if line not in set(after)], []
    reached = max(ruled, default=0)
    for line in after:
        if line.box.y0 - reached > 1.3 * line.size:
            break
        footer.append(line)
        reached = line.box.y1
    box = Box.around(line.box for line in cells + footer)
    return TableArea(box.grown(4 * POINT), cells, footer)


def _lane(sheet: Sheet, caption: Caption, way: int) -> Box:
    """As wide as the table's first rule, or else as the space between the prose on either side."""
    own = turned(caption.box, way)
    edges = [box for box in _rulings(sheet, way) if box.y1 > own.y1 and box.y0 - own.y1 < EDGE_REACH]
    if starts := [box for box in edges if x_overlap(box, own) > 0]:
        lane = max(starts, key=lambda box: box.width)
        for box in sorted(edges, key=lambda box: distance(box, lane)):  # A rule may be drawn cell by cell.
            lane = Box.around([lane, box]) if distance(box, lane) < 3 * POINT else lane
        if lane.width > 0.8 * own.width:
            return lane
    start, page = own._replace(y1=own.y1 + EDGE_REACH), turned(sheet.box, way)
    beside = [box for box in _walls(sheet, 0, way) if y_overlap(box, start) > 0]
    left = max((box.x1 for box in beside if box.x1 <= own.x0), default=page.x0)
    return own._replace(x0=left, x1=min((box.x0 for box in beside if box.x0 >= own.x1), default=page.x1))


def _rulings(sheet: Sheet, way: int, width: int = 0) -> list[Box]:
    """Rules, grids and tints."""
    boxes = [
        mark.box for mark in sheet.marks if mark.box.width > 15 * POINT and not _is_picture(sheet, mark.box, width)
    ]
    return [turned(box, way) for box in boxes + sheet.frames]


def _is_picture(sheet: Sheet, box: Box, table_width: int) -> bool:
    """A tint or a grid is full of text, or else as wide as the table."""
    if box.height < PICTURE_HEIGHT:
        return False
    boxes = (line.box for block in sheet.blocks if block.turn == sheet.turn for line in block.lines)
    least = 0.01 if abs(box.width - table_width) < 3 * POINT else 0.06
    return sum(line.intersection(box).area for line in boxes) < least * box.area


def _walls(sheet: Sheet, width: int, way: int) -> list[Box]:
    """A cell may hold sentences, but seldom in the body's type and across the table."""
    prose = [block for block in sheet.prose if block.turn != sheet.turn or sheet.body.sets(block.style)]
    boxes = [block.box_in(sheet.turn) for block in prose if block.turn != sheet.turn or block.box.width > 0.42 * width]
    boxes += [
        mark.box for mark in sheet.marks if _is_picture(sheet, mark.box, width) and mark.box.width > PICTURE_HEIGHT
    ]
    return [turned(box, way) for box in boxes + sheet.caption_boxes + sheet.claimed]


def _picture(sheet: Sheet, caption: Caption) -> TableArea | None:
    own = caption.box
    marks = [item.box for item in sheet.free_items() if item.box.y0 > own.y0 and x_overlap(item.box, own) > -own.width]
    area = own._replace(y0=own.y1)
    for box in sorted(marks, key=lambda box: box.y0):
        if box.y0 - area.y1 > EDGE_REACH:
            break
        area = box if not area.height else Box.around([area, box])
    return TableArea(area) if area.height > PICTURE_HEIGHT and caption.stands_out else None
