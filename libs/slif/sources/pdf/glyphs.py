"""A page's characters, gathered into runs of one style without a space."""

import ctypes
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from statistics import median
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from slif.records.base import Box
from slif.sources.pdf.geometry import POINT, turned
from slif.sources.pdf.symbols import mend

ASCENT, DESCENT = 0.78, 0.22
MAX_SLANT = math.radians(4)
WATERMARK_SIZE = 24 * POINT
LINE_END_HYPHEN = 0x02
BOLD_NAME = re.compile(r"bold|black|heavy|demi|medi|[-.,](?:bd?|sb)(?:i|it|cn)?(?:\+\w+)?$|cmbx|sfbx", re.IGNORECASE)
PLAIN_NAME = re.compile(r"regular|light|book|roman$|math|symbol", re.IGNORECASE)
LEAST_BOLD_WEIGHT = 550


class Style(NamedTuple):
    font: str
    size: int
    bold: bool
    turn: int | None
    """None for slanted text."""


@dataclass(slots=True, eq=False)
class Run:
    text: str
    box: Box
    """In the frame in which it is upright."""
    baseline: int
    style: Style
    spaced: bool
    """Whether a space comes before it."""
    legible: bool
    """False when its font does not say which characters its glyphs are."""


class Glyphs:
    def __init__(self, textpage: Any, left: float, top: float, scale: float) -> None:
        self.textpage, self.left, self.top, self.scale = textpage, left, top, scale
        self.watermarks: list[int] = []
        """A character of each large, slanted text."""
        self._numbers = [ctypes.c_double() for _ in range(4)]

    def runs(self, hidden: set[bytes]) -> list[Run]:
        """Without the text objects whose addresses are in `hidden`."""
        styles: dict[bytes, Style] = {}
        runs = []
        for first, last, text, owner, spaced in self._pieces():
            if owner in hidden:
                continue
            style = styles.get(owner) or styles.setdefault(owner, self._style(first))
            if style.turn is not None:
                runs += self._unbroken(first, last, text, style, spaced)
            elif style.size >= WATERMARK_SIZE:
                self.watermarks.append(first)
        return runs

    def _unbroken(self, first: int, last: int, text: str, style: Style, spaced: bool) -> list[Run]:
        """A text object may leap to the next cell of a table without a space."""
        run = self._run(first, last, text, style, spaced)
        if first == last or run.box.width < style.size * (0.7 * len(text) + 1):
            return [run]
        return [self._run(at, at, one, style, spaced and at == first) for at, one in enumerate(text, first)]

    def _pieces(self) -> Iterator[tuple[int, int, str, bytes, bool]]:
        """First and last index, text, the address of the text object, and whether a space comes first."""
        textpage, unicode_at, object_at = self.textpage, pdfium.FPDFText_GetUnicode, pdfium.FPDFText_GetTextObject
        text, first, owner, spaced = "", 0, b"", True
        count = pdfium.FPDFText_CountChars(textpage)
        for index in range(count):
            code = unicode_at(textpage, index)
            character = "-" if code == LINE_END_HYPHEN else chr(code) if code <= 0x10FFFF else "\0"
            address = b"" if character.isspace() else bytes(object_at(textpage, index))
            if text and (address != owner or code == LINE_END_HYPHEN):
                hyphen = address == owner
                yield first, index - 1 + hyphen, text + "-" * hyphen, owner, spaced
                text, spaced = "", hyphen
                if hyphen:
                    continue
            if not address:
                spaced = True
            elif text:
                text += character
            else:
                text, first, owner = character, index, address
        if text:
            yield first, count - 1, text, owner, spaced

    def _style(self, index: int) -> Style:
        matrix, name = pdfium.FS_MATRIX(), ctypes.create_string_buffer(128)
        pdfium.FPDFText_GetMatrix(self.textpage, index, matrix)
        pdfium.FPDFText_GetFontInfo(self.textpage, index, name, len(name), None)
        font = re.sub(r"^[A-Z]{6}\+", "", name.value.decode("latin-1"))
        stated = pdfium.FPDFText_GetFontSize(self.textpage, index)
        angle = math.atan2(stated * matrix.b, stated * matrix.a)
        quarters = round(angle / (math.pi / 2))
        turn = quarters % 4 if abs(angle - quarters * math.pi / 2) < MAX_SLANT else None
        height = abs(matrix.a * matrix.d - matrix.b * matrix.c) / (math.hypot(matrix.a, matrix.b) or 1)
        size = round(abs(stated) * height * self.scale)
        if size < 2 * POINT:  # Bitmap fonts keep their size in their glyphs.
            size = max(POINT, round(1.4 * turned(self._box(index), turn or 0).height))
        heavy = pdfium.FPDFText_GetFontWeight(self.textpage, index) >= self._bold_weight
        return Style(font, size, bool(BOLD_NAME.search(font) or (heavy and not PLAIN_NAME.search(font))), turn)

    @cached_property
    def _bold_weight(self) -> float:
        """Weights are estimated from stems, so they mean something only beside the page's usual one."""
        sample = range(0, pdfium.FPDFText_CountChars(self.textpage), 37)
        weights = [weight for at in sample if (weight := pdfium.FPDFText_GetFontWeight(self.textpage, at)) > 0]
        return max(LEAST_BOLD_WEIGHT, 1.3 * median(weights or [0]))

    def _run(self, first: int, last: int, text: str, style: Style, spaced: bool) -> Run:
        x, y = self._numbers[:2]
        pdfium.FPDFText_GetCharOrigin(self.textpage, first, x, y)
        across, down = round((x.value - self.left) * self.scale), round((self.top - y.value) * self.scale)
        start, baseline, _, _ = turned(Box(across, down, across, down), style.turn or 0)
        end = max(start + 1, turned(self._box(last), style.turn or 0).x1)
        box = Box(start, baseline - round(ASCENT * style.size), end, baseline + round(DESCENT * style.size))
        text = mend(text, style.font)
        legible = text.isprintable() and not pdfium.FPDFText_HasUnicodeMapError(self.textpage, last)
        return Run(text, box, baseline, style, spaced, legible)

    def _box(self, index: int) -> Box:
        pdfium.FPDFText_GetCharBox(self.textpage, index, *self._numbers)
        left, right, bottom, top = self._numbers
        return Box(
            round((left.value - self.left) * self.scale),
            round((self.top - top.value) * self.scale),
            round((right.value - self.left) * self.scale),
            round((self.top - bottom.value) * self.scale),
        )
