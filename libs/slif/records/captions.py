"""What the caption analyser is asked and answers."""

from typing import Literal

from slif.records.base import Record, Span

EntityType = Literal["protein", "cell", "location", "organism"]
Colour = Literal["red", "green", "blue", "magenta", "cyan", "yellow", "grey"]

Position = Literal["left", "right", "top", "bottom", "middle"]


class Entity(Record):
    start: int
    end: int
    text: str
    type: EntityType
    ids: list[str] = []
    """Database links, the best first."""
    name: str | None = None
    """The standard name of the best link, such as TP53 for "p53"."""
    ambiguous: bool = False
    """Whether the paper leaves open which of `ids` is meant."""

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


class Scope(Record):
    label: str
    spans: list[Span]
    """All of the caption that applies to this letter, shared text included."""
    own: list[Span] = []
    """The part of `spans` that is not shared by the whole figure."""


class ColourPointer(Record):
    """A name that the caption ties to a colour, as in "tubulin (green)"."""

    colour: Colour
    name: str
    span: Span
    """Where the name stands in the caption."""


class PositionPointer(Record):
    """Text that the caption ties to a place in a panel or figure, as in "liver (top left)"."""

    positions: list[Position]
    span: Span


class Abbreviation(Record):
    short: str
    long: str


class OrganismCount(Record):
    name: str
    count: int


class PaperContext(Record):
    """What the rest of a paper says that helps to read one of its figures."""

    abbreviations: list[Abbreviation] = []
    words: list[str] = []
    """The paper's distinct words."""
    organisms: list[OrganismCount] = []
    """How often the paper points to each organism, the most frequent first."""


class CaptionRequest(Record):
    caption: str
    bold: list[Span] = []
    texts: list[str] = []
    """The lines read inside the image."""
    context: PaperContext = PaperContext()


class TextEntities(Record):
    entities: list[Entity] = []


class CaptionResult(Record):
    scopes: list[Scope] = []
    entities: list[Entity] = []
    colour_pointers: list[ColourPointer] = []
    texts: list[TextEntities] = []
    """One for each line of the request."""
    position_pointers: list[PositionPointer] = []
    problems: list[str] = []
