"""Plots in an array print an axis's ticks and title once, for a whole row or column."""

from collections.abc import Callable
from itertools import groupby

from slif.axes.canvas import Label
from slif.axes.diagram import Diagram, Lettering
from slif.records.base import Box

MISALIGNMENT = 0.1
"""How much the ends of two axes may differ, as a share of their length."""
MAX_GAP = 0.8
"""How far apart two plots of an array may be, as a share of their size."""
TITLE_REACH = 7.0

PlotSide = tuple[Box, Lettering]
"""A plot's area, and what is written at one of its axes."""


def _as_column(box: Box) -> Box:
    return box


def _as_row(box: Box) -> Box:
    """Turned so that what is on the left is below."""
    return Box(box.y0, -box.x1, box.y1, -box.x0)


def share_axes(diagrams: list[Diagram], loose: list[Label]) -> None:
    """`loose` are the labels that lie in no tile."""
    _share([(diagram.area, diagram.x) for diagram in diagrams], [it for it in loose if it.is_level], _as_column)
    _share([(diagram.area, diagram.y) for diagram in diagrams], [it for it in loose if it.is_upright], _as_row)


def _share(axes: list[PlotSide], loose: list[Label], turned: Callable[[Box], Box]) -> None:
    plots = sorted(((turned(area), lettering) for area, lettering in axes), key=lambda plot: -plot[0].y1)
    titles = [(turned(label.box), label.text) for label in loose if sum(map(str.isalpha, label.text)) > 2]
    titles += [(turned(it.title_box), it.title) for _, it in plots if it.title and it.title_box]
    for row in _rows(plots):
        _share_along(row, titles)
    for index, (area, lettering) in enumerate(plots):
        below = [(other, its) for other, its in plots[:index] if _stacked(area, other)]
        if below:
            _inherit(lettering, min(below, key=lambda plot: plot[0].y0)[1])


def _stacked(upper: Box, lower: Box) -> bool:
    better, worse = sorted((abs(upper.x0 - lower.x0), abs(upper.x1 - lower.x1)))
    aligned = better <= MISALIGNMENT / 2 * upper.width + 2 and worse <= 2 * MISALIGNMENT * upper.width + 2
    return aligned and -3 <= lower.y0 - upper.y1 <= MAX_GAP * max(upper.height, lower.height)


def _inherit(lettering: Lettering, source: Lettering) -> None:
    own, theirs = ([label.text for label in side.ticks] for side in (lettering, source))
    numeric = all(2 * sum(it.value is not None for it in side.ticks) > len(side.ticks) for side in (lettering, source))
    if lettering.title is None and source.title and (not own or own == theirs or numeric):
        lettering.title, lettering.shared = source.title, True
    if not own and theirs and lettering.title == source.title:
        lettering.ticks, lettering.shared = source.ticks, True


def _rows(plots: list[PlotSide]) -> list[list[PlotSide]]:
    """Runs of plots of one size that stand side by side."""
    rows: list[list[PlotSide]] = []
    for area, lettering in sorted(plots, key=lambda plot: plot[0].x0):
        row = next((row for row in rows if _continues(row, area)), None)
        if row is None:
            rows.append(row := [])
        row.append((area, lettering))
    return [row for row in rows if len(row) > 1]


def _continues(row: list[PlotSide], area: Box) -> bool:
    """A wider gap begins another array."""
    last = row[-1][0]
    is_wider = len(row) > 1 and area.x0 - last.x1 > 1.6 * (last.x0 - row[-2][0].x1) + 4
    return _stacked(_as_row(area), _as_row(last)) and not is_wider


def _share_along(row: list[PlotSide], titles: list[tuple[Box, str]]) -> None:
    """A title under the middle of several plots names each one's axis, as does the first of plots that are alike."""
    for box, title in sorted(titles, key=lambda title: title[0].y0):
        for run in _runs_open_to(title, row):
            if _is_named_by(run, box):
                for _, lettering in run:
                    lettering.title, lettering.shared = title, lettering.shared or lettering.title is None


def _runs_open_to(title: str, row: list[PlotSide]) -> list[list[PlotSide]]:
    return [list(run) for is_open, run in groupby(row, lambda plot: plot[1].title in (None, title)) if is_open]


def _is_named_by(run: list[PlotSide], title: Box) -> bool:
    whole = Box.around(area for area, _ in run)
    if len(run) < 2 or not 0 <= title.y0 - whole.y1 < TITLE_REACH * title.height or title.gap(whole)[0]:
        return False
    alike = len({tuple(tick.text for tick in lettering.ticks) for _, lettering in run}) == 1
    is_first = bool(run[0][1].title and not run[0][1].shared)
    return (alike and is_first) or abs(title.centre[0] - whole.centre[0]) < MISALIGNMENT * whole.width
