"""What the query service is asked and answers about searches, suggestions and similar pictures."""

from typing import Literal

from slif.records.access import Caller
from slif.records.axes import Axes
from slif.records.base import Box, Record, Span
from slif.records.classify import TileType
from slif.records.fluorescence import Channel
from slif.records.paper import Reference

Group = Literal["panels", "figures", "papers", "tables"]
Sort = Literal["relevance", "newest", "oldest", "resolution", "pixels"]
Likeness = Literal["both", "topics", "look"]
Evidence = Literal["shown", "image", "scope", "caption"]
SnippetSource = Literal["caption", "text", "mention", "fulltext", "cells"]

DEFAULT_LIMIT = 20
MAX_LIMIT = 1000


class SearchRequest(Record):
    caller: Caller
    q: str = ""
    within: str = ""
    """An earlier query, whose results are searched."""
    group: Group = "panels"
    sort: Sort = "relevance"
    limit: int = DEFAULT_LIMIT
    cursor: str | None = None
    """The `cursor` of the page before."""
    facets: bool = True


class Snippet(Record):
    source: SnippetSource = "caption"
    text: str
    marks: list[Span] = []
    """The matches in `text`."""
    own: list[Span] = []
    """Of a scope: the parts of `text` that are the panel's own, not shared by its figure."""


class HitTile(Record):
    """The tile on which the conditions meet."""

    index: int
    """Its place among the panel's tiles."""
    box: Box
    type: TileType | None = None
    confidence: float = 0.0
    microns_per_pixel: float | None = None
    channels: list[Channel] = []
    axes: Axes | None = None


class HitProtein(Record):
    name: str
    ids: list[str] = []
    evidence: Evidence
    """A channel or a band's label, other text inside the image, the panel's own scope, or the shared caption."""
    image_only: bool = False
    """Whether it is named only inside the image."""
    matched: bool = False
    """Whether the query asks for it."""


class Hit(Record):
    """A panel, figure, paper or table. A figure or a paper is given by its best panel."""

    id: str
    score: float = 0.0
    paper_id: str
    figure_id: str | None = None
    panel_id: str | None = None
    table_id: str | None = None
    label: str | None = None
    """The figure's or the table's label."""
    panel_label: str | None = None
    box: Box | None = None
    """The panel's box."""
    image_url: str | None = None
    """The panel's image, or the figure's when the results are figures or papers; null when there is none."""
    tile: HitTile | None = None
    scope: Snippet
    """The panel's part of the caption, or the table's caption."""
    snippets: list[Snippet] = []
    """Matches outside the caption."""
    proteins: list[HitProtein] = []
    cells: list[str] = []
    reference: Reference


class FacetValue(Record):
    value: str
    label: str
    count: int
    condition: str
    """What to add to the query to keep only these."""


class Facet(Record):
    field: str
    values: list[FacetValue] = []


class Condition(Record):
    """One of the conditions that a query joins with AND."""

    text: str
    field: str | None = None
    negated: bool = False
    without: str
    """The query without it."""
    inverted: str
    """The query with its opposite."""
    total_without: int | None = None
    """How many results `without` has. Given only when the query itself has none."""


class SearchResult(Record):
    total: int = 0
    total_estimated: bool = False
    """Only a very large number of figures or papers is estimated, to about 2%."""
    hits: list[Hit] = []
    facets: list[Facet] = []
    """They count panels, or tables when the results are tables."""
    facets_estimated: bool = False
    """Whether the results are so many that the facets were counted on a sample."""
    conditions: list[Condition] = []
    cursor: str | None = None
    """Asks for the next page; null on the last."""
    next: str | None = None
    """The next page's URL, from the server's root."""


class SuggestRequest(Record):
    caller: Caller
    q: str = ""
    """The query as typed so far. Its last word is completed, within the results of the rest."""
    limit: int = 10


class Suggestion(Record):
    text: str
    """The completed condition."""
    field: str | None = None
    count: int | None = None
    """Panels that have it in this form; null for a field's name."""
    q: str
    """The whole query with this completion."""


class SuggestResult(Record):
    suggestions: list[Suggestion] = []


class Example(Record):
    """An uploaded figure, as `slif.search.examples.example_of` reduces it. It is not stored."""

    looks: list[bytes] = []
    """The embedding of each tile."""
    words: list[str] = []
    proteins: list[str] = []


class SimilarRequest(Record):
    caller: Caller
    like: list[str] = []
    """Ids of interesting panels or figures."""
    unlike: list[str] = []
    """Ids of panels or figures that are not interesting."""
    example: Example | None = None
    by: Likeness = "both"
    q: str = ""
    """Only results of this query are given."""
    group: Group = "panels"
    limit: int = DEFAULT_LIMIT
    cursor: str | None = None
    facets: bool = True


class CountRequest(Record):
    caller: Caller
    q: str = ""
    field: str
    """A facet's field, such as `location`."""
    limit: int = 100


class CountResult(Record):
    values: list[FacetValue] = []
    """Each counts papers."""
