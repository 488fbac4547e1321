"""The part of a plot that lies between its axes."""

import numpy as np

from slif.axes.canvas import View
from slif.axes.ticks import TickRow, outermost_rule, place_of, places_on_a_scale
from slif.records.base import Box


def plot_area(*sides: tuple[View, TickRow | None]) -> Box:
    """Each axis gives the area's extent along itself."""
    inner = [_inner_side(view, row) for view, row in sides]
    graphics = inner[0].intersection(inner[1])
    graphics = graphics if graphics.area else sides[0][0].bounds
    horizontal, vertical = (_extent(view, row, view.seen(graphics)) for view, row in sides)
    return Box(horizontal.x0, vertical.y0, horizontal.x1, vertical.y1)


def _inner_side(view: View, row: TickRow | None) -> Box:
    """Where the graphics are. Axes that cross amid the data have graphics on both sides."""
    if row is None:
        return view.on_canvas(view.bounds)
    ink, edge = view.ink, row.rule.y1 if row.rule else row.box.y0
    crossing = ink[max(0, row.box.y1) :].sum() > 0.25 * ink.sum()
    return view.on_canvas(view.bounds if crossing else view.bounds._replace(y1=edge))


def _extent(view: View, row: TickRow | None, graphics: Box) -> Box:
    rule = row.rule if row else outermost_rule(view, graphics, cover=0.5)
    inked = (np.flatnonzero(view.ink[graphics.slices].any(axis=0)) + graphics.x0).tolist() or [graphics.x0, graphics.x1]
    ends = [rule.x0, rule.x1] if rule else [inked[0], inked[-1]]
    ends += [round(place_of(label)) for label in row.labels] if row else []
    # A scale may go on past the other axis, as it does beside negative bars.
    ends = [max(graphics.x0, min(ends)), min(graphics.x1, max(ends)), *map(round, places_on_a_scale(row))]
    return view.on_canvas(graphics._replace(x0=max(0, min(ends)), x1=min(view.bounds.x1, max(ends))))
