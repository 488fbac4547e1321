"""Curators' corrections, and the rounds in which they make them."""

from typing import Literal

from slif.records.base import Box, Record
from slif.records.captions import Colour

Subject = Literal["type", "pattern"]


class Correction(Record):
    """Anchored to an image and a box, so that it outlives new ids, new versions of a paper and new models."""

    image_key: str
    box: Box
    colour: Colour | None = None
    """The channel whose pattern is meant; null when the label is the tile's type."""
    label: str
    predicted: str | None = None
    figure_id: str
    """Where the curator saw it."""

    @property
    def subject(self) -> Subject:
        return "pattern" if self.colour else "type"


class Question(Record):
    """A tile or channel that is put before a curator."""

    figure_id: str
    panel_id: str
    tile: int
    """Its place among the figure's tiles, counted through the panels."""
    box: Box
    colour: Colour | None = None
    predicted: str
    confidence: float
    chosen: Literal["informative", "random"] = "random"


class Retraining(Record):
    subject: Subject
    labels: int
    papers: int
    accuracy_before: float | None = None
    """Of the package's own layer, on the labels."""
    accuracy_after: float | None = None
    """On the same labels, each judged by a layer that was fitted without its paper."""
    version: int | None = None
    """Of the new layer; null when the one in use was kept."""
    note: str = ""
