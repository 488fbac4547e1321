"""A figure on its way through the pipeline."""

from dataclasses import dataclass

from slif.images import FigureImage
from slif.records.captions import PaperContext
from slif.records.figure import Figure
from slif.records.sources import SourceFigure


@dataclass
class Draft:
    source: SourceFigure
    context: PaperContext
    image: FigureImage | None
    """None when the source has none, or one that cannot be decoded."""
    figure: Figure
