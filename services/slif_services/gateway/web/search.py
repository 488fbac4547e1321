"""The home page, the results and the topics."""

from dataclasses import dataclass
from typing import Annotated, Any, get_args
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Request
from fastapi.responses import HTMLResponse

from slif.errors import NotFoundError
from slif.identity import figure_id_of
from slif.records.search import Condition, Group, Likeness, SearchResult, Sort
from slif.records.topics import Topic
from slif.search.fields import FIELDS
from slif.search.language import Not, Term, all_of, condition, negation, parse
from slif_services.gateway.context import Reading
from slif_services.gateway.library import Library
from slif_services.gateway.questions import Ids, Question, SearchQuestion, SimilarQuestion, TopicsQuestion
from slif_services.gateway.web import wording
from slif_services.gateway.web.rendering import page

PAGE_SIZE = 24
EXAMPLES = ("type:gel protein:actin", "protein:LAMP1 location:punctate", "x:time y:survival")
# With one of these in the query, the page points at the tile that matched.
TILE_FIELDS = frozenset(["type", "kind", "location", "go", "shown", "x", "y", "resolution", "pixels"])

router = APIRouter()


class State(Question):
    """All that a page of results depends on, and so all that its URL holds."""

    group: Group = "panels"
    sort: Sort = "relevance"
    like: Ids = []
    unlike: Ids = []
    by: Likeness = "both"
    cursor: str | None = None

    @property
    def is_feedback(self) -> bool:
        return bool(self.like or self.unlike)

    def url(self, path: str = "/search", **changes: Any) -> str:
        """Any change leads back to the first page."""
        fields = self.model_copy(update={"cursor": None}).model_dump(exclude_defaults=True) | changes
        return f"{path}?{urlencode({name: value for name, value in fields.items() if value}, doseq=True)}".rstrip("?")

    def narrowed(self, added: str, *, negated: bool = False) -> str:
        return self.url(q=f"{all_of([self.q])} {negation(added) if negated else added}".strip())

    def unmarked(self, name: str) -> str:
        return self.url(like=[n for n in self.like if n != name], unlike=[n for n in self.unlike if n != name])

    def ask(self, library: Library) -> SearchResult:
        fields = dict(self) | {"limit": PAGE_SIZE}
        if self.is_feedback:
            return library.similar(SimilarQuestion.model_validate(fields))
        return library.search(SearchQuestion.model_validate(fields))


@dataclass(frozen=True)
class Chip:
    condition: Condition
    field: str
    value: str


@dataclass(frozen=True)
class Marked:
    id: str
    liked: bool
    name: str
    url: str
    image_url: str | None


@router.get("/")
def home(request: Request, library: Reading) -> HTMLResponse:
    everything = library.search(SearchQuestion(limit=1))
    facets = {facet.field: facet.values for facet in everything.facets}
    samples = {
        value.value: library.search(SearchQuestion(q=value.condition, limit=8, facets=False)).hits
        for value in facets.get("type", [])
    }
    papers = library.search(SearchQuestion(group="papers", limit=1, facets=False))
    examples = [q for q in EXAMPLES if library.search(SearchQuestion(q=q, limit=1, facets=False)).total]
    return page(
        request, "home", examples=examples, panels=everything.total, papers=papers.total, facets=facets, samples=samples
    )


@router.get("/search")
def results(request: Request, library: Reading, state: Annotated[State, Query()]) -> HTMLResponse:
    result = state.ask(library)
    topic = _topic_asked_for(library, result.conditions)
    return page(
        request,
        "results",
        state=state,
        result=result,
        groups=get_args(Group),
        chips=[_chip(found, result, topic) for found in result.conditions],
        applied={found.text for found in result.conditions},
        marked=[mark for name in (*state.like, *state.unlike) if (mark := _marked(library, name, name in state.like))],
        point_at_tiles=any(found.field in TILE_FIELDS and not found.negated for found in result.conditions),
        topic=topic,
        related=[value for facet in result.facets if facet.field == "topic" for value in facet.values],
    )


@router.get("/topics")
def topics(request: Request, library: Reading, q: str = "") -> HTMLResponse:
    return page(request, "topics", result=library.topics(TopicsQuestion(q=q)))


@router.get("/help")
def help_page(request: Request) -> HTMLResponse:
    return page(request, "help", fields=FIELDS)


def _single_term(found: Condition) -> Term | None:
    node = parse(found.text).parts[0]
    node = node.part if isinstance(node, Not) else node
    return node if isinstance(node, Term) else None


def _topic_asked_for(library: Library, conditions: list[Condition]) -> Topic | None:
    for found in conditions:
        if found.field == "topic" and (term := _single_term(found)):
            topics = library.topics(TopicsQuestion(q=condition("topic", term.value), limit=1, panels=0)).topics
            return next((topic for topic in topics if topic.id == term.value), None)
    return None


def _chip(found: Condition, result: SearchResult, topic: Topic | None) -> Chip:
    term = _single_term(found)
    if term is None or term.field is None:
        return Chip(found, "", found.text.removeprefix("-") if found.negated else found.text)
    value = wording.value_name(term.value, term.field)
    if term.field == "topic" and topic and topic.id == term.value:
        value = topic.title
    elif term.field == "paper" and result.hits and not found.negated:
        value = result.hits[0].reference.title or value
    return Chip(found, wording.field_name(term.field), value)


def _marked(library: Library, name: str, liked: bool) -> Marked | None:
    try:
        figure = library.figure(figure_id_of(name) or name)
    except NotFoundError:
        return None
    for panel in figure.panels:
        if panel.id == name:
            url = f"/figures/{figure.id}?panel={name}"
            return Marked(name, liked, wording.part_name(figure.label, panel.label), url, panel.image_url)
    return Marked(name, liked, wording.part_name(figure.label), f"/figures/{figure.id}", figure.image_url)
