"""What a caller can ask of the search. REST, SOAP and the pages all fill these in."""

from typing import Annotated

from pydantic import ConfigDict, Field

from slif.records.base import Record
from slif.records.search import DEFAULT_LIMIT, MAX_LIMIT, Group, Likeness, Sort

MAX_MARKED = 100
MAX_SUGGESTIONS = 50

Limit = Annotated[int, Field(ge=1, le=MAX_LIMIT)]
Ids = Annotated[list[str], Field(max_length=MAX_MARKED)]


class Question(Record):
    # FastAPI cannot take query parameters from a model that is built late.
    model_config = ConfigDict(defer_build=False)

    q: str = ""
    """A query, such as `type:gel protein:actin`. An empty one matches everything."""


class Paged(Question):
    group: Group = "panels"
    limit: Limit = DEFAULT_LIMIT
    cursor: str | None = None
    """The `cursor` of the page before."""
    facets: bool = True


class SearchQuestion(Paged):
    within: str = ""
    """An earlier query: only its results are searched."""
    sort: Sort = "relevance"


class SimilarQuestion(Paged):
    like: Ids = Field([])
    """Ids of interesting panels or figures."""
    unlike: Ids = Field([])
    """Ids of panels or figures that are not interesting."""
    by: Likeness = "both"


class SuggestQuestion(Question):
    limit: int = Field(10, ge=1, le=MAX_SUGGESTIONS)


class TopicsQuestion(Question):
    ids: Ids = Field([])
    """Panels or figures whose topics are wanted, in place of those of the query's results."""
    limit: Limit = 100
    panels: int = Field(4, ge=0, le=24)
    """Representative panels for each topic."""


class CountQuestion(Question):
    field: str
    """A facet's field, such as `location`."""
    limit: Limit = 100
