"""Everything that one caller can find and read. REST, SOAP and the pages have no other way to the records."""

from dataclasses import dataclass

from slif.errors import ForbiddenError, NotFoundError
from slif.records.access import Caller
from slif.records.base import Box
from slif.records.captions import Colour
from slif.records.figure import Figure, Panel
from slif.records.paper import Paper, Table
from slif.records.search import (
    CountRequest,
    CountResult,
    Example,
    SearchRequest,
    SearchResult,
    SimilarRequest,
    SuggestRequest,
    SuggestResult,
)
from slif.records.topics import TopicsRequest, TopicsResult
from slif.search.api import QueryApi
from slif.store.papers import Papers, StoredFigure
from slif_services.gateway.licences import Licences
from slif_services.gateway.pictures import Picture
from slif_services.gateway.questions import (
    CountQuestion,
    SearchQuestion,
    SimilarQuestion,
    SuggestQuestion,
    TopicsQuestion,
)
from slif_services.gateway.views import FigureView, PanelInFigure, PanelView, PaperView, TableView


@dataclass(frozen=True)
class Library:
    papers: Papers
    query: QueryApi
    licences: Licences
    caller: Caller

    def search(self, question: SearchQuestion) -> SearchResult:
        return self.run_search(SearchRequest(caller=self.caller, **dict(question)))

    def run_search(self, request: SearchRequest) -> SearchResult:
        result = self.query.search(request)
        self.licences.strip(result.hits, self.caller)
        return result

    def similar(self, question: SimilarQuestion, example: Example | None = None) -> SearchResult:
        result = self.query.similar(SimilarRequest(caller=self.caller, example=example, **dict(question)))
        self.licences.strip(result.hits, self.caller)
        return result

    def topics(self, question: TopicsQuestion, example: Example | None = None) -> TopicsResult:
        result = self.query.topics(TopicsRequest(caller=self.caller, example=example, **dict(question)))
        self.licences.strip([hit for topic in result.topics for hit in topic.panels], self.caller)
        return result

    def suggest(self, question: SuggestQuestion) -> SuggestResult:
        return self.query.suggest(SuggestRequest(caller=self.caller, **dict(question)))

    def count(self, question: CountQuestion) -> CountResult:
        return self.query.count(CountRequest(caller=self.caller, **dict(question)))

    def paper(self, name: str) -> PaperView:
        paper, figures, tables, image_keys = self.papers.paper(name, self.caller)
        return PaperView(
            **paper.model_dump(include={"id", "reference", "abstract", "public"}),
            own=paper.owner == self.caller.owner,
            figures=[self._figure_view(paper, figure, figure.id in image_keys) for figure in figures],
            tables=[_table_view(paper, table) for table in tables],
        )

    def figure(self, figure_id: str) -> FigureView:
        paper, figure, image = self.papers.figure(figure_id, self.caller)
        return self._figure_view(paper, figure, image is not None)

    def panel(self, panel_id: str) -> PanelInFigure:
        (paper, figure, image), panel = self.papers.panel(panel_id, self.caller)
        view = _panel_view(figure, panel, image is not None and not self.licences.withholds(paper, self.caller))
        return PanelInFigure(
            **dict(view), figure_id=figure.id, figure_label=figure.label, paper_id=paper.id, reference=paper.reference
        )

    def table(self, table_id: str) -> TableView:
        return _table_view(*self.papers.table(table_id, self.caller))

    def figure_picture(self, figure_id: str, side: int | None) -> Picture:
        return self._picture(self.papers.figure(figure_id, self.caller), None, side)

    def panel_picture(self, panel_id: str, side: int | None) -> Picture:
        stored, panel = self.papers.panel(panel_id, self.caller)
        return self._picture(stored, panel.box, side)

    def tile_picture(self, panel_id: str, index: int, channel: Colour | None, side: int | None) -> Picture:
        stored, panel = self.papers.panel(panel_id, self.caller)
        if index >= len(panel.tiles):
            raise NotFoundError(f"the panel {panel_id} has no tile {index}")
        palette = tuple(found.colour for found in panel.tiles[index].channels)
        if channel and channel not in palette:
            raise NotFoundError(f"this tile has no {channel} channel")
        return self._picture(stored, panel.tiles[index].box, side)._replace(palette=palette, channel=channel)

    def _picture(self, stored: StoredFigure, box: Box | None, side: int | None) -> Picture:
        paper, figure, image = stored
        if image is None:
            raise NotFoundError(f"the figure {figure.id} has no image")
        if self.licences.withholds(paper, self.caller):
            raise ForbiddenError(f"this image is withheld: its licence is {paper.reference.license or 'unknown'}")
        whole = Box(0, 0, figure.width or 0, figure.height or 0)
        return Picture(image.key, whole, box or whole, side)

    def _figure_view(self, paper: Paper, figure: Figure, has_image: bool) -> FigureView:
        shown = has_image and not self.licences.withholds(paper, self.caller)
        return FigureView(
            **dict(figure) | {"panels": [_panel_view(figure, panel, shown) for panel in figure.panels]},
            paper_id=paper.id,
            reference=paper.reference,
            image_url=f"/v1/figures/{figure.id}/image" if shown else None,
        )


def _panel_view(figure: Figure, panel: Panel, shown: bool) -> PanelView:
    scope = figure.text_of(figure.scope_of(panel).spans)
    return PanelView(**dict(panel), scope=scope, image_url=f"/v1/panels/{panel.id}/image" if shown else None)


def _table_view(paper: Paper, table: Table) -> TableView:
    return TableView(**dict(table), paper_id=paper.id, reference=paper.reference, csv_url=f"/v1/tables/{table.id}/csv")
