"""A figure's analysis as text for a person."""

import textwrap
from collections.abc import Iterator

from slif.records.axes import Axis
from slif.records.figure import Figure, Tile
from slif.records.fluorescence import Channel
from slif_services.cli.terminal import printable

SCOPE_WIDTH = 100


def summarise(figure: Figure) -> str:
    return "\n".join(map(printable, _lines(figure))) + "\n"


def _lines(figure: Figure) -> Iterator[str]:
    size = f"{figure.width} x {figure.height}" if figure.width else "no image"
    yield f"{figure.source}: {figure.label or figure.id} ({size})"
    facts = {"tags": list[str](figure.tags), "problems": figure.problems}
    for kind in ("protein", "cell"):
        facts[f"{kind}s"] = list(dict.fromkeys(entity.text for entity in figure.entities if entity.type == kind))
    yield from (f"  {name}: {', '.join(values)}" for name, values in facts.items() if values)
    for panel in figure.panels:
        scope = figure.scope_of(panel)
        text = textwrap.shorten(figure.text_of(scope.own or scope.spans), SCOPE_WIDTH, placeholder=" ...")
        yield f"  panel {panel.label or '-'}  {text}".rstrip()
        yield from (f"    {_tile(tile)}" for tile in panel.tiles)


def _tile(tile: Tile) -> str:
    details = [_channel(channel) for channel in tile.channels]
    if tile.microns_per_pixel:
        details.append(f"{tile.microns_per_pixel:.3g} µm a pixel")
    details += [f"{name}: {_axis(axis)}" for name, axis in tile.axes or () if axis]
    return "  ".join(
        [f"{tile.type or 'unknown'} {tile.confidence:.0%}", str(list(tile.box)), "; ".join(details)]
    ).rstrip()


def _channel(channel: Channel) -> str:
    words = (
        channel.colour,
        channel.protein or channel.stain,
        channel.pattern,
        channel.structure and f"({channel.structure})",
    )
    return " ".join(filter(None, words))


def _axis(axis: Axis) -> str:
    return axis.title or axis.content or "untitled"
