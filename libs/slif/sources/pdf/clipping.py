"""Text that a page holds but does not show.

Some publishers place a figure by clipping it out of a whole page of the manuscript, whose text then lies unseen
under the article's own.
"""

import ctypes
from collections.abc import Iterator
from typing import Any

import pypdfium2.raw as pdfium
from pypdfium2 import PdfMatrix

Rectangle = tuple[float, float, float, float]

MAX_DEPTH = 12
MAX_CLIP_POINTS = 16


def clipped_text(page: Any) -> set[bytes]:
    """The addresses of the text objects whose middle is clipped away."""
    objects = (pdfium.FPDFPage_GetObject(page, index) for index in range(pdfium.FPDFPage_CountObjects(page)))
    return set(_hidden(objects, PdfMatrix(), [], depth=0))


def _hidden(objects: Iterator[Any], to_page: Any, outer: list[Rectangle], depth: int) -> Iterator[bytes]:
    for one in objects:
        kind = pdfium.FPDFPageObj_GetType(one)
        if kind not in (pdfium.FPDF_PAGEOBJ_TEXT, pdfium.FPDF_PAGEOBJ_FORM):
            continue
        clips = outer + [to_page.on_rect(*clip) for clip in _clips(one)]
        if kind == pdfium.FPDF_PAGEOBJ_FORM and depth < MAX_DEPTH:
            matrix = pdfium.FS_MATRIX()
            pdfium.FPDFPageObj_GetMatrix(one, matrix)
            parts = (pdfium.FPDFFormObj_GetObject(one, index) for index in range(pdfium.FPDFFormObj_CountObjects(one)))
            yield from _hidden(parts, PdfMatrix.from_raw(matrix).multiply(to_page), clips, depth + 1)
        elif clips:
            x, y = to_page.on_point(*_middle(one))
            if not all(left <= x <= right and bottom <= y <= top for left, bottom, right, top in clips):
                yield bytes(one)


def _middle(one: Any) -> tuple[float, float]:
    left, bottom, right, top = (ctypes.c_float() for _ in range(4))
    pdfium.FPDFPageObj_GetBounds(one, left, bottom, right, top)
    return (left.value + right.value) / 2, (bottom.value + top.value) / 2


def _clips(one: Any) -> Iterator[Rectangle]:
    """The bounds of the simple paths among those that clip an object."""
    clip = pdfium.FPDFPageObj_GetClipPath(one)
    for path in range(pdfium.FPDFClipPath_CountPaths(clip)):
        count = pdfium.FPDFClipPath_CountPathSegments(clip, path)
        if 0 < count <= MAX_CLIP_POINTS:
            xs, ys = zip(
                *(_point(pdfium.FPDFClipPath_GetPathSegment(clip, path, n)) for n in range(count)), strict=True
            )
            yield min(xs), min(ys), max(xs), max(ys)


def _point(segment: Any) -> tuple[float, float]:
    x, y = ctypes.c_float(), ctypes.c_float()
    pdfium.FPDFPathSegment_GetPoint(segment, x, y)
    return x.value, y.value
