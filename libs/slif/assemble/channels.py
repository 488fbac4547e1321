"""Sends a figure's fluorescence tiles to the location analyser, and joins its answer with the caption and labels."""

import re

from slif.assemble.channel_names import ChannelNamer, give_name
from slif.assemble.draft import Draft
from slif.assemble.markers import NUCLEAR_STAINS, Marker, read_marker, stain_in
from slif.assemble.micrographs import Shown, micrographs_of
from slif.assemble.scale import give_scales
from slif.assemble.specimens import cell_odds, cell_of
from slif.records.captions import Colour
from slif.records.fluorescence import LocationRequest, LocationResult, Micrograph, TileToLocate

PSEUDOCOLOUR = re.compile(r"(?i:(?:pseudo|false)[- ]?colou?r|heat[- ]?map|look-?up table)|\bLUT\b")


def prepare(draft: Draft) -> LocationRequest | None:
    figure, micrographs = draft.figure, micrographs_of(draft.figure)
    if draft.image is None or not micrographs:
        return None
    # Without their entities, so that a new lexicon does not make the result stale.
    texts = [text.model_copy(update={"entities": []}) for text in figure.texts]
    tiles = [_question(shown, draft.source.micrograph or Micrograph()) for shown in micrographs]
    return LocationRequest(image=draft.image, tiles=tiles, texts=texts)


def apply(draft: Draft, result: LocationResult) -> None:
    figure, micrographs = draft.figure, micrographs_of(draft.figure)
    for shown, found in zip(micrographs, result.tiles, strict=True):
        shown.found = found
        shown.tile.channels = [channel.model_copy() for channel in found.channels]
        shown.tile.colocalisations = found.colocalisations
        shown.tile.merge_of = [micrographs[single.tile].number for single in found.singles]
        for single in found.singles:
            micrographs[single.tile].field = shown.number
        if cell := cell_of(shown):
            for channel in shown.tile.channels:
                channel.cell, channel.cell_ids = cell.text, cell.ids
    give_scales(figure, micrographs)
    if stated := draft.source.micrograph:
        _take_as_stated(micrographs[0], stated)
    ChannelNamer(figure, micrographs, result.coloured_texts).name_all()


def _question(shown: Shown, stated: Micrograph) -> TileToLocate:
    pointers = [pointer for pointer in shown.figure.colour_pointers if shown.states(pointer.span)]
    named = [(one.colour, one.name) for one in stated.channels] or [(one.colour, one.name) for one in pointers]
    # A figure's key to its colours is often given once, with one panel.
    key = {one.colour: one.name for one in shown.figure.colour_pointers} | dict(named)
    return TileToLocate(
        box=shown.tile.box,
        colours=list(dict.fromkeys(channel.colour for channel in stated.channels)),
        panel=next(number for number, panel in enumerate(shown.figure.panels) if panel is shown.panel),
        named_colours=sorted({colour for colour, _ in named} - {"grey"}),
        nuclear_colour=_nuclear_colour(shown, named, key),
        chlorophyll_colour=next((colour for colour, name in key.items() if stain_in(name) == "chlorophyll"), None),
        cell_odds=cell_odds(shown),
        pseudocolour=bool(PSEUDOCOLOUR.search(shown.figure.text_of(shown.scope.spans))),
    )


def _nuclear_colour(shown: Shown, named: list[tuple[Colour, str]], key: dict[Colour, str]) -> Colour | None:
    """Blue by convention, unless the caption gives blue to another stain, or to a protein of this panel."""
    if stained := next((colour for colour, name in named if stain_in(name) in NUCLEAR_STAINS), None):
        return stained
    stain = stain_in(key.get("blue", ""))
    proteins = {entity.text for entity in shown.figure.entities if entity.type == "protein"}
    is_taken = stain not in NUCLEAR_STAINS if stain else dict(named).get("blue") in proteins
    return None if is_taken else "blue"


def _take_as_stated(shown: Shown, stated: Micrograph) -> None:
    names = {channel.colour: channel.name for channel in stated.channels}
    for channel in shown.tile.channels:
        if name := names.get(channel.colour):
            marker = read_marker(name) or Marker()
            if not marker.stain:
                same = [entity for entity in shown.figure.entities if entity.text in (name, marker.protein)]
                marker = Marker(name, tuple(same[0].ids), same[0].ambiguous) if same else Marker(name)
            give_name(channel, marker, "lab")
    if stated.microns_per_pixel:
        shown.tile.microns_per_pixel = stated.microns_per_pixel
