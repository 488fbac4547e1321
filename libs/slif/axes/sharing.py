"""Plots in an array print an axis's ticks and title once, for a whole row or column."""

from collections.abc import Callable

from slif.axes.canvas import Label
from slif.axes.diagram import Diagram, Lettering
from slif.records.base import Box

MISALIGNMENT = 0.1
"""How much the ends of two axes may differ, as a share of their length."""
MAX_GAP = 0.8
"""How far apart two plots of an array may be, as a share of their size."""
TITLE_REACH = 7.0


def _as_column(box: Box) -> Box:
    return box


def _as_row(box: Box) -> Box:
    """Turned so that what is on the left is below."""
    return Box(box.y0, -box.x1, box.y1, -box.x0)


def share_axes(diagrams: list[Diagram], loose: list[Label]) -> None:
    """`loose` are the labels that lie in no tile."""
    _share([(diagram.area, diagram.x) for diagram in diagrams], [it for it in loose if it.is_level], _as_column)
    _share([(diagram.area, diagram.y) for diagram in diagrams], [it for it in loose if it.is_upright], _as_row)


def _share(axes: list[tuple[Box, Lettering]], loose: list[Label], turned: Callable[[Box], Box]) -> None:
    plots = sorted(((turned(area), lettering) for area, lettering in axes), key=lambda plot: -plot[0].y1)
    titles = [(turned(label.box), label.text) for label in loose if sum(map(str.isalpha, label.text)) > 2]
    titles += [(turned(it.title_box), it.title) for _, it in plots if it.title and it.title_box]
    for row in _rows(plots):
        _share_centred_title(row, titles)
    for index, (area, lettering) in enumerate(plots):
        below = [(other, its) for other, its in plots[:index] if _stacked(area, other)]
        if below:
            _inherit(lettering, min(below, key=lambda plot: plot[0].y0)[1])


def _stacked(upper: Box, lower: Box) -> bool:
    aligned = max(abs(upper.x0 - lower.x0), abs(upper.x1 - lower.x1)) <= MISALIGNMENT * upper.width + 2
    return aligned and -3 <= lower.y0 - upper.y1 <= MAX_GAP * max(upper.height, lower.height)


def _inherit(lettering: Lettering, source: Lettering) -> None:
    own, theirs = ([label.text for label in side.ticks] for side in (lettering, source))
    numeric = all(2 * sum(it.value is not None for it in side.ticks) > len(side.ticks) for side in (lettering, source))
    if lettering.title is None and source.title and (not own or own == theirs or numeric):
        lettering.title, lettering.shared = source.title, True
    if not own and theirs and lettering.title == source.title:
        lettering.ticks, lettering.shared = source.ticks, True


def _rows(plots: list[tuple[Box, Lettering]]) -> list[list[tuple[Box, Lettering]]]:
    """Runs of plots of one size that stand side by side."""
    rows: list[list[tuple[Box, Lettering]]] = []
    for area, lettering in sorted(plots, key=lambda plot: plot[0].x0):
        row = next((row for row in rows if _stacked(_as_row(area), _as_row(row[-1][0]))), None)
        if row is None:
            rows.append(row := [])
        row.append((area, lettering))
    return [row for row in rows if len(row) > 1]


def _share_centred_title(row: list[tuple[Box, Lettering]], titles: list[tuple[Box, str]]) -> None:
    """One title under the middle of a row names the axis of every plot in it."""
    whole = Box.around(area for area, _ in row)
    under = [
        (box.y0, text)
        for box, text in titles
        if 0 <= box.y0 - whole.y1 < TITLE_REACH * box.height
        and abs(box.centre[0] - whole.centre[0]) < MISALIGNMENT * whole.width
    ]
    if under and {lettering.title for _, lettering in row} <= {None, min(under)[1]}:
        for _, lettering in row:
            if lettering.title is None:
                lettering.title, lettering.shared = min(under)[1], True
