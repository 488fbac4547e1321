"""Small PDFs in the layouts that journals and preprints use. Places are in points from the top left."""

import io
import random

import numpy as np
from PIL import Image
from reportlab.lib.utils import ImageReader, simpleSplit
from reportlab.pdfgen.canvas import Canvas

from slif.sources.upload import read_upload

RED, GREEN, BLUE = (220, 30, 30), (30, 180, 30), (30, 30, 220)
WORDS = [
    "the",
    "cells",
    "were",
    "grown",
    "in",
    "medium",
    "and",
    "then",
    "washed",
    "with",
    "buffer",
    "before",
    "protein",
    "was",
    "measured",
    "by",
    "our",
    "assay",
]
LEFT, RIGHT, COLUMN, FULL = 50, 310, 240, 500


def filler(words, seed=0):
    chosen = random.Random(seed).choices(WORDS, k=words)
    return " ".join(" ".join(chosen[n : n + 12]).capitalize() + "." for n in range(0, words, 12))


def colours_of(figure):
    sample = figure.image.pixels[::12, ::12].astype(int)
    return {colour for colour in (RED, GREEN, BLUE) if (np.abs(sample - colour).max(axis=2) < 25).any()}


def shape_of(figure):
    height, width, _ = figure.image.pixels.shape
    return width / height


class Pdf:
    def __init__(self, head="Journal of Made-up Examples, volume 12", size=(600, 800), **options):
        self.file, self.head, self.size = io.BytesIO(), head, size
        self.canvas = Canvas(self.file, pagesize=size, invariant=True, **options)
        self.line_number = None
        self._seed = 0

    def text(self, x, y, text, font="Helvetica", size=8):
        self.canvas.setFillColorRGB(0, 0, 0)
        self.canvas.setFont(font, size)
        self.canvas.drawString(x, self.size[1] - y, text)

    def paragraph(self, x, y, width, text, font="Times-Roman", size=10, spacing=1.2, label=""):
        """Returns the next baseline. A `label` opens the text in bold."""
        for number, line in enumerate(simpleSplit(f"{label} {text}".strip(), font, size, width)):
            if self.line_number:
                self.text(22, y, str(self.line_number), font, size)
                self.line_number += 1
            indent = 0
            if label and not number:
                bold = font.split("-")[0] + "-Bold"
                self.text(x, y, label, bold, size)
                indent, line = self.canvas.stringWidth(label + " ", bold, size), line[len(label) + 1 :]
            self.text(x + indent, y, line, font, size)
            y += size * spacing
        return y

    @staticmethod
    def wrapped(text):
        return simpleSplit(text, "Times-Roman", 12, FULL)

    def prose(self, x, y, width=COLUMN, words=110, **style):
        self._seed += 1
        return self.paragraph(x, y, width, filler(words, self._seed), **style)

    def columns(self, y, words=110):
        self.prose(LEFT, y, words=words)
        self.prose(RIGHT, y, words=words)

    def caption(self, x, y, width, label, text):
        return self.paragraph(x, y, width, text, "Helvetica", 8, label=label)

    def raster(self, x, y, width, height, colour):
        image = ImageReader(Image.new("RGB", (16, 16), colour))
        self.canvas.drawImage(image, x, self.size[1] - y - height, width, height)

    def shape(self, x, y, width, height, colour=None):
        """Filled, or else an outline."""
        self.canvas.setFillColorRGB(*(part / 255 for part in colour or (0, 0, 0)))
        self.canvas.rect(x, self.size[1] - y - height, width, height, stroke=not colour, fill=bool(colour))

    def rule(self, x, y, width):
        self.canvas.line(x, self.size[1] - y, x + width, self.size[1] - y)

    def next_page(self):
        if self.head:
            self.text(LEFT, 30, self.head, "Helvetica-Oblique")
            self.text(540, 30, str(self.canvas.getPageNumber()))
            self.rule(LEFT, 36, FULL)
        self.canvas.showPage()

    def title_page(self, **style):
        self.paragraph(LEFT, 90, FULL, "Lysosomes gather around the nucleus of starved cells", "Helvetica-Bold", 18)
        self.text(LEFT, 125, "Ada Example, Ben B. Sample and Cleo van Specimen", size=11)
        self.text(LEFT, 142, "Department of Examples, University of Nowhere", size=8)
        if style:
            self.prose(LEFT, 200, FULL, 200, **style)
        else:
            self.columns(250, words=220)

    def data(self):
        self.next_page()
        self.canvas.save()
        return self.file.getvalue()

    def read(self):
        (document,) = read_upload("paper.pdf", self.data())
        return document


def journal(**options):
    """With its title page done."""
    pdf = Pdf(**options)
    pdf.title_page()
    pdf.next_page()
    return pdf
