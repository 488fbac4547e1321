"""The default engine: models that derive from PP-OCRv6, on ONNX Runtime."""

from functools import cached_property
from pathlib import Path

from slif.decoding import Pixels
from slif.ocr.detection import LineFinder
from slif.ocr.recognition import LineReader
from slif.records.ocr import Text

DETECTOR = Path(__file__).with_name("detector.onnx")
RECOGNISER = Path(__file__).with_name("recogniser.onnx")
MIN_CONFIDENCE = 0.6


class PPOCR:
    version = "ppocr-2"

    @cached_property
    def _find(self) -> LineFinder:
        return LineFinder(DETECTOR)

    @cached_property
    def _reader(self) -> LineReader:
        return LineReader(RECOGNISER)

    def __call__(self, pixels: Pixels) -> list[Text]:
        height, width = pixels.shape[:2]
        strips = self._find(pixels)
        return [
            Text(box=strip.box(width, height), text=text, confidence=round(confidence, 3), angle=round(strip.angle))
            for strip, text, confidence in self._reader.read(pixels, strips)
            if confidence >= MIN_CONFIDENCE
        ]
