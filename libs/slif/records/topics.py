"""What the query service is asked and answers about topics."""

from slif.records.access import Caller
from slif.records.base import Record
from slif.records.search import Example, Hit


class Weighted(Record):
    text: str
    weight: float
    condition: str
    """The query that finds it."""


class Topic(Record):
    id: str
    """Holds the model's version, so it means nothing to a later model. `topic:ID` finds its panels."""
    title: str
    weight: float = 0.0
    """Its share of what was asked about."""
    words: list[Weighted] = []
    proteins: list[Weighted] = []
    panels: list[Hit] = []
    """Representative panels."""


class TopicsRequest(Record):
    """Asks for the topics of `ids`, else of `example`, else of the results of `q` (`protein:NAME` for a protein's)."""

    caller: Caller
    q: str = ""
    ids: list[str] = []
    """Panels or figures."""
    example: Example | None = None
    limit: int = 100
    panels: int = 4
    """Representative panels for each topic."""


class TopicsResult(Record):
    model: str | None = None
    """The model's version; null until one is fitted."""
    topics: list[Topic] = []
    words: list[Weighted] = []
    """Words that suit `ids` or `example`: a description for an image without a caption."""
    proteins: list[Weighted] = []
