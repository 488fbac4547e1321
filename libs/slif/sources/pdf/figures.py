"""Figures and tables as records: their crops, and the text that the PDF states inside them."""

import io
import math

from PIL import Image

from slif.decoding import Pixels
from slif.images import FigureImage
from slif.montage import montage
from slif.records.base import Box
from slif.records.ocr import Text
from slif.records.paper import Row, Table
from slif.records.sources import SourceFigure, SourceTable
from slif.sources.pdf.file import PdfFile
from slif.sources.pdf.geometry import POINT, placed, turned
from slif.sources.pdf.pairing import Area, Float
from slif.sources.pdf.prose import Typesetter
from slif.sources.pdf.tables import rows_of
from slif.sources.styled import INVISIBLE, StyledText

# 216 dpi, at which the smallest type in figures is 15 pixels high; a narrow figure gets up to 300.
SCALE, NARROW_SCALE = 3 / POINT, 4.17 / POINT
GOOD_WIDTH = 1_000
MAX_FIGURE_PIXELS = 16_000_000
PADDING = 2 * POINT
LABEL_GAP = 0.6  # font sizes
MIN_CONTRAST = 40


def make_figure(file: PdfFile, found: Float, typesetter: Typesetter) -> SourceFigure:
    caption = _caption(found, typesetter)
    figure = picture_of(file, found.areas)
    figure.label, figure.caption, figure.bold = found.legend.opening.label, str(caption), caption.bold
    if not found.areas:
        figure.problems.append(f"no figure was found for this legend on page {found.legend.page.index + 1}")
    return figure


def make_table(file: PdfFile, found: Float, typesetter: Typesetter) -> SourceTable:
    rows: list[Row] = []
    for part in found.tables:  # A continued table repeats its header.
        more = rows_of(part.cells)
        rows += more if not rows else [Row(cells=row.cells) for row in more if row.cells != rows[0].cells]
    width = max((len(row.cells) for row in rows), default=0)
    for row in rows:
        row.cells = [INVISIBLE.sub("", cell) for cell in row.cells] + [""] * (width - len(row.cells))
    footer = typesetter.join(line for part in found.tables for line in part.footer)
    caption = typesetter.join(found.legend.lines, skip=found.legend.opening.length)
    table = Table(label=found.legend.opening.label, caption=str(caption), rows=rows, footer=str(footer))
    return SourceTable(table=table, image=None if rows else picture_of(file, found.areas).image)


def picture_of(file: PdfFile, areas: list[Area]) -> SourceFigure:
    """The parts of a figure that runs over several pages are stacked."""
    if not areas:
        return SourceFigure()
    areas = [Area(sheet, box.grown(PADDING).intersection(sheet.box)) for sheet, box in areas]
    scale = min(NARROW_SCALE, max(SCALE, GOOD_WIDTH / max(area.box.width for area in areas)))
    scale = min(scale, math.sqrt(MAX_FIGURE_PIXELS / sum(area.box.area for area in areas)))
    crops = [_crop(file, area, scale) for area in areas]
    pixels, places = montage(crops)
    texts = [
        text.model_copy(update={"box": placed(text.box, Box(-place.x0, -place.y0, 0, 0), 1).intersection(place)})
        for area, crop, place in zip(areas, crops, places, strict=True)
        for text in _texts(area, crop, scale)
    ]
    encoded = io.BytesIO()
    Image.fromarray(pixels).save(encoded, "JPEG", quality=95, subsampling=0)
    return SourceFigure(image=FigureImage.from_bytes(encoded.getvalue()), embedded=texts)


def _caption(found: Float, typesetter: Typesetter) -> StyledText:
    text = StyledText()
    for caption in found.captions:
        text.extend(typesetter.join(caption.lines, skip=caption.opening.length))
    return text


def _crop(file: PdfFile, area: Area, scale: float) -> Pixels:
    """A figure may wrap round its caption, which is then painted out."""
    sheet, box = area
    pixels = file.render(sheet.page, box, sheet.turn, scale)
    for caption in sheet.caption_boxes:
        pixels[placed(caption.grown(POINT // 2), box, scale).slices] = 255
    return pixels


def _texts(area: Area, crop: Pixels, scale: float) -> list[Text]:
    """Text that is clipped away or cannot be decoded is left to OCR."""
    sheet, box = area
    texts = []
    for block in sheet.blocks:
        for piece in (piece for line in block.lines for piece in line.split(LABEL_GAP)):
            upright = turned(piece.box, sheet.turn - block.turn)
            if upright.share_inside(box) < 0.8 or not all(run.legible for run in piece.runs):
                continue
            place = placed(upright.intersection(box), box, scale)
            patch = crop[place.slices]
            if patch.size and int(patch.max()) - int(patch.min()) >= MIN_CONTRAST:
                texts.append(Text(box=place, text=piece.text, angle=90 * ((block.turn - sheet.turn) % 4)))
    return texts
