"""The image of a figure or table: the best readable file for each graphic, stacked when there are several."""

import posixpath
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from slif.decoding import MAX_PIXELS, Pixels, decode, encode_png, inspect
from slif.errors import InputError
from slif.images import FigureImage
from slif.montage import montage
from slif.records.base import Box
from slif.records.sources import StatedPanel
from slif.sources.files import Files
from slif.sources.jats.parsing import Element, link_of
from slif.sources.limits import check_count

LETTER_SHARE = 0.04
MIN_LETTER_SIZE = 20
# Wherever a graphic stands for the whole element, and not for a formula, a cell or a nested video.
GRAPHICS = "graphic | alternatives[graphic] | p/graphic"


class Graphic(NamedTuple):
    pixel_count: int
    data: bytes
    left_out: list[str]
    letter: str | None


@dataclass
class Picture:
    image: FigureImage | None = None
    panels: list[StatedPanel] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def read_picture(parts: list[tuple[Element, str | None]], files: Files) -> Picture:
    """`parts` are the elements that hold graphics, each with its panel letter if it has one."""
    picture = Picture()
    graphics: dict[bytes, Graphic] = {}
    for part, letter in parts:
        for links in _choices(part):
            try:
                graphic = _best_file(links, files, letter)
            except InputError as error:
                picture.problems.append(str(error))
            else:
                graphics.setdefault(graphic.data, graphic)
                picture.problems += graphic.left_out
    if len(graphics) == 1:
        picture.image = FigureImage.from_bytes(next(iter(graphics)))
    elif graphics:
        _stack(list(graphics.values()), picture)
    elif not picture.problems:
        picture.problems.append("the article names no image file for it")
    return picture


def _choices(part: Element) -> list[list[str]]:
    """For each graphic, the links of which one is needed."""
    graphics: list[Element] = part.xpath(GRAPHICS)
    full_size = [graphic for graphic in graphics if not _is_thumbnail(graphic)] or graphics
    choices = ([link for one in graphic.iter("graphic") if (link := link_of(one))] for graphic in full_size)
    return [links for links in choices if links]


def _is_thumbnail(graphic: Element) -> bool:
    return "thumb" in graphic.get("content-type", "") + graphic.get("specific-use", "")


def _best_file(links: list[str], files: Files, letter: str | None) -> Graphic:
    readable = []
    problem = f"the image file {links[-1]} is missing"
    for name in dict.fromkeys(name for link in links for name in files.images_for(link)):
        try:
            data = files.read(name)
            info = inspect(data)
            readable.append(Graphic(info.pixel_count, data, info.left_out, letter))
        except InputError as error:
            problem = f"{posixpath.basename(name)}: {error}"
    readable.sort(key=lambda graphic: graphic.pixel_count, reverse=True)
    for graphic in readable:
        if graphic is readable[-1] or _decodes(graphic.data):
            return graphic
    raise InputError(problem)


def _decodes(data: bytes) -> bool:
    try:
        decode(data)
    except InputError:
        return False
    return True


def _stack(graphics: list[Graphic], picture: Picture) -> None:
    try:
        check_count(sum(graphic.pixel_count for graphic in graphics), MAX_PIXELS, "pixels")
        pixels, picture.panels = _stacked([decode(graphic.data) for graphic in graphics], graphics)
        picture.image = FigureImage.from_bytes(encode_png(pixels))
    except InputError as error:
        picture.image = FigureImage.from_bytes(graphics[0].data)
        picture.problems.append(f"only the first of {len(graphics)} graphics was used: {error}")


def _stacked(pictures: list[Pixels], graphics: list[Graphic]) -> tuple[Pixels, list[StatedPanel]]:
    """Letters that the article gives only as labels are printed above their graphics, as on its page."""
    if not all(graphic.letter for graphic in graphics):
        return montage(pictures)[0], []
    size = max(MIN_LETTER_SIZE, round(LETTER_SHARE * max(picture.shape[1] for picture in pictures)))
    headroom = size * 3 // 2
    pixels, boxes = montage(pictures, headroom=headroom)
    panels: dict[str, Box] = {}
    for graphic, box in zip(graphics, boxes, strict=True):
        letter, with_letter = str(graphic.letter), box._replace(y0=box.y0 - headroom)
        panels[letter] = Box.around([panels.get(letter, with_letter), with_letter])
    canvas = Image.fromarray(pixels)
    for letter, box in panels.items():
        ImageDraw.Draw(canvas).text((size // 4, box.y0), letter, "black", ImageFont.load_default(size), stroke_width=1)
    return np.asarray(canvas), [StatedPanel(label=letter, box=box) for letter, box in panels.items()]
