"""Where the public papers see each protein."""

from typing import Literal

from pydantic import Field

from slif.records.base import Record
from slif.records.captions import Colour
from slif.records.fluorescence import NameSource, Pattern, Structure
from slif.records.paper import Reference
from slif.records.search import DEFAULT_LIMIT, MAX_LIMIT

Conflict = Literal["papers", "go"]
Location = Literal["nuclear", "cytoplasmic", "punctate", "other", Structure]


class Assertion(Record):
    """A panel shows this protein in this pattern, in these cells."""

    protein: str
    """As the paper writes it."""
    protein_id: str | None = None
    """Its best database link."""
    certain: bool = False
    """Whether that link is beyond doubt."""
    pattern: Pattern
    structure: Structure | None = None
    cell: str | None = None
    cell_id: str | None = None
    confidence: float
    corrected: bool = False
    """Whether a curator set the pattern."""
    figure_id: str
    figure_label: str | None = None
    panel_id: str
    panel_label: str | None = None
    tile: int
    """The clearest of the panel's tiles that show it."""
    colour: Colour
    named_by: NameSource | None = None
    microns_per_pixel: float | None = None
    colocalised_with: list[str] = []
    scope: str = ""
    """The panel's part of the caption."""


class CitedAssertion(Assertion):
    paper_id: str
    reference: Reference


class AssertionsQuestion(Record):
    protein: str | None = None
    """Any of its names, or its accession. Its orthologues count too."""
    location: Location | None = None
    go: str | None = None
    """A cellular component's name or id: only proteins that are annotated with it, or with a part of it."""
    limit: int = Field(DEFAULT_LIMIT, ge=1, le=MAX_LIMIT)
    offset: int = Field(0, ge=0, le=2**31 - 1)


class Assertions(Record):
    total: int = 0
    assertions: list[CitedAssertion] = []


class Seen(Record):
    """How often a pattern, or a finer structure, is seen."""

    location: Location
    papers: int = 0
    panels: int = 0
    proteins: int = 0


class GoTerm(Record):
    id: str
    name: str


class ProteinLocations(Record):
    protein: str
    """Its standard name, where it has one."""
    protein_id: str | None = None
    seen: list[Seen] = []
    go: list[GoTerm] = []
    """The cellular components that it is annotated with."""
    expected: list[Pattern] = []
    """The patterns that those would give."""
    conflicts: list[Conflict] = []
    """Whether its papers disagree with each other, or with the Gene Ontology."""


class ProteinReport(ProteinLocations):
    total: int = 0
    assertions: list[CitedAssertion] = []
    """The surest; `total` counts them all."""


class DisagreementsQuestion(Record):
    conflict: Conflict | None = None
    limit: int = Field(100, ge=1, le=MAX_LIMIT)
    offset: int = Field(0, ge=0, le=2**31 - 1)


class Disagreements(Record):
    total: int = 0
    proteins: list[ProteinLocations] = []


class MatrixQuestion(Record):
    go: list[str] = Field([], max_length=100)
    """Cellular components for the rows, by name or id, in place of the usual ones."""


class MatrixRow(Record):
    term: GoTerm
    cells: list[Seen] = []
    """One for each of the matrix's `locations`."""


class LocationMatrix(Record):
    """For the proteins that the Gene Ontology places in each component, what the images show."""

    locations: list[str] = []
    rows: list[MatrixRow] = []
