"""Draws text and plots for the tests of the OCR and the axis detector."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from slif.decoding import encode_png
from slif.images import FigureImage
from slif.records.base import Box
from slif.records.ocr import Text


class Page:
    """Keeps the true place of every line that is written on it."""

    def __init__(self, width, height, paper="white"):
        self.picture = Image.new("RGB", (width, height), paper)
        self.draw = ImageDraw.Draw(self.picture)
        self.texts = []

    def write(self, text, x, y, angle=0, size=15, ink="black", anchor=(0.5, 0.5)):
        """`anchor` is the place in the text's box, as shares of its sides, that goes to x and y."""
        mask = Image.new("L", (size * (len(text) + 1), 2 * size))
        ImageDraw.Draw(mask).text((2, 2), text, 255, ImageFont.load_default(size))
        mask = mask.rotate(angle, Image.Resampling.BICUBIC, expand=True)
        mask = mask.crop(mask.getbbox())
        left, top = round(x - anchor[0] * mask.width), round(y - anchor[1] * mask.height)
        self.picture.paste(ink, (left, top), mask)
        self.texts.append(Text(box=Box(left, top, left + mask.width, top + mask.height), text=text, angle=angle))
        return self.texts[-1]

    @property
    def image(self):
        return FigureImage.from_bytes(encode_png(np.asarray(self.picture)))
