"""Text as a mask of ink, in the fonts that figures use or their free twins."""

import random
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from training.ocr.phrases import SUBSCRIPTS
from training.ocr.recogniser import GREEK, SUPERSCRIPTS

FONT_FOLDER = Path("/usr/share/fonts")
FONT_WEIGHTS = {
    "LiberationSans-Regular": 22,
    "LiberationSans-Bold": 14,
    "LiberationSans-Italic": 3,
    "NimbusSans-Regular": 8,
    "NimbusSans-Bold": 4,
    "LiberationSans-BoldItalic": 1,
    "LiberationSansNarrow-Regular": 2,
    "Carlito-Regular": 7,
    "Carlito-Bold": 4,
    "LiberationSerif-Regular": 9,
    "LiberationSerif-Bold": 5,
    "LiberationSerif-Italic": 2,
    "DejaVuSans": 4,
    "DejaVuSansCondensed-Bold": 1,
    "OpenSans-Regular": 2,
    "Lato-Regular": 2,
    "P052-Roman": 2,
    "C059-Roman": 1,
    "LiberationMono-Regular": 1,
    "NimbusMonoPS-Bold": 1,
    "URWGothic-Book": 1,
    "Roboto-Light": 1,
}
COMPLETE_FONTS = (
    "LiberationSans-Regular",
    "LiberationSerif-Regular",
    "LiberationSerif-Bold",
    "FreeSerif",
    "Carlito-Regular",
)
"""Greek letters often come from another font than the text around them."""
LEVELLED = str.maketrans(SUPERSCRIPTS + SUBSCRIPTS, "0123456789+-0123456789")
RUNS = re.compile(f"([{SUPERSCRIPTS}]+)|([{SUBSCRIPTS}]+)|([{GREEK}→′])|([^{SUPERSCRIPTS}{SUBSCRIPTS}{GREEK}→′]+)")


@cache
def _font_paths():
    return {path.stem: path for path in FONT_FOLDER.rglob("*.?tf")}


@cache
def _font(name, size):
    return ImageFont.truetype(_font_paths()[name], size, layout_engine=ImageFont.Layout.BASIC)


class Style(NamedTuple):
    font: str
    greek: str
    size: int
    zoom: int
    """Drawn this many times larger and reduced, as a printed page is; 1 is a screen's hinted text."""
    smooth: bool
    squeeze: float
    minus: str

    @classmethod
    def random(cls, size):
        (font,) = random.choices(list(FONT_WEIGHTS), list(FONT_WEIGHTS.values()))
        greek = font if font.startswith("Liberation") and random.random() < 0.5 else random.choice(COMPLETE_FONTS)
        zoom = 1 if size > 30 or (size > 10 and random.random() < 0.25) else 2 if size > 12 else 3
        squeeze = random.uniform(0.72, 1.25) if zoom > 1 and random.random() < 0.25 else 1
        return cls(font, greek, round(size), zoom, zoom > 1 or random.random() < 0.7, squeeze, random.choice("--−–"))

    def ink(self, text):
        """Cropped to the ink."""
        size = self.size * self.zoom
        page = Image.new("L", (size * (len(text) + 2), 2 * size))
        draw, x = ImageDraw.Draw(page), size // 2 + random.randrange(self.zoom)
        draw.fontmode = "L" if self.smooth else "1"
        for raised, lowered, greek, level in RUNS.findall(text):
            font = _font(self.greek if greek else self.font, round(size * (0.7 if raised or lowered else 1)))
            run = re.sub(r"-(?=\d|$)", self.minus, (raised or lowered or greek or level).translate(LEVELLED))
            shift = -random.uniform(0.3, 0.5) if raised else 0.2 if lowered else 0
            draw.text((x, round(size * (1.3 + shift))), run, 255, font, anchor="ls")
            x += round(font.getlength(run))
        mask = np.asarray(page.crop((0, 0, x + size, page.height)))
        mask = cv2.resize(mask, None, fx=self.squeeze / self.zoom, fy=1 / self.zoom, interpolation=cv2.INTER_AREA)
        left, top, width, height = cv2.boundingRect((mask > 50).astype(np.uint8))
        return mask[top : top + max(1, height), left : left + max(1, width)]
