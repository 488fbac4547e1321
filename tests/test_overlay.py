import numpy as np
from PIL import ImageColor

from slif.decoding import decode
from slif.overlay import LONGEST_SIDE, PANEL, SCALE_BAR, TYPE_COLOURS, draw_overlay
from slif.records.base import Box
from slif.records.figure import Figure, Panel, Tile
from slif.records.fluorescence import Channel, ScaleBar


def figure(scale):
    def box(*sides):
        return Box(*(scale * side for side in sides))

    tile = Tile(
        box=box(50, 50, 350, 350),
        type="fluorescence",
        channels=[Channel(colour="green", protein="α-tubulin")],
        scale_bar=ScaleBar(box=box(250, 200, 330, 205), microns=10),
    )
    return Figure(id="f", panels=[Panel(label="A", box=box(20, 20, 380, 380), tiles=[tile])])


def test_findings_are_drawn_where_they_are_and_the_image_is_left_alone():
    pixels = np.zeros((400, 400, 3), np.uint8)
    drawn = decode(draw_overlay(pixels, figure(1)))
    for (x, y), colour in {(18, 150): PANEL, (50, 150): TYPE_COLOURS["fluorescence"], (248, 203): SCALE_BAR}.items():
        assert tuple(drawn[y, x]) == ImageColor.getrgb(colour)
    assert not pixels.any()


def test_a_large_figure_is_drawn_reduced():
    drawn = decode(draw_overlay(np.zeros((4800, 4800, 3), np.uint8), figure(12)))
    assert drawn.shape[:2] == (LONGEST_SIDE, LONGEST_SIDE)
    assert tuple(drawn[900, 301]) == ImageColor.getrgb(TYPE_COLOURS["fluorescence"])
