"""The default engine: models that derive from PP-OCRv6, on ONNX Runtime."""

import re
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from slif.analyser import checksum
from slif.decoding import Pixels
from slif.ocr.detection import LineFinder
from slif.ocr.recognition import LineReader
from slif.records.base import Box
from slif.records.ocr import Text

DETECTOR = Path(__file__).with_name("detector.onnx")
RECOGNISER = Path(__file__).with_name("recogniser.onnx")
MIN_CONFIDENCE = 0.7
_PATTERN = re.compile(r"([mrw08])\1{3,}", re.IGNORECASE)
"""What hatching and rows of markers are read as."""


class PPOCR:
    @property
    def version(self) -> str:
        return f"ppocr.{checksum(DETECTOR)}.{checksum(RECOGNISER)}"

    @cached_property
    def _find(self) -> LineFinder:
        return LineFinder(DETECTOR)

    @cached_property
    def _reader(self) -> LineReader:
        return LineReader(RECOGNISER)

    def __call__(self, pixels: Pixels, is_known: Callable[[Box], bool]) -> list[Text]:
        height, width = pixels.shape[:2]
        strips = [strip for strip in self._find(pixels) if not is_known(strip.box(width, height))]
        return [
            Text(box=strip.box(width, height), text=text, confidence=round(confidence, 3), angle=round(strip.angle))
            for strip, text, confidence in self._reader.read(pixels, strips)
            if confidence >= MIN_CONFIDENCE and not _PATTERN.fullmatch(text)
        ]
