"""Draw what was found in a figure over its image."""

import io
import unicodedata

from PIL import Image, ImageDraw, ImageFont

from slif.decoding import Pixels
from slif.records.base import Box
from slif.records.classify import TileType
from slif.records.figure import Figure, Tile

LONGEST_SIDE = 2400
PANEL, TEXT, PLOT_AREA, SCALE_BAR, UNTYPED = "#d6002a", "#9aa7b8", "#00a6c7", "#ff8c00", "#555555"
TYPE_COLOURS: dict[TileType | None, str] = {
    "fluorescence": "#008a3e",
    "gel": "#7b3fb5",
    "chart": "#0057d9",
    "illustration": "#a35c00",
    "light_microscopy": "#c2188b",
    "electron_microscopy": "#00787a",
    "radiology": "#5c6b00",
    "photograph": "#8c4a3c",
    "structure": "#3d4799",
}


def draw_overlay(pixels: Pixels, figure: Figure) -> bytes:
    """A PNG of the image with its panels, letters, typed tiles, texts, plot areas, channels and scale bars."""
    canvas = _Canvas(pixels)
    for text in figure.texts:
        canvas.frame(text.box, TEXT, weight=0.5)
    for tile in figure.tiles:
        _draw_tile(canvas, tile)
    for panel in figure.panels:
        if panel.box:
            canvas.frame(panel.box.grown(2), PANEL)
        if panel.label_box:
            canvas.frame(panel.label_box.grown(2), PANEL, weight=0.5)
        if panel.box and panel.label:
            canvas.note(panel.box, panel.label, PANEL, corner="ra")
    return canvas.png()


def _draw_tile(canvas: "_Canvas", tile: Tile) -> None:
    colour = TYPE_COLOURS.get(tile.type, UNTYPED)
    canvas.frame(tile.box, colour)
    if tile.plot:
        canvas.frame(tile.plot.area, PLOT_AREA, weight=0.5)
    if tile.scale_bar:
        canvas.frame(tile.scale_bar.box.grown(2), SCALE_BAR)
        canvas.note(tile.scale_bar.box.grown(4), f"{tile.scale_bar.microns:g} um", SCALE_BAR, corner="rd")
    lines = [f"{tile.type} {tile.confidence:.2f}"] if tile.type else []
    for channel in tile.channels:
        facts = (channel.protein or channel.stain, channel.structure or channel.pattern)
        lines.append(f"{channel.colour}: {', '.join(filter(None, facts))}")
    if lines:
        canvas.note(tile.box, "\n".join(lines), colour, corner="ld")


class _Canvas:
    """Takes boxes in the figure's pixels, and draws on a copy no larger than a screen needs."""

    def __init__(self, pixels: Pixels) -> None:
        self._image = Image.fromarray(pixels)
        self._image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
        self._scale = max(self._image.size) / max(pixels.shape[:2])
        self._stroke = max(2, max(self._image.size) // 600)
        self._font = ImageFont.load_default(max(10, max(self._image.size) // 100))
        self._draw = ImageDraw.Draw(self._image)

    def frame(self, box: Box, colour: str, weight: float = 1) -> None:
        if box.area:
            self._draw.rectangle([side * self._scale for side in box], None, colour, round(self._stroke * weight))

    def note(self, box: Box, text: str, colour: str, corner: str) -> None:
        """`corner` is a Pillow anchor: l or r, then a for the top or d for the bottom."""
        x, y = box.x0 if corner[0] == "l" else box.x1, box.y0 if corner[1] == "a" else box.y1
        place, text = (x * self._scale, y * self._scale), "".join(map(_printable, text))
        self._draw.rectangle(self._draw.textbbox(place, text, self._font, corner), colour)
        self._draw.text(place, text, "white", self._font, corner)

    def png(self) -> bytes:
        file = io.BytesIO()
        self._image.save(file, "PNG", compress_level=3)
        return file.getvalue()


def _printable(character: str) -> str:
    """Pillow's own font has no Greek, so α is spelt out."""
    name = unicodedata.name(character, "")
    return name.split()[-1].lower() if name.startswith("GREEK") else character
