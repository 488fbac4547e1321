"""What the subcellular-location analyser is asked and answers."""

from typing import Literal

from slif.images import FigureImage
from slif.records.base import Box, Record, Span
from slif.records.captions import Colour
from slif.records.ocr import Text

Pattern = Literal["nuclear", "cytoplasmic", "punctate", "other", "unknown"]
Structure = Literal[
    "nucleus",
    "nucleolus",
    "nuclear_puncta",
    "nuclear_membrane",
    "cytosol",
    "vesicles",
    "mitochondria",
    "er",
    "golgi",
    "microtubules",
    "actin",
    "plasma_membrane",
]
PATTERN_OF: dict[Structure, Pattern] = {
    "nucleus": "nuclear",
    "nucleolus": "nuclear",
    "nuclear_puncta": "nuclear",
    "nuclear_membrane": "nuclear",
    "cytosol": "cytoplasmic",
    "vesicles": "punctate",
    "mitochondria": "cytoplasmic",
    "er": "cytoplasmic",
    "golgi": "cytoplasmic",
    "microtubules": "cytoplasmic",
    "actin": "cytoplasmic",
    "plasma_membrane": "other",
}
NameSource = Literal["lab", "coloured_label", "heading", "merge", "colour_pointer", "scope"]


class Channel(Record):
    colour: Colour
    pattern: Pattern = "unknown"
    structure: Structure | None = None
    confidence: float = 0.0
    protein: str | None = None
    """The protein's name as the paper writes it."""
    protein_ids: list[str] = []
    """Its database links, the best first."""
    ambiguous: bool = False
    """Whether the paper leaves open which of `protein_ids` is meant."""
    stain: str | None = None
    """The dye, when the channel is a counterstain such as DAPI."""
    named_by: NameSource | None = None
    """Where the protein's or the stain's name was found."""
    cell: str | None = None
    """The cell line or type, as the paper writes it."""
    cell_ids: list[str] = []
    corrected: bool = False
    """Whether a curator set the pattern."""
    embedding: bytes = b""
    """Signed 8-bit input of the classifier's last layer."""


class ScaleBar(Record):
    box: Box
    microns: float


class Colocalisation(Record):
    colours: list[Colour]
    correlation: float
    """Pearson's coefficient of the two channels, where either has signal."""


class NamedChannel(Record):
    colour: Colour
    name: str


class Micrograph(Record):
    """What a lab states about an image that is one micrograph."""

    channels: list[NamedChannel] = []
    microns_per_pixel: float | None = None


class TileToLocate(Record):
    box: Box
    colours: list[Colour] = []
    """The channels, when a lab has stated them."""
    panel: int = 0
    """Tiles of one panel mostly show the same kind of specimen."""
    named_colours: list[Colour] = []
    """The colours that its part of the caption names."""
    nuclear_colour: Colour | None = None
    """The colour of the nuclear stain, by the caption or by convention."""
    chlorophyll_colour: Colour | None = None
    cell_odds: float = 0.0
    """Log odds, from the caption's words for the specimen, that single cells are shown."""
    pseudocolour: bool = False
    """Whether the caption says that colours may stand for intensities."""


class LocationRequest(Record):
    image: FigureImage
    tiles: list[TileToLocate] = []
    texts: list[Text] = []
    """The lines in and around the tiles: they are masked, and their colours are read."""


class SingleChannel(Record):
    """Another tile of the request that shows one of a merge's channels alone."""

    tile: int
    colour: Colour
    """The channel's colour in the merge."""


class TileLocation(Record):
    channels: list[Channel] = []
    bars: list[Box] = []
    """What looks like a scale bar, the likeliest first."""
    colocalisations: list[Colocalisation] = []
    singles: list[SingleChannel] = []


class ColouredText(Record):
    """A stretch of one of the request's `texts` that is printed in one colour."""

    index: int
    span: Span
    colour: Colour


class LocationResult(Record):
    tiles: list[TileLocation] = []
    coloured_texts: list[ColouredText] = []
