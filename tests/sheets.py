"""Figures put together from parts of the example papers, for the tests of the splitter and the classifier."""

from functools import cache

from PIL import Image

from slif.records.base import Box
from tests.lettering import Page
from tests.support import EXAMPLES

PARTS = {
    "fluorescence": ("lysosomes/figure1.jpg", (680, 80, 980, 380)),
    "chart": ("akt-survival/figure1.jpg", (31, 59, 542, 454)),
    "gel": ("akt-survival/figure1.jpg", (699, 129, 981, 409)),
    "illustration": ("akt-survival/figure2.png", (34, 13, 866, 676)),
}


@cache
def part(kind):
    name, box = PARTS[kind]
    with Image.open(EXAMPLES / name) as image:
        return image.convert("RGB").crop(box)


class Sheet(Page):
    def __init__(self, width, height, paper="white"):
        super().__init__(width, height, paper)
        self.tiles = []

    def place(self, kind, x, y, width, height):
        self.picture.paste(part(kind).resize((width, height)), (x, y))
        self.tiles.append(Box(x, y, x + width, y + height))


def lettered(labels, kinds=("fluorescence", "chart", "chart", "fluorescence"), over=False):
    """Two by two, with each label above its tile or, in white, on it."""
    sheet = Sheet(900, 800)
    for number, (label, kind) in enumerate(zip(labels, kinds, strict=True)):
        x, y = 20 + 445 * (number % 2), 15 + 395 * (number // 2)
        sheet.place(kind, x + 25, y + 35, 385, 330)
        if label:
            place = (x + 35, y + 45) if over else (x, y)
            sheet.write(label, *place, size=32, ink="white" if over else "black", anchor=(0, 0))
    return sheet


def grid(kind, columns, rows, side, gap):
    sheet = Sheet(columns * (side + gap) + 20, rows * (side + gap) + 20)
    for number in range(columns * rows):
        sheet.place(kind, 10 + number % columns * (side + gap), 10 + number // columns * (side + gap), side, side)
    return sheet
