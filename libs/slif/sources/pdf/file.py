"""The PDF file itself: opening it, reading a page's lines and rendering a part of a page."""

import math
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium

from slif.decoding import Pixels
from slif.errors import InputError
from slif.records.base import Box
from slif.sources.limits import MAX_PDF_PAGE_CHARACTERS, MAX_PDF_PAGES, check_count
from slif.sources.pdf.clipping import clipped_text
from slif.sources.pdf.geometry import POINT, turned
from slif.sources.pdf.glyphs import Glyphs
from slif.sources.pdf.pages import Page

# A poster is treated as if it were shrunk to this.
LONGEST_SIDE = 1_200 * POINT
SMALLEST_PAPER = 400 * POINT
FULL_PAGE_SHARE = 0.85

_one_at_a_time = threading.Lock()  # PDFium is not thread-safe, even for different files.


class PdfFile:
    def __init__(self, document: Any) -> None:
        self._document = document
        self._open: tuple[int, Any] | None = None

    def __len__(self) -> int:
        return len(self._document)

    def metadata(self, key: str) -> str:
        try:
            return str(self._document.get_metadata_value(key))
        except UnicodeError:
            return ""

    def read_page(self, index: int) -> Page:
        page = self._page(index)
        left, bottom, right, top = page.get_bbox()
        scale = _scale(page)
        with closing(page.get_textpage()) as textpage:
            check_count(textpage.count_chars(), MAX_PDF_PAGE_CHARACTERS, "characters on a page")
            glyphs = Glyphs(textpage.raw, left, top, scale)
            runs = glyphs.runs(clipped_text(page.raw))
        box = Box(0, 0, round((right - left) * scale), round((top - bottom) * scale))
        return Page.of_runs(index, box, page.get_rotation() // 90, runs, glyphs.watermarks)

    def render(self, page: Page, box: Box, turn: int, scale: float) -> Pixels:
        """`box` is in the frame of `turn`, and `scale` in pixels for each of its units."""
        source = self._page(page.index)
        self._hide(source, page.watermarks)
        part = turned(box, -turn)
        x, y, width, height = (round(value * scale) for value in (part.x0, part.y0, part.width, part.height))
        bitmap = pypdfium2.PdfBitmap.new_native(
            max(1, width), max(1, height), pdfium.FPDFBitmap_BGR, rev_byteorder=True
        )
        with closing(bitmap):
            pixels: Pixels = bitmap.to_numpy()
            pixels[:] = 255
            whole = math.ceil(page.box.width * scale), math.ceil(page.box.height * scale)
            unrotate = -source.get_rotation() // 90 % 4
            pdfium.FPDF_RenderPageBitmap(bitmap, source, -x, -y, *whole, unrotate, pdfium.FPDF_REVERSE_BYTE_ORDER)
            return np.rot90(pixels, -turn).copy()

    def is_scan(self, page: Page) -> bool:
        """Whether images fill a page of paper's size. A figure saved as a PDF has its own size."""
        short, long = sorted((page.box.width, page.box.height))
        if short < SMALLEST_PAPER or not 1.25 < long / short < 1.7:
            return False
        source = self._page(page.index)
        bounds = (image.get_bounds() for image in source.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE], max_depth=2))
        area = sum((right - left) * (top - bottom) for left, bottom, right, top in bounds)
        return bool(area > FULL_PAGE_SHARE * math.prod(source.get_size()))

    def _page(self, index: int) -> Any:
        """The last page stays open, with its decoded images."""
        if not self._open or self._open[0] != index:
            if self._open:
                self._open[1].close()
            self._open = None
            self._open = index, self._document[index]
        return self._open[1]

    @staticmethod
    def _hide(source: Any, characters: list[int]) -> None:
        if characters:
            with closing(source.get_textpage()) as textpage:
                for index in characters:
                    pdfium.FPDFPageObj_SetIsActive(pdfium.FPDFText_GetTextObject(textpage, index), False)


@contextmanager
def open_pdf(data: bytes) -> Iterator[PdfFile]:
    with _one_at_a_time:
        try:
            document = pypdfium2.PdfDocument(data)
        except pypdfium2.PdfiumError as error:
            if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
                raise InputError("the PDF is encrypted; save a copy without its password") from error
            raise InputError("not a readable PDF: it is damaged or cut short") from error
        with closing(document):
            check_count(len(document), MAX_PDF_PAGES, "pages")
            yield PdfFile(document)


def _scale(page: Any) -> float:
    return float(min(POINT, LONGEST_SIDE / max(1, *page.get_size())))
