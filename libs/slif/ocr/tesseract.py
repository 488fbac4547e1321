"""Tesseract as an engine. It reads only horizontal text."""

import os
from collections.abc import Callable
from functools import cached_property
from statistics import fmean

import pytesseract

from slif.decoding import Pixels
from slif.errors import UnavailableError
from slif.records.base import Box
from slif.records.ocr import Text

SPARSE_TEXT = "--psm 11"
TIMEOUT_SECONDS = 120
MIN_CONFIDENCE = 0.3


class Tesseract:
    def __init__(self) -> None:
        os.environ.setdefault("OMP_THREAD_LIMIT", "1")  # Figures already run side by side.

    @cached_property
    def version(self) -> str:
        try:
            return f"tesseract-{pytesseract.get_tesseract_version()}"
        except pytesseract.TesseractNotFoundError as error:
            raise UnavailableError("SLIF_OCR_ENGINE is tesseract, but no `tesseract` program is on PATH") from error

    def __call__(self, pixels: Pixels, is_known: Callable[[Box], bool]) -> list[Text]:
        _ = self.version  # Names the cause when the program is missing.
        table = pytesseract.image_to_data(
            pixels, config=SPARSE_TEXT, output_type=pytesseract.Output.DICT, timeout=TIMEOUT_SECONDS
        )
        lines: dict[tuple[int, int, int], list[Text]] = {}
        for values in zip(*table.values(), strict=True):
            row = dict(zip(table, values, strict=True))
            if row["text"].strip() and row["conf"] >= 100 * MIN_CONFIDENCE:
                box = Box(row["left"], row["top"], row["left"] + row["width"], row["top"] + row["height"])
                word = Text(box=box, text=row["text"], confidence=row["conf"] / 100)
                lines.setdefault((row["block_num"], row["par_num"], row["line_num"]), []).append(word)
        return [line for line in map(_joined, lines.values()) if not is_known(line.box)]


def _joined(words: list[Text]) -> Text:
    return Text(
        box=Box.around(word.box for word in words),
        text=" ".join(word.text for word in words),
        confidence=round(fmean(word.confidence for word in words), 3),
    )
