"""Gives fluorescence tiles their µm a pixel: from their own bar, or from the bar of a tile that shares it."""

import re
from collections.abc import Callable, Sequence
from math import isclose

from slif.assemble.bar_lengths import INSET, BarLength, labelled_length, stated_lengths
from slif.assemble.micrographs import Shown
from slif.records.base import Box
from slif.records.figure import Figure
from slif.records.fluorescence import ScaleBar

SAME_SCALE = 0.08
SAME_SIZE = 0.07
DURATION = re.compile(r"\d+\s?(?:m?s|sec|min)")
SCALE_BAR = re.compile(r"scale[\s-]?bar", re.IGNORECASE)
KYMOGRAPH = re.compile(r"kymogra", re.IGNORECASE)
LONGEST_MILLIMETRES = 5
SHORTEST_UNEXPLAINED = 14
"""A shorter bar for which no length is given is more likely a speck."""


def give_scales(figure: Figure, micrographs: Sequence[Shown]) -> None:
    stated = stated_lengths(figure.caption)
    barless = []
    for shown in micrographs:
        bars = [bar for bar in shown.found.bars if not _is_lettering(bar, shown)]
        bar = max(bars, key=lambda bar: bool(_labelled(bar, figure)), default=None)
        if bar is None:
            barless.append(shown)
        elif not _is_kymograph(bar, shown) and (
            microns := _labelled(bar, figure) or _stated(shown, stated, micrographs)
        ):
            shown.tile.scale_bar = ScaleBar(box=bar, microns=microns)
            shown.tile.microns_per_pixel = float(f"{microns / max(bar.width, bar.height):.4g}")
        elif max(bar.width, bar.height) < SHORTEST_UNEXPLAINED:
            barless.append(shown)
    with_bars = [shown for shown in micrographs if shown not in barless]
    for shown in with_bars:
        _trust_longest_in_field(shown, with_bars)
    for shown in barless:
        # A length written on it belongs to a bar that was missed.
        if not any(labelled_length(text.text) for text in shown.texts("inside")):
            shown.tile.microns_per_pixel = _shared(shown, with_bars, bool(stated or SCALE_BAR.search(figure.caption)))


def _trust_longest_in_field(shown: Shown, with_bars: list[Shown]) -> None:
    """A merge and its channels have one scale, so a shorter bar among them is a speck."""
    bars = [
        (bar.box.width, other.tile)
        for other in with_bars
        if other.field == shown.field and (bar := other.tile.scale_bar)
    ]
    if shown.tile.scale_bar and bars:
        length, tile = max(bars, key=lambda pair: pair[0])
        if shown.tile.scale_bar.box.width < 0.8 * length:
            shown.tile.scale_bar, shown.tile.microns_per_pixel = None, tile.microns_per_pixel


def _is_lettering(bar: Box, shown: Shown) -> bool:
    """A stroke of a letter; but the box of a bar's own label may hold the bar."""
    if shown.panel.label_box and bar.share_inside(shown.panel.label_box.grown(2)) > 0.5:
        return True
    for text in shown.figure.texts:
        if bar.share_inside(text.box) > 0.6:
            at_edge = abs(bar.centre[1] - text.box.centre[1]) > 0.25 * text.box.height
            is_dash = not any(character.isalnum() for character in text.text)
            if not (
                is_dash
                or (at_edge and bar.width > 1.2 * text.box.height)
                or bar.width > 0.7 * text.box.width > bar.height * 3
            ):
                return True
    return False


def _is_kymograph(bar: Box, shown: Shown) -> bool:
    """One of its axes is time, so it has no single scale."""
    is_strip = shown.tile.box.width > 2 * shown.tile.box.height
    labels = _beside(bar, shown.figure)[: 2 if _labelled(bar, shown.figure) else 1]
    return any(DURATION.fullmatch(text) for text in labels) or (
        is_strip and not _labelled(bar, shown.figure) and bool(KYMOGRAPH.search(shown.figure.caption))
    )


def _beside(bar: Box, figure: Figure) -> list[str]:
    gaps = [(max(bar.gap(text.box)), text) for text in figure.texts]
    near = [(gap, text.text) for gap, text in gaps if gap <= 1.2 * min(text.box.width, text.box.height)]
    return [text for _, text in sorted(near)]


def _labelled(bar: Box, figure: Figure) -> float | None:
    return next(filter(None, map(labelled_length, _beside(bar, figure))), None)


def _stated(shown: Shown, stated: list[BarLength], micrographs: Sequence[Shown]) -> float | None:
    """The length for its letter, else one in its own scope, its shared scope, further on, or another micrograph's."""
    enlarged = _is_enlarged(shown) and any(length.inset for length in stated)
    stated = [length for length in stated if length.inset == enlarged]
    unlettered = [length for length in stated if not length.letters or enlarged or not shown.panel.label]
    for lengths in (
        [length for length in stated if (shown.panel.label or "").lower() in length.letters],
        [length for length in unlettered if any(length.span.overlaps(span) for span in shown.scope.own)],
        [length for length in unlettered if shown.states(length.span)],
        _next_after_scope(shown, unlettered),
        [length for length in unlettered if any(one.states(length.span) for one in micrographs)],
    ):
        if values := {_mended(length, shown) for length in lengths}:
            return values.pop() if len(values) == 1 else None
    return None


def _next_after_scope(shown: Shown, lengths: list[BarLength]) -> list[BarLength]:
    """A length is often stated once, after the last of the panels that it covers."""
    end = max((span.end for span in shown.scope.own), default=0)
    return [length for length in lengths if length.span.start >= end]


def _mended(length: BarLength, shown: Shown) -> float | None:
    """Text cut from a PDF often has "mm" for "µm". No cell is millimetres long, and no micrograph centimetres."""
    if not length.in_millimetres or length.microns <= 1000:
        return length.microns
    if length.microns > 1000 * LONGEST_MILLIMETRES:
        return length.microns / 1000
    if re.search("[µμ]", shown.figure.caption):
        return length.microns
    return length.microns / 1000 if any(channel.pattern != "unknown" for channel in shown.tile.channels) else None


def _is_enlarged(shown: Shown) -> bool:
    largest = max(other.tile.box.area for other in shown.kin)
    return _is_headed_zoom(shown) or shown.tile.box.area < 0.45 * largest


def _is_headed_zoom(shown: Shown) -> bool:
    return any(INSET.search(text.text) for text in shown.texts("inside", "column", "row"))


def _shared(shown: Shown, with_bars: list[Shown], across_panels: bool) -> float | None:
    """The closest kin with bars decide, and only if they agree."""
    box = shown.tile.box
    alike = [
        other
        for other in with_bars
        if _same_size(box, other.tile.box) and _is_headed_zoom(other) == _is_headed_zoom(shown)
    ]
    kinships: tuple[Callable[[Shown], bool], ...] = (
        lambda other: other.field == shown.field,
        lambda other: other.panel is shown.panel and other.in_row_of(shown),
        lambda other: other.panel is shown.panel and other.in_column_of(shown),
        lambda other: other.panel is shown.panel,
        lambda other: len(shown.panel.tiles) == 1 and other.in_row_of(shown),
        lambda other: across_panels or len(shown.panel.tiles) == len(other.panel.tiles) == 1,
    )
    for is_kin in kinships:
        if scales := [other.tile.microns_per_pixel or 0 for other in alike if is_kin(other)]:
            return scales[0] or None if isclose(min(scales), max(scales), rel_tol=SAME_SCALE) else None
    return None


def _same_size(first: Box, second: Box) -> bool:
    """Tiles of a series are cut to one height, and their widths vary more."""
    return isclose(first.height, second.height, rel_tol=SAME_SIZE, abs_tol=3) and isclose(
        first.width, second.width, rel_tol=3 * SAME_SIZE
    )
