"""The procedures. Each one's name, parameter, annotations and docstring go into the WSDL."""

import base64

from slif.records.search import CountResult, Example, SuggestResult
from slif.records.topics import TopicsResult
from slif_services.gateway.context import Visit
from slif_services.gateway.questions import CountQuestion, SimilarQuestion, SuggestQuestion, TopicsQuestion
from slif_services.gateway.soap import locations
from slif_services.gateway.soap.messages import (
    FigureToAnalyze,
    FigureWithOverlay,
    PostedFigure,
    QueryResult,
    SimilarQuery,
    StructuredQuery,
    TopicsQuery,
)
from slif_services.gateway.views import FigureView, PanelInFigure, PaperView, TableView


def query(visit: Visit, query: StructuredQuery) -> QueryResult:
    """Find panels, figures, papers or tables. All criteria must be met; of a criterion's keys, any."""
    return QueryResult.of(visit.library.search(query.question()), visit.root)


def analyze(visit: Visit, figure: FigureToAnalyze) -> FigureWithOverlay:
    """Analyse a figure without storing it."""
    with visit.analyst() as analyst:
        found = analyst.figure(figure.posted(), overlay=figure.overlay)
    overlay = base64.b64decode(found.overlay.partition(",")[2]) if found.overlay else None
    return FigureWithOverlay(**dict(found) | {"overlay": overlay})


def suggest(visit: Visit, query: SuggestQuestion) -> SuggestResult:
    """Complete the last word of a query, within the results of the rest."""
    return visit.library.suggest(query)


def count(visit: Visit, query: CountQuestion) -> CountResult:
    """Count a query's papers by the values of one field."""
    return visit.library.count(query)


def similar(visit: Visit, query: SimilarQuery) -> QueryResult:
    """Find more like the marked panels or figures, or like an example image."""
    question = SimilarQuestion(**query.model_dump(exclude={"example"}))
    return QueryResult.of(visit.library.similar(question, _example(visit, query.example)), visit.root)


def topics(visit: Visit, query: TopicsQuery) -> TopicsResult:
    """List the topics of a query's results, of some panels or figures, or of an example image."""
    question = TopicsQuestion(**query.model_dump(exclude={"example"}))
    return visit.library.topics(question, _example(visit, query.example))


def get_paper(visit: Visit, id: str) -> PaperView:
    """A paper with its figures and tables, by its id, PMCID, DOI or PMID."""
    return visit.library.paper(id)


def get_figure(visit: Visit, id: str) -> FigureView:
    """A stored figure."""
    return visit.library.figure(id)


def get_panel(visit: Visit, id: str) -> PanelInFigure:
    """A stored panel."""
    return visit.library.panel(id)


def get_table(visit: Visit, id: str) -> TableView:
    """A stored table."""
    return visit.library.table(id)


def _example(visit: Visit, figure: PostedFigure | None) -> Example | None:
    if figure is None:
        return None
    with visit.analyst() as analyst:
        return analyst.example(figure.posted())


PROCEDURES = (
    query,
    analyze,
    suggest,
    count,
    similar,
    topics,
    get_paper,
    get_figure,
    get_panel,
    get_table,
    *locations.PROCEDURES,
)
