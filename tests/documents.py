"""Small made-up documents."""

import numpy as np

from slif.decoding import encode_png
from slif.images import FigureImage
from slif.records.paper import Reference
from slif.records.sources import Document, SourceFigure

CAPTION = "LAMP1 in HeLa cells. (A) Fixed cells. (B) Living cells."


def picture(shade):
    pixels = np.full((48, 64, 3), 255, np.uint8)
    pixels[8:40, 8:56] = shade
    return FigureImage.from_bytes(encode_png(pixels))


def figure(number=1, shade=None, caption=CAPTION):
    image = None if shade is None else picture(shade)
    problems = [] if image else ["the image file is missing"]
    return SourceFigure(label=f"Figure {number}", caption=caption, image=image, problems=problems)


def document(form="jats", *figures, version=None, source="paper", **reference):
    return Document(form=form, source=source, version=version, reference=Reference(**reference), figures=list(figures))


def loose_image(shade, caption=CAPTION, source="cells.png"):
    return document("image", SourceFigure(caption=caption, image=picture(shade)), source=source)
