"""The six stages in the order in which they run."""

from collections.abc import Callable
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any, Generic, TypeVar

from slif.analyser import Analyser, Artefacts
from slif.assemble import caption, channels, panels, plots, reading, tile_types
from slif.assemble.draft import Draft
from slif.records.axes import AxesRequest, AxesResult
from slif.records.base import Record
from slif.records.captions import CaptionRequest, CaptionResult
from slif.records.classify import ClassifyRequest, ClassifyResult
from slif.records.fluorescence import LocationRequest, LocationResult
from slif.records.layout import SplitRequest, SplitResult
from slif.records.ocr import OcrRequest, OcrResult

Request = TypeVar("Request", bound=Record)
Result = TypeVar("Result", bound=Record)


@dataclass(frozen=True)
class Stage(Generic[Request, Result]):
    name: str
    implementation: str
    """Named, not imported: a service loads only its own analyser, and a cluster's worker none."""
    request_type: type[Request]
    result_type: type[Result]
    prepare: Callable[[Draft], Request | None]
    """The request for this figure, or None when the stage has nothing to do."""
    apply: Callable[[Draft, Result], None]

    def load(self, artefacts: Artefacts) -> Analyser[Request, Result]:
        analyser: Analyser[Request, Result] = resolve_name(self.implementation)(artefacts)
        return analyser


OCR = Stage("ocr", "slif.ocr.analyser:TextReader", OcrRequest, OcrResult, reading.prepare, reading.apply)
STAGES: tuple[Stage[Any, Any], ...] = (
    OCR,
    Stage(
        "caption-ner",
        "slif.captions.analyser:CaptionAnalyser",
        CaptionRequest,
        CaptionResult,
        caption.prepare,
        caption.apply,
    ),
    Stage("splitter", "slif.layout.analyser:Splitter", SplitRequest, SplitResult, panels.prepare, panels.apply),
    Stage(
        "panel-classifier",
        "slif.classify.analyser:PanelClassifier",
        ClassifyRequest,
        ClassifyResult,
        tile_types.prepare,
        tile_types.apply,
    ),
    Stage(
        "subcellular-location",
        "slif.fluorescence.analyser:LocationAnalyser",
        LocationRequest,
        LocationResult,
        channels.prepare,
        channels.apply,
    ),
    Stage("axis-detector", "slif.axes.analyser:AxisDetector", AxesRequest, AxesResult, plots.prepare, plots.apply),
)
