"""A paper's reference and text, and the parts of it that need no image analysis."""

from slif.records.base import Record


class Reference(Record):
    title: str = ""
    authors: list[str] = []
    journal: str | None = None
    year: int | None = None
    doi: str | None = None
    """In lower case, without a resolver's prefix."""
    pmcid: str | None = None
    """With "PMC" in front."""
    pmid: str | None = None
    license: str | None = None
    """A short name such as "CC BY"."""
    license_url: str | None = None
    retracted: bool = False


class Mention(Record):
    """A sentence of the body that cites a figure."""

    text: str
    labels: list[str] = []
    """The panel letters that it cites; none when it cites the whole figure."""


class Row(Record):
    cells: list[str]
    header: bool = False


class Table(Record):
    id: str = ""
    label: str | None = None
    caption: str = ""
    rows: list[Row] = []
    footer: str = ""


class Paper(Record):
    id: str
    reference: Reference
    abstract: str = ""
    body: str = ""
    owner: str
    public: bool
