"""An article's figures."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from slif.records.sources import SourceFigure
from slif.sources.files import Files
from slif.sources.jats.graphics import read_picture
from slif.sources.jats.parsing import Element
from slif.sources.jats.text import JatsText, panel_label, text_of
from slif.sources.labels import tidy_label
from slif.sources.limits import MAX_FIGURES, check_count

NUMBER_AND_LETTER = re.compile(r"\d ?\(?([A-Za-z])\)?\.?$")


class LinkedFigure(NamedTuple):
    figure: SourceFigure
    ids: dict[str, str | None]
    """The XML ids by which the body cites it, each with the letter of the panel that it stands for."""


def read_figures(article: Element, files: Files) -> list[LinkedFigure]:
    found = list(_figure_elements(article))
    check_count(len(found), MAX_FIGURES, "figures")
    return [_read_figure(element, children, files) for element, children in found]


def _figure_elements(article: Element) -> Iterator[tuple[Element, list[Element]]]:
    """Each figure, with the `fig` elements that are its panels."""
    panels: set[Element] = set()
    for element in article.iter("fig", "fig-group"):
        if element.tag == "fig-group":
            children = [child for child in element.iterfind("fig") if _is_panel(child, element)]
            panels.update(children)
            if children or element.find("graphic") is not None:
                yield element, children
        elif element not in panels:
            yield element, []


def _is_panel(child: Element, group: Element) -> bool:
    if child.get("specific-use") == "child-fig":
        return False
    if group.find("label") is None and group.find("caption") is None:
        return False
    return not text_of(child.find("label")) or _letter(child) is not None


def _letter(child: Element) -> str | None:
    numbered = NUMBER_AND_LETTER.search(text_of(child.find("label")))
    return panel_label(child.find("label")) or (numbered[1] if numbered else None)


def _read_figure(element: Element, children: list[Element], files: Files) -> LinkedFigure:
    caption = JatsText(*_caption_parts(element))
    letters = [_letter(child) for child in children]
    for child, letter in zip(children, letters, strict=True):
        if letter and text_of(child.find("caption")):
            caption.add_panel_label(letter)
        for part in _caption_parts(child):
            caption.add_element(part)
    picture = read_picture([(element, None), *zip(children, letters, strict=True)], files)
    figure = SourceFigure(
        label=tidy_label(text_of(element.find("label")), "Figure"),
        caption=str(caption),
        bold=caption.bold,
        image=picture.image,
        panels=picture.panels,
        problems=picture.problems,
    )
    ids = {child.get("id", ""): letter for child, letter in zip(children, letters, strict=True)}
    return LinkedFigure(figure, ids | {element.get("id", ""): None})


def _caption_parts(element: Element) -> list[Element]:
    """Some publishers put the legend after the caption's title, or into the graphics."""
    parts: list[Element] = element.xpath("caption | p | list | def-list | graphic[caption]/label | graphic/caption")
    return parts
