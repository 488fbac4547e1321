"""The arguments and results that only SOAP has."""

from typing import Self

from pydantic import Field

from slif.errors import InputError
from slif.records.base import Record
from slif.records.figure import Figure
from slif.records.fluorescence import Micrograph
from slif.records.search import Hit, SearchResult
from slif.search.language import all_of, any_of, condition, negation
from slif_services.gateway.analyst import Posted
from slif_services.gateway.questions import SearchQuestion, SimilarQuestion, TopicsQuestion


class Criterion(Record):
    """Met when the field has any of the keys, or a number in the range."""

    field: str | None = None
    keys: list[str] = Field([])
    minimum: float | None = Field(None, allow_inf_nan=False)
    maximum: float | None = Field(None, allow_inf_nan=False)
    negated: bool = False

    def as_query(self) -> str:
        choices = [condition(self.field, key) for key in self.keys]
        if self.field and (self.minimum is not None or self.maximum is not None):
            bounds = ("" if bound is None else f"{bound:.15g}" for bound in (self.minimum, self.maximum))
            choices.append(condition(self.field, "..".join(bounds)))
        if not choices:
            raise InputError("a criterion needs keys, or a field and a range")
        return negation(any_of(choices)) if self.negated else any_of(choices)


class StructuredQuery(SearchQuestion):
    criteria: list[Criterion] = Field([])

    def question(self) -> SearchQuestion:
        fields = self.model_dump(exclude={"criteria"})
        parts = [criterion.as_query() for criterion in self.criteria]
        return SearchQuestion(**fields | {"q": all_of([self.q, *parts]) if parts else self.q})


class PostedFigure(Record):
    image: bytes | None = None
    caption: str = ""
    micrograph: Micrograph | None = None

    def posted(self) -> Posted:
        return Posted("", self.image, self.caption, self.micrograph)


class FigureToAnalyze(PostedFigure):
    overlay: bool = False


class FigureWithOverlay(Figure):
    overlay: bytes | None = None


class SimilarQuery(SimilarQuestion):
    example: PostedFigure | None = None


class TopicsQuery(TopicsQuestion):
    example: PostedFigure | None = None


class Links(Record):
    """Absolute URLs. `caption` is a page for people; the others give JSON or an image."""

    panel: str | None
    figure: str | None
    caption: str | None
    table: str | None
    paper: str
    image: str | None


class LinkedHit(Hit):
    links: Links

    @classmethod
    def of(cls, hit: Hit, root: str) -> Self:
        links = Links(
            panel=hit.panel_id and f"{root}/v1/panels/{hit.panel_id}",
            figure=hit.figure_id and f"{root}/v1/figures/{hit.figure_id}",
            caption=f"{root}/figures/{hit.figure_id}#caption" if hit.figure_id else f"{root}/tables/{hit.table_id}",
            table=hit.table_id and f"{root}/v1/tables/{hit.table_id}",
            paper=f"{root}/v1/papers/{hit.paper_id}",
            image=hit.image_url and root + hit.image_url,
        )
        return cls(**dict(hit), links=links)


class QueryResult(SearchResult):
    hits: list[LinkedHit]  # type: ignore[assignment]

    @classmethod
    def of(cls, result: SearchResult, root: str) -> Self:
        return cls(**dict(result) | {"hits": [LinkedHit.of(hit, root) for hit in result.hits]})
