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
