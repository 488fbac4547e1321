"""Says which protein or stain each channel shows, from the closest evidence that names exactly one."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from slif.assemble.markers import CONDITION, MERGE, NUCLEAR_STAINS, Marker, fusions, read_marker, stain_in, tags_in
from slif.assemble.micrographs import Shown
from slif.records.base import Span
from slif.records.captions import Colour
from slif.records.figure import Figure
from slif.records.fluorescence import Channel, ColouredText, NameSource
from slif.records.layout import TextRole
from slif.records.ocr import Text

# Print and look-up tables shift colours this far.
LOOKALIKES: dict[Colour, Colour] = {"cyan": "blue", "blue": "cyan", "magenta": "red", "red": "magenta"}
IMMUNOSTAINING = re.compile(r"immuno(?:stain|fluor|label|cyto|locali)|antibod|\banti-", re.IGNORECASE)
ROLES: tuple[TextRole, ...] = ("inside", "column", "row")


class ChannelNamer:
    def __init__(self, figure: Figure, micrographs: Sequence[Shown], labels: Sequence[ColouredText]) -> None:
        self._figure = figure
        self._micrographs = micrographs
        self._panel_fusions: dict[int, list[list[Marker]]] = {}
        self._panel_listings: dict[int, list[TextRole]] = {}
        self._coloured: dict[int, list[tuple[ColouredText, Marker]]] = defaultdict(list)
        for label in labels:
            text = figure.texts[label.index]
            if marker := read_marker(text.text, text.entities, label.span):
                self._coloured[label.index].append((label, marker))

    def name_all(self) -> None:
        self._name_by("coloured_label", self._own_coloured_labels)
        self._name_by("heading", self._channel_headings)
        self._share_within_fields()
        self._name_by("merge", self._singles_in_line)
        self._name_by("coloured_label", self._panel_labels)
        self._name_by("colour_pointer", self._pointers)
        self._name_by("heading", self._any_heading)
        self._share_within_fields()
        self._name_by("scope", self._scope)
        self._name_by("coloured_label", self._figure_labels)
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

    def _own_coloured_labels(self, shown: Shown, channel: Channel) -> Iterator[list[Marker]]:
        for role in (*ROLES, "nearby"):
            if channel.colour != "grey" or len(shown.tile.channels) > 1:
                yield from _in_colour(self._labels_of([shown], role), shown, channel)
            elif role != "nearby":
                texts = [text for text in shown.tile.texts if text.role == role]
                yield [
                    marker
                    for text in texts
                    for label, marker in self._coloured.get(text.index, [])
                    if shown.faces(text, label.span)
                ]

    def _channel_headings(self, shown: Shown, channel: Channel) -> Iterator[list[Marker]]:
        """Where one axis of a grid lists channels, as "DAPI" or "Merge" on it shows, the other lists conditions."""
        listing = self._listing_roles(shown)
        for role in listing or ["inside"]:
            markers = self._plain_labels(shown, channel, role)
            yield [marker for marker in markers if marker.known] or (markers if listing else [])

    def _any_heading(self, shown: Shown, channel: Channel) -> Iterator[list[Marker]]:
        """With nothing to tell, a heading may as well be a treatment, so the caption's colours come first."""
        for role in () if self._listing_roles(shown) else ROLES:
            yield [marker for marker in self._plain_labels(shown, channel, role) if marker.known]

    def _listing_roles(self, shown: Shown) -> list[TextRole]:
        if (key := id(shown.panel)) not in self._panel_listings:
            texts = {(role, text.text) for one in self._panel_of(shown) for role in ROLES for text in one.texts(role)}
            listing = {role for role, text in texts if MERGE.search(text) or stain_in(text)}
            self._panel_listings[key] = [role for role in ROLES if role in listing]
        return self._panel_listings[key]

    def _plain_labels(self, shown: Shown, channel: Channel, role: TextRole) -> list[Marker]:
        markers = []
        for label in shown.tile.texts if len(shown.tile.channels) == 1 else ():
            text, part = self._figure.texts[label.index], shown.own_part(label) if label.role == role else None
            if part and not any(part.overlaps(other.span) for other, _ in self._coloured.get(label.index, [])):
                # The "KO" of a heading over several columns may stand over another tile than its protein does.
                marker = read_marker(text.text, text.entities, part)
                if marker and (marker.tags or marker.stain or not CONDITION.search(text.text)):
                    markers.append(marker)
        return [marker for marker in markers if _can_be(marker, channel.colour)]

    def _singles_in_line(self, shown: Shown, channel: Channel) -> Iterator[list[Marker]]:
        """A channel too faint to be matched by its pixels still stands beside its merge, in its colour."""
        singles = [one for one in self._panel_of(shown) if len(one.tile.channels) == 1 < len(shown.tile.channels)]
        for in_line in (shown.in_row_of, shown.in_column_of):
            alone = [one.tile.channels[0] for one in singles if in_line(one)]
            yield [_marker_of(other) for other in alone if other.named_by and other.colour == channel.colour]

    def _panel_labels(self, shown: Shown, channel: Channel) -> Iterator[list[Marker]]:
        kin = self._panel_of(shown)
        row, column = [one for one in kin if one.in_row_of(shown)], [one for one in kin if one.in_column_of(shown)]
        for group in (row, column, kin):
            yield from _in_colour(self._labels_of(group, *ROLES, "nearby"), shown, channel)

    def _figure_labels(self, shown: Shown, channel: Channel) -> Iterator[list[Marker]]:
        yield from _in_colour(self._labels_of(self._micrographs, *ROLES, "nearby"), shown, channel)

    def _pointers(self, shown: Shown, channel: Channel) -> Iterator[list[Marker]]:
        figure = self._figure
        for spans in (shown.scope.own, shown.scope.spans):
            pointers = [one for one in figure.colour_pointers if any(one.span.overlaps(span) for span in spans)]
            read = [(one.colour, read_marker(figure.caption, figure.entities, one.span)) for one in pointers]
            for markers in _in_colour([(colour, one) for colour, one in read if one and one.known], shown, channel):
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
        shown_in_panel = [other for one in self._panel_of(shown) for other in one.tile.channels if not other.stain]
        if not tags and all(other.colour == channel.colour for other in shown_in_panel) and channel.colour != "blue":
            scope = figure.text_of(shown.scope.spans)
            proteins = [entity for entity in figure.entities_in(shown.scope.own) if entity.type == "protein"]
            if IMMUNOSTAINING.search(scope):
                yield [Marker(entity.text, tuple(entity.ids), entity.ambiguous) for entity in proteins]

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

    def _panel_of(self, shown: Shown) -> list[Shown]:
        return [other for other in self._micrographs if other.panel is shown.panel]

    def _labels_of(self, micrographs: Iterable[Shown], *roles: TextRole) -> list[tuple[Colour, Marker]]:
        indexes = {text.index for shown in micrographs for text in shown.tile.texts if text.role in roles}
        return [(label.colour, marker) for index in sorted(indexes) for label, marker in self._coloured.get(index, [])]


def give_name(channel: Channel, marker: Marker, source: NameSource) -> None:
    if marker.protein or marker.stain:
        channel.protein, channel.stain, channel.named_by = marker.protein, marker.stain, source
        channel.protein_ids, channel.ambiguous = list(marker.ids), marker.ambiguous


def _fusions_in(texts: Iterable[Text]) -> list[Marker]:
    return [one for text in texts for one in fusions(text.text, text.entities, Span(0, len(text.text)))]


def _marker_of(channel: Channel) -> Marker:
    return Marker(channel.protein, tuple(channel.protein_ids), channel.ambiguous, channel.stain)


def _in_colour(labels: list[tuple[Colour, Marker]], shown: Shown, channel: Channel) -> Iterator[list[Marker]]:
    yield [marker for colour, marker in labels if colour == channel.colour]
    lookalike = LOOKALIKES.get(channel.colour)
    if all(other.colour != lookalike for other in shown.tile.channels):
        yield [marker for colour, marker in labels if colour == lookalike]


def _agreed(markers: list[Marker]) -> Marker | None:
    """A bare tag or an unknown word gives way to a known name."""
    sure = [marker for marker in markers if marker.known and not marker.is_bare_tag] or markers
    return sure[0] if len({marker.key for marker in sure}) == 1 else None


def _can_be(marker: Marker, colour: Colour) -> bool:
    """Without a coloured label to say so, nobody shows GFP in red, mCherry in green, or DAPI in green."""
    opposite = {"red": "green", "green": "red"}.get(colour)
    if colour == "green" and marker.stain in ("DAPI", "Hoechst"):
        return False
    return colour in marker.colours or opposite not in marker.colours


def _nuclear_stain(shown: Shown) -> str | None:
    stain = stain_in(shown.figure.text_of(shown.scope.spans))
    return stain if stain in NUCLEAR_STAINS else None
