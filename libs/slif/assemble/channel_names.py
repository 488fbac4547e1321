"""Says which protein or stain each channel shows, from the closest evidence that names exactly one."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from slif.assemble.channel_labels import ROLES, ChannelLabels, in_colour
from slif.assemble.markers import (
    NUCLEAR_STAINS,
    Marker,
    fusions,
    read_marker,
    stain_in,
    tags_in,
)
from slif.assemble.micrographs import Shown
from slif.records.base import Span
from slif.records.captions import Entity
from slif.records.figure import Figure
from slif.records.fluorescence import Channel, ColouredText, NameSource
from slif.records.ocr import Text

IMMUNOSTAINING = re.compile(r"immuno(?:stain|fluor|label|cyto|locali)|antibod|\banti-", re.IGNORECASE)
STAINED_BEFORE = re.compile(
    r"(?:\banti[-–]|(?:stain|label|fluorescence)\w* (?:for|of) |antibod\w+ (?:against|to) )$", re.IGNORECASE
)
STAINED_AFTER = re.compile(r" (?:antibod|(?:immuno)?staining|immunofluor)")


class ChannelNamer:
    def __init__(self, figure: Figure, micrographs: Sequence[Shown], labels: Sequence[ColouredText]) -> None:
        self._figure = figure
        self._micrographs = micrographs
        self._panel_fusions: dict[int, list[list[Marker]]] = {}
        self._labels = ChannelLabels(figure, micrographs, labels)

    def name_all(self) -> None:
        self._name_by("coloured_label", self._labels.coloured_beside)
        self._name_by("heading", self._labels.channel_headings)
        self._share_within_fields()
        self._name_by("merge", self._singles_in_line)
        self._name_by("coloured_label", self._labels.coloured_in_panel)
        self._name_by("colour_pointer", self._pointers)
        self._name_by("heading", self._labels.any_heading)
        self._share_within_fields()
        self._name_by("scope", self._scope)
        self._name_by("coloured_label", self._labels.coloured_in_figure)
        self._share_within_fields()
        self._name_by("scope", self._only_candidate)
        self._share_within_fields()

    def _name_by(self, source: NameSource, evidence: Callable[[Shown, Channel], Iterable[list[Marker]]]) -> None:
        """`evidence` gives groups of candidates, the closest first. A group that disagrees ends the search."""
        for shown in self._micrographs:
            for channel in shown.tile.channels:
                if channel.named_by is None:
                    markers = next(filter(None, evidence(shown, channel)), [])
                    if marker := _agreed(markers):
                        give_name(channel, self._resolved(marker, shown), source)

    def _singles_in_line(self, shown: Shown, channel: Channel) -> Iterator[list[Marker]]:
        """A channel too faint to be matched by its pixels still stands beside its merge, in its colour."""
        singles = [one for one in shown.kin if len(one.tile.channels) == 1 < len(shown.tile.channels)]
        for in_line in (shown.in_row_of, shown.in_column_of):
            alone = [one.tile.channels[0] for one in singles if in_line(one)]
            yield [_marker_of(other) for other in alone if other.named_by and other.colour == channel.colour]

    def _pointers(self, shown: Shown, channel: Channel) -> Iterator[list[Marker]]:
        figure = self._figure
        for spans in (shown.scope.own, shown.scope.spans):
            pointers = [one for one in figure.colour_pointers if any(one.span.overlaps(span) for span in spans)]
            read = [(one.colour, read_marker(figure.caption, figure.entities, one.span)) for one in pointers]
            for markers in in_colour([(colour, one) for colour, one in read if one and one.known], shown, channel):
                written = " ".join(text.text for text in shown.texts(*ROLES)).lower()
                yield [marker for marker in markers if (marker.protein or "\0").lower() in written] or markers

    def _scope(self, shown: Shown, channel: Channel) -> Iterator[list[Marker]]:
        """A blue nucleus is a DNA stain, and a tag has its colour."""
        field = [other for one in self._micrographs if one.field == shown.field for other in one.tile.channels]
        if channel.colour == "blue":
            stain = _nuclear_stain(shown)
            is_counterstain = stain or (channel.structure == "nucleus" and len(field) > 1)
            yield [Marker(stain=stain or "DNA stain")] if is_counterstain else []
        for group in self._fusions(shown):
            yield [marker for marker in group if channel.colour in marker.colours]

    def _only_candidate(self, shown: Shown, channel: Channel) -> Iterator[list[Marker]]:
        """The scope's free fluorescent protein of that colour; or its one protein, if only one thing is shown."""
        figure = self._figure
        tags = list(tags_in(figure.text_of(shown.scope.own)))
        yield [tag for tag in tags if channel.colour in tag.colours]
        shown_in_panel = [other for one in shown.kin for other in one.tile.channels if not other.stain]
        if channel.colour != "blue" and all(other.colour == channel.colour for other in shown_in_panel):
            own, shared = (
                [one for one in figure.entities_in(spans) if one.type == "protein"]
                for spans in (shown.scope.own, shown.scope.spans)
            )
            groups = [[one for one in proteins if _is_stained_for(one, figure.caption)] for proteins in (own, shared)]
            if not tags and IMMUNOSTAINING.search(figure.text_of(shown.scope.spans)):
                groups.append(own)
            yield from ([Marker(one.text, tuple(one.ids), one.ambiguous) for one in group] for group in groups)

    def _share_within_fields(self) -> None:
        for merge in self._micrographs:
            for single in merge.found.singles:
                merged = next(channel for channel in merge.tile.channels if channel.colour == single.colour)
                alone = self._micrographs[single.tile].tile.channels[0]
                for named, blank in ((alone, merged), (merged, alone)):
                    if named.named_by and not blank.named_by:
                        give_name(blank, _marker_of(named), "merge")

    def _resolved(self, marker: Marker, shown: Shown) -> Marker:
        """A label "GFP" means the protein that carries the tag, and "nuclei" the dye that the caption names."""
        if marker.stain == "DNA stain":
            return Marker(stain=_nuclear_stain(shown) or marker.stain)
        if marker.is_bare_tag:
            for group in self._fusions(shown):
                if carriers := [one for one in group if marker.tags[0] in one.tags]:
                    return _agreed(carriers) or Marker()
        return marker

    def _fusions(self, shown: Shown) -> list[list[Marker]]:
        """Those named in its own labels, its panel, its own scope and its shared scope."""
        figure, key = self._figure, id(shown.panel)
        if key not in self._panel_fusions:
            box, scope = shown.panel.box, shown.scope
            self._panel_fusions[key] = [
                _fusions_in(text for text in figure.texts if box and text.box.share_inside(box) > 0.5),
                *(
                    [one for span in spans for one in fusions(figure.caption, figure.entities, span)]
                    for spans in (scope.own, scope.spans)
                ),
            ]
        return [_fusions_in(shown.texts(*ROLES)), *self._panel_fusions[key]]


def give_name(channel: Channel, marker: Marker, source: NameSource) -> None:
    if marker.protein or marker.stain:
        channel.protein, channel.stain, channel.named_by = marker.protein, marker.stain, source
        channel.protein_ids, channel.ambiguous = list(marker.ids), marker.ambiguous


def _fusions_in(texts: Iterable[Text]) -> list[Marker]:
    return [one for text in texts for one in fusions(text.text, text.entities, Span(0, len(text.text)))]


def _is_stained_for(protein: Entity, caption: str) -> bool:
    before = STAINED_BEFORE.search(caption, max(0, protein.start - 40), protein.start)
    return bool(before or STAINED_AFTER.match(caption, protein.end))


def _marker_of(channel: Channel) -> Marker:
    return Marker(channel.protein, tuple(channel.protein_ids), channel.ambiguous, channel.stain)


def _agreed(markers: list[Marker]) -> Marker | None:
    """A bare tag or an unknown word gives way to a known name."""
    sure = [marker for marker in markers if marker.known and not marker.is_bare_tag] or markers
    return sure[0] if len({marker.key for marker in sure}) == 1 else None


def _nuclear_stain(shown: Shown) -> str | None:
    stain = stain_in(shown.figure.text_of(shown.scope.spans))
    return stain if stain in NUCLEAR_STAINS else None
