"""What the labels in and around a fluorescence tile say that its channels are."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from slif.assemble.markers import CONDITION, CONTROL, MERGE, Marker, read_marker, stain_in
from slif.assemble.micrographs import Shown
from slif.records.captions import Colour
from slif.records.figure import Figure
from slif.records.fluorescence import Channel, ColouredText
from slif.records.layout import TextRole

# Print and look-up tables shift colours this far.
LOOKALIKES: dict[Colour, Colour] = {"cyan": "blue", "blue": "cyan", "magenta": "red", "red": "magenta"}
ROLES: tuple[TextRole, ...] = ("inside", "column", "row")


class ChannelLabels:
    """Each public method gives groups of candidates for a channel, the closest first."""

    def __init__(self, figure: Figure, micrographs: Sequence[Shown], labels: Sequence[ColouredText]) -> None:
        self._figure = figure
        self._micrographs = micrographs
        self._panel_listings: dict[int, list[TextRole]] = {}
        self._coloured: dict[int, list[tuple[ColouredText, Marker]]] = defaultdict(list)
        for label in labels:
            text = figure.texts[label.index]
            if marker := read_marker(text.text, text.entities, label.span):
                self._coloured[label.index].append((label, marker))

    def coloured_beside(self, shown: Shown, channel: Channel) -> Iterator[list[Marker]]:
        for role in (*ROLES, "nearby"):
            if channel.colour != "grey" or len(shown.tile.channels) > 1:
                yield from in_colour(self._labels_of([shown], role), shown, channel)
            elif role != "nearby":
                texts = [text for text in shown.tile.texts if text.role == role]
                yield [
                    marker
                    for text in texts
                    for label, marker in self._coloured.get(text.index, [])
                    if shown.faces(text, label.span)
                ]

    def channel_headings(self, shown: Shown, channel: Channel) -> Iterator[list[Marker]]:
        """Where one axis of a grid lists channels, as "DAPI" or "Merge" on it shows, the other lists conditions."""
        listing = self._listing_roles(shown)
        for role in listing or self._roles_without_controls(shown, "inside"):
            markers = self._plain_labels(shown, channel, role)
            yield [marker for marker in markers if marker.known] or (markers if listing else [])

    def any_heading(self, shown: Shown, channel: Channel) -> Iterator[list[Marker]]:
        """With nothing to tell, a heading may as well be a treatment, so the caption's colours come first."""
        for role in () if self._listing_roles(shown) else self._roles_without_controls(shown, *ROLES):
            yield [marker for marker in self._plain_labels(shown, channel, role) if marker.known]

    def _roles_without_controls(self, shown: Shown, *roles: TextRole) -> list[TextRole]:
        """Beside a tile that is headed "control", a protein's name is a treatment."""
        # In a lettered grid each tile is a panel of its own.
        kin = shown.kin if len(shown.panel.tiles) > 1 else self._micrographs
        return [
            role
            for role in roles
            if shown.texts(role)
            and not any(
                CONTROL.search(text.text) for one in kin if _in_line(one, shown, role) for text in one.texts(role)
            )
        ]

    def _listing_roles(self, shown: Shown) -> list[TextRole]:
        if (key := id(shown.panel)) not in self._panel_listings:
            texts = {(role, text.text) for one in shown.kin for role in ROLES for text in one.texts(role)}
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

    def coloured_in_panel(self, shown: Shown, channel: Channel) -> Iterator[list[Marker]]:
        kin = shown.kin
        row, column = [one for one in kin if one.in_row_of(shown)], [one for one in kin if one.in_column_of(shown)]
        for group in (row, column, kin):
            yield from in_colour(self._labels_of(group, *ROLES, "nearby"), shown, channel)

    def coloured_in_figure(self, shown: Shown, channel: Channel) -> Iterator[list[Marker]]:
        yield from in_colour(self._labels_of(self._micrographs, *ROLES, "nearby"), shown, channel)

    def _labels_of(self, micrographs: Iterable[Shown], *roles: TextRole) -> list[tuple[Colour, Marker]]:
        indexes = {text.index for shown in micrographs for text in shown.tile.texts if text.role in roles}
        return [(label.colour, marker) for index in sorted(indexes) for label, marker in self._coloured.get(index, [])]


def in_colour(labels: list[tuple[Colour, Marker]], shown: Shown, channel: Channel) -> Iterator[list[Marker]]:
    yield [marker for colour, marker in labels if colour == channel.colour]
    lookalike = LOOKALIKES.get(channel.colour)
    if all(other.colour != lookalike for other in shown.tile.channels):
        yield [marker for colour, marker in labels if colour == lookalike]


def _in_line(other: Shown, shown: Shown, role: TextRole) -> bool:
    """Whether the other tile's label of this kind is an alternative to this tile's."""
    return other is not shown and (other.in_column_of(shown) if role == "row" else other.in_row_of(shown))


def _can_be(marker: Marker, colour: Colour) -> bool:
    """Without a coloured label to say so, nobody shows GFP in red, mCherry in green, or DAPI in green."""
    opposite = {"red": "green", "green": "red"}.get(colour)
    if colour == "green" and marker.stain in ("DAPI", "Hoechst"):
        return False
    return colour in marker.colours or opposite not in marker.colours
