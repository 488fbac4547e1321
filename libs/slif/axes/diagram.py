"""Reads one plot: its area, the ticks and title of each axis, and its legend."""

from dataclasses import dataclass, field

from slif.axes import legend
from slif.axes.area import plot_area
from slif.axes.canvas import Canvas, Label, Side, View
from slif.axes.tick_labels import separated, tick_labels
from slif.axes.ticks import TickRow, best_row, places_on_a_scale
from slif.axes.titles import title_of
from slif.decoding import Pixels
from slif.records.base import Box

MIN_SCORE = 1.2
"""What a row of labels needs to pass for ticks."""
UNUSUAL_SIDE = 1.5
"""By how much ticks on the top or the right must beat those on the bottom or the left."""


@dataclass
class Lettering:
    """What is written at one axis."""

    ticks: list[Label] = field(default_factory=list)
    """As the axis's view sees them, so that `place_of` grows with the axis."""
    title: str | None = None
    title_box: Box | None = None
    shared: bool = False


@dataclass
class Diagram:
    area: Box
    x: Lettering
    y: Lettering
    y2: Lettering | None
    legend: list[str]


def read_diagram(pixels: Pixels, tile: Box, labels: list[Label]) -> Diagram:
    """`labels` are those in the tile, and those near it that are in no other tile."""
    return _Reader(Canvas(pixels, tile, [part for label in labels for part in separated(label)])).read()


class _Reader:
    def __init__(self, canvas: Canvas) -> None:
        canvas.labels = [label._replace(source=index) for index, label in enumerate(canvas.labels)]
        self._canvas = canvas
        self._keyed = {label.source for label in canvas.labels if legend.has_key(canvas, label)}
        self._used: set[int] = set()

    def read(self) -> Diagram:
        left, right = self._side("left"), self._side("right")
        vertical, horizontal = _likelier(left, right), _likelier(self._side("bottom"), self._side("top"))
        area = plot_area(horizontal, vertical)
        sides = [vertical, horizontal, *([right] if vertical is left and _is_second_axis(*right, area) else [])]
        ticks = [self._ticks(view, row, area) for view, row in sides]
        y, x, *second = (self._titled(view, found, area) for (view, _), found in zip(sides, ticks, strict=True))
        keyed = [label for label in self._canvas.labels if label.source in self._keyed - self._used]
        return Diagram(self._canvas.in_figure(area), x, y, next(iter(second), None), legend.entries(keyed))

    def _side(self, side: Side) -> tuple[View, TickRow | None]:
        view = View(self._canvas, side)
        near = [label for label in view.labels if max(label.box.gap(view.bounds)) <= 0.5 * label.size]
        if side in ("top", "right"):
            near = [label for label in near if label.value is not None]
        # On the right, tick marks look like keys.
        row = best_row(view, near, set() if side == "right" else self._keyed)
        return view, row if row and row.score >= MIN_SCORE else None

    def _free(self, view: View) -> list[Label]:
        return [label for label in view.labels if label.source not in self._used]

    def _ticks(self, view: View, row: TickRow | None, area: Box) -> list[Label]:
        ticks = tick_labels(view, row, view.seen(area), self._free(view)) if row else []
        self._used |= {line.source for lines in ticks for line in lines}
        return [
            lines[0].saying(" ".join(line.text for line in lines))._replace(box=Box.around(line.box for line in lines))
            for lines in ticks
        ]

    def _titled(self, view: View, ticks: list[Label], area: Box) -> Lettering:
        free = [label for label in self._free(view) if label.source not in self._keyed]
        lines = title_of(view, view.seen(area), ticks, free)
        if not lines:
            return Lettering(ticks)
        self._used |= {line.source for line in lines}
        box = self._canvas.in_figure(view.on_canvas(Box.around(line.box for line in lines)))
        return Lettering(ticks, " ".join(line.text for line in lines), box)


def _likelier(usual: tuple[View, TickRow | None], opposite: tuple[View, TickRow | None]) -> tuple[View, TickRow | None]:
    to_beat = usual[1].score + UNUSUAL_SIDE if usual[1] else 0
    return opposite if _is_a_scale(opposite[1]) and opposite[1] and opposite[1].score > to_beat else usual


def _is_a_scale(row: TickRow | None) -> bool:
    """Values printed over bars are numbers in a row too, but do not count evenly along a line."""
    return row is not None and row.rule is not None and len(places_on_a_scale(row)) >= 0.7 * len(row.labels)


def _is_second_axis(view: View, row: TickRow | None, area: Box) -> bool:
    """A colour bar has a scale too, but stands apart from the plot."""
    if row is None or row.rule is None or not _is_a_scale(row):
        return False
    return abs(row.rule.y0 - view.seen(area).y1) < row.labels[0].size and row.rule.width > 0.6 * area.height
