"""The area of each figure on a sheet.

A figure starts from the mark nearest to its caption and takes in what lies close by, nearest first, for as long as
its rectangle stays clear of prose, of other captions and of the other figures.
"""

from dataclasses import dataclass

from slif.records.base import Box
from slif.sources.pdf.captions import Caption
from slif.sources.pdf.geometry import POINT, distance, turned, x_overlap
from slif.sources.pdf.marks import Item
from slif.sources.pdf.sheet import Sheet

# Where a figure lies, as the turns that bring it above its caption.
ABOVE, LEFT, BELOW, RIGHT = 0, 1, 2, 3
REACHES = tuple(points * POINT for points in (3, 8, 14, 22, 36, 56, 90))
REACH_OF = {"mark": REACHES[-1], "label": 36 * POINT, "rule": 8 * POINT}
SIDE_REACH = 70 * POINT
GUTTER = 11 * POINT
TOLERANCE = 3 * POINT
MIN_SIDE = 20 * POINT
MIN_AREA = 2_000 * POINT**2
MIN_UNCAPTIONED_AREA = 20_000 * POINT**2


@dataclass(eq=False)
class Region:
    box: Box
    bounds: Box
    """What it may grow to."""
    caption: Caption | None = None
    side: int = ABOVE


def claim_figures(sheet: Sheet, captions: list[Caption]) -> dict[Caption, Box]:
    """Captions stand below their figures, unless more of them find a figure when they stand above."""
    items = sheet.free_items()
    found = _regions(sheet, captions, items, (ABOVE, RIGHT, LEFT, BELOW))
    if 0 < len(found) < len(captions):
        found = max(found, _regions(sheet, captions, items, (BELOW, RIGHT, LEFT, ABOVE)), key=len)
    sheet.claimed += [region.box for region in found]
    return {region.caption: region.box for region in found if region.caption}


def uncaptioned_figure(sheet: Sheet) -> Box | None:
    """The largest figure that no caption on the sheet has claimed."""
    items = sheet.free_items()
    if not (marks := [item for item in items if item.kind == "mark"]):
        return None
    region = Region(max(marks, key=lambda item: item.box.area).box, sheet.box)
    _grow([region], items, sheet, [])
    if not sheet.prose and not sheet.claimed and not sheet.caption_boxes:
        region.box = Box.around([region.box, *(mark.box for mark in marks if mark.box.area > MIN_AREA)])
        _grow([region], items, sheet, [])
    return region.box if region.box.area >= MIN_UNCAPTIONED_AREA and _is_figure(region.box) else None


def _regions(sheet: Sheet, captions: list[Caption], items: list[Item], sides: tuple[int, ...]) -> list[Region]:
    """Side after side, so that a caption whose figure is elsewhere cannot take a part of its neighbour's."""
    found: list[Region] = []
    for side in sides:
        taken = [region.box for region in found]
        free = [item for item in items if not any(item.box.share_inside(box) > 0.5 for box in taken)]
        regions: list[Region] = []
        for caption in captions:
            if all(region.caption is not caption for region in found):
                regions += _seed(sheet, caption, side, free, taken + [region.box for region in regions])
        _grow(regions, free, sheet, taken)
        found += [region for region in regions if _is_figure(region.box)]
    return found


def _is_figure(box: Box) -> bool:
    return min(box.width, box.height) >= MIN_SIDE and box.area >= MIN_AREA


def _seed(sheet: Sheet, caption: Caption, side: int, items: list[Item], seeds: list[Box]) -> list[Region]:
    """Worked out in the frame in which that side is above the caption."""
    own = turned(caption.head, side)
    bounds = _bounds(sheet, caption, side)
    walls = [turned(box, side) for box in sheet.obstacles() + _other_captions(sheet, caption) + seeds]
    facing = (wall.y1 for wall in walls if wall.y1 <= own.y0 + TOLERANCE and x_overlap(wall, own) > TOLERANCE)
    ceiling = max(facing, default=turned(sheet.box, side).y0)
    reach = SIDE_REACH if side != ABOVE and not caption.is_bare else sheet.box.height
    short = caption.is_bare or (side in (ABOVE, BELOW) and len(caption.lines) == 1)
    lane = _widened(own, walls, ceiling, turned(bounds, side)) if short else own
    candidates = []
    for item in items:
        box = turned(item.box, side)
        clear = box.y1 > ceiling and box.centre[1] < own.y0 and own.y0 - box.y1 < reach and box.y1 < own.y1 + TOLERANCE
        if clear and x_overlap(box, lane) > 0 and item.box.share_inside(bounds) > 0.5 and item.box not in seeds:
            candidates.append(item)
    marks = [item for item in candidates if item.kind == "mark" and item.box.area > 30 * POINT**2]
    if not marks and side == ABOVE and caption.stands_out:  # A sequence alignment is all text.
        marks = [item for item in candidates if item.kind == "label" and distance(item.box, own) < REACH_OF["label"]]
    if not marks:
        return []
    nearest = min(
        marks, key=lambda item: (x_overlap(turned(item.box, side), own) < 0, distance(item.box, caption.head))
    )
    return [Region(nearest.box, bounds, caption, side)]


def _widened(own: Box, walls: list[Box], ceiling: int, bounds: Box) -> Box:
    """A short caption need not lie under its figure, only in the same column."""
    level = [wall for wall in walls if wall.y1 > max(ceiling, own.y0 - SIDE_REACH) and wall.y0 < own.y1]
    left = max((wall.x1 for wall in level if wall.x1 <= own.x0), default=bounds.x0)
    right = min((wall.x0 for wall in level if wall.x0 >= own.x1), default=bounds.x1)
    return own if own.width > 0.3 * bounds.width else own._replace(x0=left, x1=right)


def _bounds(sheet: Sheet, caption: Caption, side: int) -> Box:
    frames = [frame for frame in sheet.frames if caption.blocks[0].box.share_inside(frame) > 0.9]
    bounds = min(
        (frame for frame in frames if frame.area > 2 * caption.box.area), key=lambda f: f.area, default=sheet.box
    )
    if caption.is_bare and not sheet.prose and len(sheet.captions) == 1:
        return bounds
    if side == ABOVE:
        return bounds._replace(y1=caption.box.y1 + TOLERANCE)
    return bounds._replace(y0=caption.box.y0 - TOLERANCE) if side == BELOW else bounds


def _other_captions(sheet: Sheet, caption: Caption | None) -> list[Box]:
    own = [box for block in caption.blocks for box in block.outline] if caption else []
    return [box for box in sheet.caption_boxes if box not in own]


def _grow(regions: list[Region], items: list[Item], sheet: Sheet, taken: list[Box]) -> None:
    walls = {region: taken + sheet.obstacles() + _other_captions(sheet, region.caption) for region in regions}
    owners = {item: _owner(item, regions) for item in items}
    free = list(items)
    step = 0
    while step < len(REACHES) and free and regions:
        before = len(free)
        for region in regions:
            others = walls[region] + [other.box for other in regions if other is not region]
            free = [
                item
                for item in sorted(free, key=lambda item: distance(item.box, region.box))
                if owners[item] not in (None, region) or not _take(region, item, REACHES[step], others)
            ]
        step = 0 if len(free) < before else step + 1


def _owner(item: Item, regions: list[Region]) -> Region | None:
    """Of two figures side by side, each has what lies over its own caption."""
    under = [
        (region.caption.box.y0, number)
        for number, region in enumerate(regions)
        if region.caption and region.side == ABOVE and region.caption.box.y0 > item.box.centre[1]
        if x_overlap(region.caption.box, item.box) > 0.5 * item.box.width
    ]
    return regions[min(under)[1]] if under else None


def _in_next_column(item: Item, region: Region) -> bool:
    """A caption of several lines shows how wide its figure's column is."""
    if not region.caption or region.side != ABOVE or len(region.caption.blocks[0].lines) < 2:
        return False
    return x_overlap(item.box, Box.around([region.box, region.caption.box])) < -GUTTER


def _take(region: Region, item: Item, reach: int, walls: list[Box]) -> bool:
    if distance(item.box, region.box) > min(reach, REACH_OF[item.kind]) or item.box.share_inside(region.bounds) < 0.7:
        return False
    if item.kind != "mark" and distance(item.box, region.box) > GUTTER and _in_next_column(item, region):
        return False
    grown = Box.around([region.box, item.box])
    if item.kind == "rule" and item.box.width - 2 * GUTTER > region.box.width > 2 * MIN_SIDE:
        return False  # It parts the figure from the text.
    if any(distance(grown, wall) < -TOLERANCE <= distance(region.box, wall) for wall in walls):
        return False
    region.box = grown
    return True
