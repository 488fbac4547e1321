"""Finds an axis's title among the labels that are not ticks."""

import re

from slif.axes.canvas import Label, View
from slif.axes.units import unit_of
from slif.records.base import Box

OFF_CENTRE = 0.22
"""How far from the middle of its axis a title usually is, at most, as a share of the axis."""
SHORT = 14
LINE_GAP, WORD_GAP = 0.9, 2.0
REACH = 6.0
"""A title begins within so many letter heights of the ticks."""
_NOTE = re.compile(r"[nNpP] ?[=<]")


def title_of(view: View, area: Box, ticks: list[Label], free: list[Label]) -> list[Label]:
    """Its lines in the order of reading. `area` is the plot as the view sees it."""
    band = Box.around(label.box for label in ticks) if ticks else area._replace(y0=area.y1)
    worded = [label for label in free if _can_be_a_title(label)]
    beyond = [label for label in worded if label.box.centre[1] > band.y0 and _clears(label, ticks, band)]
    heading = [] if view.is_vertical or not ticks else _row_heading(area, band, worded)
    if heading and unit_of(heading[0].text):
        return heading
    along = _centred([label for label in beyond if view.runs_along(label)], area, band, view.is_vertical)
    if along:
        return _in_reading_order(view, along)
    if not ticks:
        return []
    if view.is_vertical:
        return _level_title(view, area, band, beyond) or _heading(area, band, worded)
    return heading


def _can_be_a_title(label: Label) -> bool:
    text = label.text.strip("() ")
    is_panel_letter = len(text) == 1 and text.lower() in "abcdefghijkl"
    return (
        label.value is None
        and not is_panel_letter
        and not _NOTE.match(text)
        and any(c.isalpha() or c in "%#" for c in text)
    )


def _clears(label: Label, ticks: list[Label], band: Box) -> bool:
    """Whether it lies farther out than the ticks that it is level with, and not too far."""
    level = [tick.box.centre[1] for tick in ticks if tick.box.gap(label.box)[0] == 0]
    return label.box.y0 > max(level, default=band.y0 - 1) and label.box.y0 - band.y1 < REACH * label.size


def _lines(labels: list[Label]) -> list[list[list[Label]]]:
    """Rows from the plot outwards; in each row its phrases, whose words may have been read apart."""
    rows: list[list[Label]] = []
    for label in sorted(labels, key=lambda label: label.box.centre[1]):
        if not rows or label.box.centre[1] > rows[-1][0].box.y1:
            rows.append([])
        rows[-1].append(label)
    return [_phrases(row) for row in rows]


def _phrases(row: list[Label]) -> list[list[Label]]:
    phrases: list[list[Label]] = []
    for label in sorted(row, key=lambda label: label.middle):
        if not phrases or label.box.x0 - phrases[-1][-1].box.x1 > WORD_GAP * label.size:
            phrases.append([])
        phrases[-1].append(label)
    return phrases


def _around(labels: list[Label]) -> Box:
    return Box.around(label.box for label in labels)


def _centred(labels: list[Label], area: Box, band: Box, lenient: bool) -> list[list[Label]]:
    """A row of several phrases names groups of ticks, so a title is alone in its row."""
    beside = [label for label in labels if label.box.gap(area)[0] == 0]
    lines = [row[0] for row in _lines(beside) if len(row) == 1]
    centred = [line for line in lines if abs(_around(line).centre[0] - area.centre[0]) <= OFF_CENTRE * area.width]
    title = centred[:1] or [line for line in lines if lenient or _around(line).y0 - band.y1 < 2 * line[0].size][:1]
    for line in lines:
        last, box = _around(title[-1] if title else line), _around(line)
        follows = last.y1 < box.y1 and box.y0 - last.y1 <= LINE_GAP * max(last.height, box.height)
        if follows and abs(box.centre[0] - last.centre[0]) <= OFF_CENTRE * max(box.width, last.width):
            title.append(line)
    return title


def _in_reading_order(view: View, lines: list[list[Label]]) -> list[Label]:
    downwards = view.is_vertical and lines[0][0].angle < 0
    # On the left, letters that read upwards stand with their feet to the plot.
    outermost_first = (view.side in ("left", "top")) != downwards
    return [label for line in lines[:: -1 if outermost_first else 1] for label in line[:: -1 if downwards else 1]]


def _level_title(view: View, area: Box, band: Box, beyond: list[Label]) -> list[Label]:
    """A vertical axis's title that is written horizontally, beside its middle."""
    outside = [label for label in beyond if label.is_level and label.box.y0 >= band.y1 - 2]
    block = [label for label in outside if abs(label.middle - area.centre[0]) < OFF_CENTRE * area.width + label.size]
    is_block = (
        block and _around(block).width < 2 * sum(label.size for label in block) and len(outside) <= len(block) + 1
    )
    return sorted(block, key=lambda label: -label.middle) if is_block else []


def _heading(area: Box, band: Box, labels: list[Label]) -> list[Label]:
    """A vertical axis's title that stands on top of it, as a bare unit often does."""
    above = [
        label
        for label in labels
        if label.is_level
        and (len(label.text) < SHORT or unit_of(label.text))
        and label.box.y1 > area.y1 - label.size
        and -0.5 * label.size < label.box.x0 - area.x1 < 3 * label.size
        and area.y1 - 0.15 * area.height < label.box.centre[1] < band.y1 + 2 * label.size
    ]
    return sorted(above, key=lambda label: label.box.x0)[:1]


def _row_heading(area: Box, band: Box, labels: list[Label]) -> list[Label]:
    """A horizontal axis's title that stands before or after its ticks."""
    level = [label for label in labels if label.is_level and band.y0 <= label.box.centre[1] <= band.y1]
    return [
        label for label in level if label.box.gap(band)[0] < 4 * label.size and not area.x0 < label.middle < area.x1
    ][:1]
