"""Runs the location stage on the labelled panels and tiles, so that the splitter's faults do not count."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from slif.analyser import NoArtefacts
from slif.assemble import caption, channels, reading
from slif.assemble.draft import Draft
from slif.assemble.tile_texts import give_texts
from slif.captions.analyser import CaptionAnalyser
from slif.fluorescence.analyser import LocationAnalyser
from slif.images import FigureImage
from slif.records.captions import PaperContext
from slif.records.figure import Figure, Panel, Tile
from slif.records.sources import SourceFigure
from training.fluorescence.corpus import fluorescence_tiles, read_lines, read_texts

Truth = dict[str, Any]


def drafts(data: Path, split: str, cache: Path) -> Iterator[tuple[Draft, Truth]]:
    """Each figure with a fluorescence tile, ready for the location stage."""
    captions = CaptionAnalyser(NoArtefacts())
    for truth in read_lines(data / f"figures/{split}.jsonl"):
        if fluorescence_tiles(truth):
            image = FigureImage.from_bytes((data / truth["image"]).read_bytes())
            figure = Figure(id=truth["id"], caption=truth["caption"], width=truth["width"], height=truth["height"])
            draft = Draft(SourceFigure(caption=figure.caption, image=image), PaperContext(), image, figure)
            reading.apply(draft, read_texts(image, cache))
            if request := caption.prepare(draft):
                caption.apply(draft, captions(request))
            figure.panels = [_panel(panel) for panel in truth["panels"]]
            give_texts(figure)
            yield draft, truth


def locate(draft: Draft, analyser: LocationAnalyser) -> Figure:
    if request := channels.prepare(draft):
        channels.apply(draft, analyser(request))
    return draft.figure


def _panel(truth: Truth) -> Panel:
    tiles = [Tile(box=tile["box"], type=tile["type"]) for tile in truth["tiles"]]
    return Panel(label=truth["label"], box=truth["box"], tiles=tiles)
