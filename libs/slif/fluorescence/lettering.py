"""Reads the colours in which labels are printed: authors name a channel in its own colour."""

import re
from collections.abc import Iterator

import cv2
import numpy as np

from slif.decoding import Pixels
from slif.fluorescence.planes import brightest, darkest
from slif.records.base import Span
from slif.records.captions import Colour
from slif.records.ocr import Text

WORD = re.compile(r"[^\s/,;|+]+")
LEAST_CHROMA = 55
LEAST_COLOURED_SHARE = 0.3
# The hue, in degrees, up to which each colour reaches.
HUES: dict[int, Colour] = {28: "red", 70: "yellow", 165: "green", 203: "cyan", 268: "blue", 335: "magenta", 360: "red"}


def coloured_spans(image: Pixels, text: Text) -> list[tuple[Span, Colour]]:
    """Neighbouring words of one colour are joined."""
    spans: list[tuple[Span, Colour]] = []
    for word, colour in _coloured_words(image, text):
        if spans and spans[-1][1] == colour and text.text[spans[-1][0].end : word.start] in ("-", " ", "/"):
            word = Span(spans.pop()[0].start, word.end)
        spans.append((word, colour))
    return spans


def _coloured_words(image: Pixels, text: Text) -> Iterator[tuple[Span, Colour]]:
    line = np.ascontiguousarray(np.rot90(image[text.box.slices], -round(text.angle / 90)))
    if not line.size or (brightest(line) - darkest(line)).max() < LEAST_CHROMA:
        return
    on_paper = np.median(darkest(line)) > 140
    stroke = np.ones((max(3, len(line) // 3) | 1,) * 2, np.uint8)
    strength = brightest(
        np.asarray(cv2.morphologyEx(line, cv2.MORPH_BLACKHAT if on_paper else cv2.MORPH_TOPHAT, stroke))
    )
    inked = np.flatnonzero((strength > LEAST_CHROMA).sum(axis=0) > 0)
    for word in WORD.finditer(text.text) if inked.size else ():
        # Where a word stands is estimated from its letters, so its ends are left out.
        shares = (np.array(word.span()) + np.array([0.15, -0.15]) * len(word[0])) / len(text.text)
        left, right = (inked[0] + shares * (inked[-1] - inked[0])).astype(int)
        part = strength[:, left : right + 1]
        if colour := _colour_of(line[:, left : right + 1][part > max(LEAST_CHROMA, 0.6 * part.max())]):
            yield Span(*word.span()), colour


def _colour_of(ink: Pixels) -> Colour | None:
    """`ink` is (count, 3)."""
    chroma = np.ptp(ink, axis=1)
    coloured = ink[(chroma > LEAST_CHROMA) & (chroma > 0.35 * ink.max(axis=1))]
    if len(coloured) < max(4, LEAST_COLOURED_SHARE * len(ink)):
        return None
    hue = 2 * int(cv2.cvtColor(np.median(coloured, axis=0).astype(np.uint8)[None, None], cv2.COLOR_RGB2HSV)[0, 0, 0])
    return next(colour for limit, colour in HUES.items() if hue <= limit)
