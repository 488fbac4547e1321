"""Says which protein or stain each channel shows, from the closest evidence that names exactly one."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from slif.assemble.markers import (
    MERGE,
    NUCLEAR_STAINS,
    TAG_COLOURS,
    Fusion,
    Marker,
    fusions,
    read_marker,
    stain_in,
    tag_family,
)
from slif.assemble.micrographs import Shown
from slif.records.base import Span
from slif.records.captions import Colour
from slif.records.figure import Figure
from slif.records.fluorescence import Channel, ColouredText, NameSource
from slif.records.layout import TextRole
from slif.records.ocr import Text

# Print and look-up tables shift colours this far.
LOOKALIKES: dict[Colour, Colour] = {"cyan": "blue", "blue": "cyan", "magenta": "red", "red": "magenta"}
ROLES: tuple[TextRole, ...] = ("inside", "column", "row")


class ChannelNamer:
    def __init__(self, figure: Figure, micrographs: Sequence[Shown], labels: Sequence[ColouredText]) -> None:
        self._figure = figure
        self._micrographs = micrographs
        self._coloured: dict[int, list[tuple[Colour, Marker]]] = defaultdict(list)
        for label in labels:
            text = figure.texts[label.index]
            if marker := read_marker(text.text, text.entities, label.span):
                self._coloured[label.index].append((label.colour, marker))

    def name_all(self) -> None:
        self._name_by("coloured_label", self._own_coloured_labels)
        self._name_by("heading", self._headings)
        self._share_within_fields()
        self._name_by("coloured_label", self._panel_labels)
        self._name_by("colour_pointer", self._pointers)
        self._name_by("coloured_label", self._figure_labels)
        self._name_by("scope", self._scope)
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
            labels = self._labels_of([shown], role)
            if channel.colour == "grey" and len(shown.tile.channels) == 1:
                yield [marker for _, marker in labels if role != "nearby"]
            else:
                yield from _in_colour(labels, shown, channel)

    def _headings(self, shown: Shown, channel: Channel) -> Iterator[list[Marker]]:
        """Where one axis of a grid lists channels, as "DAPI" or "Merge" on it shows, the other lists conditions."""
        if len(shown.tile.channels) > 1:
            return
        kin = self._panel_of(shown)
        listing = [role for role in ROLES if any(_lists_channels(text) for one in kin for text in one.texts(role))]
        for role in listing or ROLES:
            plain = [text.index for text in shown.tile.texts if text.role == role and text.index not in self._coloured]
            markers = [read_marker(text.text, text.entities) for text in map(self._figure.texts.__getitem__, plain)]
            fitting = [marker for marker in markers if marker and _can_be(marker, channel.colour)]
            yield [marker for marker in fitting if marker.known] or (fitting if listing else [])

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
            yield [
                one.marker for one in group if any(channel.colour in TAG_COLOURS[tag_family(tag)] for tag in one.tags)
            ]

    def _share_within_fields(self) -> None:
        for merge in self._micrographs:
            for single in merge.found.singles:
                merged = next(channel for channel in merge.tile.channels if channel.colour == single.colour)
                alone = self._micrographs[single.tile].tile.channels[0]
                for named, blank in ((alone, merged), (merged, alone)):
                    if named.named_by and not blank.named_by:
                        give_name(
                            blank,
                            Marker(named.protein, tuple(named.protein_ids), named.ambiguous, named.stain),
                            "merge",
                        )

    def _resolved(self, marker: Marker, shown: Shown) -> Marker:
        """A label "GFP" means the protein that carries the tag, and "nuclei" the dye that the caption names."""
        if marker.stain == "DNA stain":
            return Marker(stain=_nuclear_stain(shown) or marker.stain)
        if marker.protein and marker.is_bare_tag:
            for group in self._fusions(shown):
                family = tag_family(marker.protein)
                if carriers := [one.marker for one in group if family in map(tag_family, one.tags)]:
                    return _agreed(carriers) or Marker()
        return marker

    def _fusions(self, shown: Shown) -> Iterator[list[Fusion]]:
        figure, box = self._figure, shown.panel.box
        for texts in (shown.texts(*ROLES), [text for text in figure.texts if box and text.box.share_inside(box) > 0.5]):
            yield [one for text in texts for one in fusions(text.text, text.entities, Span(0, len(text.text)))]
        for spans in (shown.scope.own, shown.scope.spans):
            yield [one for span in spans for one in fusions(figure.caption, figure.entities, span)]

    def _panel_of(self, shown: Shown) -> list[Shown]:
        return [other for other in self._micrographs if other.panel is shown.panel]

    def _labels_of(self, micrographs: Iterable[Shown], *roles: TextRole) -> list[tuple[Colour, Marker]]:
        indexes = {text.index for shown in micrographs for text in shown.tile.texts if text.role in roles}
        return [label for index in sorted(indexes) for label in self._coloured.get(index, [])]


def give_name(channel: Channel, marker: Marker, source: NameSource) -> None:
    if marker.protein or marker.stain:
        channel.protein, channel.stain, channel.named_by = marker.protein, marker.stain, source
        channel.protein_ids, channel.ambiguous = list(marker.ids), marker.ambiguous


def _in_colour(labels: list[tuple[Colour, Marker]], shown: Shown, channel: Channel) -> Iterator[list[Marker]]:
    yield [marker for colour, marker in labels if colour == channel.colour]
    lookalike = LOOKALIKES.get(channel.colour)
    if all(other.colour != lookalike for other in shown.tile.channels):
        yield [marker for colour, marker in labels if colour == lookalike]


def _agreed(markers: list[Marker]) -> Marker | None:
    """A bare tag or an unknown word gives way to a known name."""
    sure = [marker for marker in markers if marker.known and not marker.is_bare_tag] or markers
    return sure[0] if len({marker.key for marker in sure}) == 1 else None


def _lists_channels(text: Text) -> bool:
    return bool(MERGE.search(text.text) or stain_in(text.text))


def _can_be(marker: Marker, colour: Colour) -> bool:
    return not (marker.stain in NUCLEAR_STAINS and marker.stain in ("DAPI", "Hoechst") and colour == "green")


def _nuclear_stain(shown: Shown) -> str | None:
    stain = stain_in(shown.figure.text_of(shown.scope.spans))
    return stain if stain in NUCLEAR_STAINS else None
