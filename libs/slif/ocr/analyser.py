"""The ocr stage."""

from collections.abc import Callable
from typing import Literal, Protocol

import numpy as np

from slif.analyser import Artefacts
from slif.decoding import Pixels
from slif.notation import plain
from slif.ocr.ppocr import PPOCR
from slif.records.base import Box
from slif.records.ocr import OcrRequest, OcrResult, Text
from slif.settings import Environment

CODE_VERSION = 1
MIN_SIDE = 8
"""No text fits an image that is narrower or lower, in pixels."""
KNOWN_SHARE = 0.5
"""A line is the file's own when so much of it lies under the text that the file states."""


class OcrSettings(Environment):
    ocr_engine: Literal["ppocr", "tesseract"] = "ppocr"
    """What reads the text in images. `tesseract` needs that program on PATH, and is slower and less accurate."""


class Engine(Protocol):
    @property
    def version(self) -> str: ...

    def __call__(self, pixels: Pixels, is_known: Callable[[Box], bool]) -> list[Text]:
        """The lines of the image, less those at places whose text is known."""


class TextReader:
    def __init__(self, artefacts: Artefacts) -> None:
        self._engine = _chosen_engine()

    @property
    def version(self) -> str:
        return f"{CODE_VERSION}-{self._engine.version}"

    def __call__(self, request: OcrRequest) -> OcrResult:
        pixels = request.image.pixels
        read = self._engine(pixels, _under(request.embedded, pixels)) if min(pixels.shape[:2]) >= MIN_SIDE else []
        texts = [*request.embedded, *read]
        texts = [text.model_copy(update={"text": words}) for text in texts if (words := plain(text.text))]
        return OcrResult(texts=sorted(texts, key=lambda text: (text.box.y0, text.box.x0)))


def _chosen_engine() -> Engine:
    if OcrSettings().ocr_engine == "tesseract":
        from slif.ocr.tesseract import Tesseract

        return Tesseract()
    return PPOCR()


def _under(stated: list[Text], pixels: Pixels) -> Callable[[Box], bool]:
    covered = np.zeros(pixels.shape[:2], bool)
    for text in stated:
        covered[text.box.slices] = True
    return lambda box: bool(covered[box.slices].sum() >= KNOWN_SHARE * box.area)
