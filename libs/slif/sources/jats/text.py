"""The text of an element as a reader sees it."""

import re
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

from slif.sources.jats.parsing import Element
from slif.sources.styled import SUPERSCRIPTS, StyledText

FLOATS = frozenset({"fig", "fig-group", "table-wrap", "table-wrap-group", "supplementary-material", "media"})
HIDDEN = FLOATS | {"object-id", "annotation", "annotation-xml", "alt-text", "long-desc", "permissions", "ref-list"}
BLOCKS = frozenset(
    {"p", "title", "label", "caption", "sec", "break", "br", "list-item", "term", "def", "disp-formula", "td", "th"}
    | {"fn", "attrib", "entry", "disp-quote", "license-p"}
)
LIST_LETTERS = {"alpha-upper": ascii_uppercase, "alpha-lower": ascii_lowercase}
PANEL_LABEL = re.compile(r"\(?([A-Za-z]['′]*(?:(?: ?[,–&-] ?|,? and )[A-Za-z]['′]*)*)[).:]?")
# Paragraphs of a caption that speak of files and not of the figure.
FILE_NOTE = re.compile(r"DOI: ?\S+$|(?:The )?[Ss]ource data (?:are|is) (?:available|provided)[^.]{0,80}\.?$")


class FigureLink(NamedTuple):
    start: int
    end: int
    targets: list[str]


class JatsText(StyledText):
    def __init__(self, *elements: Element | None) -> None:
        super().__init__()
        self.links: list[FigureLink] = []
        for element in elements:
            self.add_element(element)

    def add_element(self, element: Element | None, bold: bool = False) -> None:
        if element is None or element.tag in HIDDEN or _is_file_note(element):
            return
        edge = " " if element.tag in BLOCKS else ""
        self.add(edge)
        start = self.length
        self._add_content(element, bold or element.tag == "bold")
        if element.tag == "xref" and element.get("ref-type", "fig") == "fig":
            self.links.append(FigureLink(start, self.length, element.get("rid", "").split()))
        self.add(edge)

    def add_panel_label(self, letters: str) -> None:
        self.add(" (")
        self.add(letters, bold=True)
        self.add(") ")

    def _add_content(self, element: Element, bold: bool) -> None:
        match element.tag:
            case "alternatives":
                self.add_element(_best_alternative(element), bold)
            case "tex-math" if element.xpath("../math"):
                pass
            case "tex-math":
                body = (element.text or "").rpartition(r"\begin{document}")[2].partition(r"\end{document}")[0]
                self.add(body.strip().strip("$"))
            case "math":
                self.add("".join(map(str.strip, map(str, element.xpath(".//text()[not(ancestor::annotation)]")))))
            case "sup":
                self._add_superscript(element, bold)
            case "label" | "term" if letters := panel_label(element):
                self.add_panel_label(letters)
            case "list" if element.get("list-type") in LIST_LETTERS and element.find("list-item/label") is None:
                self._add_lettered_list(element, bold)
            case _:
                self._add_children(element, bold)

    def _add_children(self, element: Element, bold: bool) -> None:
        self.add(element.text, bold)
        for child in element:
            self.add_element(child, bold)
            self.add(child.tail, bold)

    def _add_lettered_list(self, element: Element, bold: bool) -> None:
        letters = iter(LIST_LETTERS[element.attrib["list-type"]])
        for item in element:
            if item.tag == "list-item" and (letter := next(letters, None)):
                self.add_panel_label(letter)
            self.add_element(item, bold)

    def _add_superscript(self, element: Element, bold: bool) -> None:
        """Flattened, a citation would turn LAMP1 into LAMP112, and a power of ten would read 105."""
        text = "".join(element.itertext()).strip()
        if element.xpath("xref[@ref-type='bibr'] | parent::xref[@ref-type='bibr']"):
            self.add(f" [{text.strip('[]()')}]")
        elif self.last_character.isdigit() and re.fullmatch(r"[-−–]?\d+", text):
            self.add(text.translate(SUPERSCRIPTS), bold)
        else:
            self._add_children(element, bold)


def text_of(*elements: Element | None) -> str:
    return str(JatsText(*elements))


def panel_label(label: Element | None) -> str | None:
    """The letters of a label such as "(a)" or "B, C"."""
    match = PANEL_LABEL.fullmatch(" ".join("".join(label.itertext()).split())) if label is not None else None
    return match[1] if match else None


def _best_alternative(alternatives: Element) -> Element | None:
    for tag in ("math", "textual-form", "tex-math"):
        if (found := alternatives.find(tag)) is not None:
            return found
    return None


def _is_file_note(element: Element) -> bool:
    parent = element.getparent() if element.tag == "p" else None
    if parent is None or parent.tag not in ("caption", "abstract"):
        return False
    return bool(FILE_NOTE.match(" ".join("".join(element.itertext()).split())))
