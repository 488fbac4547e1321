from slif.assemble import panels, tile_types
from slif.assemble.draft import Draft
from slif.records.base import Box, Span
from slif.records.captions import PaperContext, Scope
from slif.records.classify import ClassifyResult, TileClass
from slif.records.figure import Figure
from slif.records.fluorescence import Micrograph
from slif.records.layout import FoundPanel, FoundTile, SplitResult
from slif.records.sources import SourceFigure, StatedPanel
from tests.lettering import Page

WHOLE, TOP, BOTTOM = Box(0, 0, 100, 200), Box(0, 0, 100, 100), Box(0, 100, 100, 200)
IMAGE = Page(100, 200).image


def draft(image=IMAGE, **source):
    scopes = [Scope(label=label, spans=[span], own=[span]) for label, span in (("A", Span(0, 4)), ("B", Span(5, 9)))]
    figure = Figure(id="f", caption="Blot Plot", scopes=scopes, width=100, height=200)
    return Draft(SourceFigure(image=image, **source), PaperContext(), image, figure)


def test_without_an_image_each_scope_is_a_panel():
    imageless = draft(None)
    assert panels.prepare(imageless) is None
    assert [(panel.label, panel.box) for panel in imageless.figure.panels] == [("A", None), ("B", None)]


def test_a_figure_keeps_one_panel_if_the_splitter_never_answers():
    unanswered = draft()
    assert panels.prepare(unanswered).pointers == ["A", "B"]
    assert [panel.box for panel in unanswered.figure.panels] == [WHOLE]


def test_a_stated_micrograph_stays_one_whatever_the_classifier_says():
    stated = draft(micrograph=Micrograph())
    assert panels.prepare(stated) is None
    tile_types.apply(
        stated, ClassifyResult(tiles=[TileClass(type="gel", confidence=0.9, embedding=b"x")], tags=["gel"])
    )
    assert [(tile.box, tile.type, tile.embedding) for tile in stated.figure.tiles] == [(WHOLE, "fluorescence", b"x")]
    assert stated.figure.tags == []


def test_stated_panels_cut_a_tile_that_spans_them():
    stated = draft(panels=[StatedPanel(label="a", box=TOP), StatedPanel(label="b", box=BOTTOM)])
    panels.apply(stated, SplitResult(panels=[FoundPanel(box=WHOLE, tiles=[FoundTile(box=WHOLE)])]))
    assert [(panel.label, panel.tiles[0].box) for panel in stated.figure.panels] == [("a", TOP), ("b", BOTTOM)]


def test_each_tile_is_classified_with_its_own_scope():
    split = draft()
    found = [FoundPanel(box=box, label=label, tiles=[FoundTile(box=box)]) for label, box in (("a", TOP), ("b", BOTTOM))]
    panels.apply(split, SplitResult(panels=found))
    request = tile_types.prepare(split)
    assert [request.scopes[tile.panel] for tile in request.tiles] == ["Blot", "Plot"]
