"""Colour pointers: the names that a caption ties to colours, as in "tubulin (green)" and "red, LAMP1"."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from slif.captions.variants import is_tag
from slif.records.base import Span
from slif.records.captions import Colour, ColourPointer, Entity

_COLOURS: dict[str, Colour] = {
    "red": "red", "green": "green", "blue": "blue", "magenta": "magenta", "purple": "magenta", "violet": "magenta",
    "pink": "magenta", "cyan": "cyan", "turquoise": "cyan", "yellow": "yellow", "grey": "grey", "gray": "grey",
    "white": "grey",
}  # fmt: skip
_WORD = rf"(?<![\w-])(?:far[- ]|(?:pseudo|false)-?)?(?i:({'|'.join(_COLOURS)}))(?![\w-])"
_COLOUR = re.compile(_WORD)
_RUN = re.compile(
    rf"{_WORD}(?:(?:,? and |, | or ){_WORD}){{0,4}}(?: (?:channel|signal|fluorescence|staining|colou?r)s?)?"
)
# A colour that describes a mark on the picture or a part of a dye's name points to nothing.
_DESCRIBES = re.compile(
    r"\s(?:(?:\w+ )?(?:arrow|line|box|bar|circle|asterisk|square|curve|trace|triangle|star|symbol|frame|outline)|"
    r"fluorescent protein|light|blood|matter|adipose|pulp)"
)
_DYE_BEFORE = re.compile(
    r"(?:Tracker|Texas|Sytox|SYTOX|Nile|Congo|[Oo]il|[Tt]rypan|Evans|Alcian|Sirius|SYBR|Deep|Oregon) $"
)
_IN_COLOUR = re.compile(r" (?:(?:is|are|was|were) )?(?:(?:shown|labell?ed|stained|marked|colou?red|\w+ized|depicted) )?in $|"
                        r" (?:is|are|appears?) $")  # fmt: skip
_NAME_FOLLOWS = re.compile(r"\s?[,:=–]\s?| (?:indicates?|represents?|shows?|marks?|denotes?|labels?|is|for) ")
_OPENS_ITEM = re.compile(r"(?:^|[.;:,(] ?|\) |\band )(?:[Tt]he |In )?$")
_ENDS_ITEM = re.compile(r"[.;,)]| and |$")
_ITEM_BREAK = re.compile(r"[.;:,] |[()]| (?:and|or|with|for|by|against|using|of|in|to|expressing|shows?|showing) ")
_CLAUSE_BREAK = re.compile(r"[.;] ")
_DYE = re.compile(
    r"DAPI|Hoe?chst(?: ?\d+)?|DRAQ ?\d|T[Oo]-?P[Rr][Oo]-?\d?|[Pp]ropidium iodide|[Pp]halloidin|WGA|TUNEL|EdU|BrdU|BODIPY|"
    r"(?:Mito|Lyso|ER)-? ?[Tt]racker|[Ff]ilipin|FM ?\d-\d+"
)
_GENERIC = re.compile(
    r"(?: (?:antibod(?:y|ies)|m?Abs?|(?:immuno)?stain(?:ing|ed)?|signals?|labell?ing|cells|puncta))+$"
)
_PREFIX = re.compile(r"(?:(?:[Tt]he|an?|anti)[-‐ ])*")
_REACH = 60
_LONGEST_NAME_WORDS = 4


def find_colour_pointers(caption: str, entities: list[Entity]) -> list[ColourPointer]:
    return list(_Finder(caption, entities).pointers())


class _Finder:
    def __init__(self, caption: str, entities: list[Entity]) -> None:
        self._caption = caption
        self._proteins = [entity for entity in entities if entity.type == "protein"]
        self._starts = [protein.start for protein in self._proteins]

    def pointers(self) -> Iterator[ColourPointer]:
        floor = 0
        for run in _RUN.finditer(self._caption):
            start = max(floor, run.start() - _REACH)
            if _DESCRIBES.match(self._caption, run.end()) or _DYE_BEFORE.search(self._caption, start, run.start()):
                continue
            colours = [_COLOURS[word.lower()] for word in _COLOUR.findall(run[0])]
            names, floor = self._names(start, run, len(colours))
            if len(names) == len(colours):
                for colour, span in zip(colours, names, strict=True):
                    yield ColourPointer(colour=colour, name=span.of(self._caption), span=span)

    def _names(self, start: int, run: re.Match[str], count: int) -> tuple[list[Span], int]:
        """The names for a run of colours, and the offset before which the next run has nothing to look for."""
        text = self._caption
        before = text[start : run.start()]
        bracket = start + before.rfind("(") if before.rfind("(") > before.rfind(")") else None
        follows = _NAME_FOLLOWS.match(text, run.end())
        after_name = start > 0 and before.strip() in (",", ":")
        if follows and count == 1 and not after_name and self._opens_item(start, run, bracket):
            end = _ENDS_ITEM.search(text, follows.end(), follows.end() + _REACH)
            item = Span(follows.end(), end.start() if end else follows.end())
            if bracket != run.start() - 1 or self._known(item):
                return self._named([item]), item.end
        if bracket is not None:
            inside = self._items(Span(bracket + 1, run.start()), count)
            if inside and all(map(self._known, inside)) or (inside and not before[: bracket - start].strip()):
                return self._named(inside), run.end()
            return self._named(self._items(Span(start, bracket), count)), run.end()
        if tie := _IN_COLOUR.search(before) or (_ENDS_ITEM.match(text, run.end()) and re.search("[,:=] ?$", before)):
            return self._named(self._items(Span(start, start + tie.start()), count)), run.end()
        return [], start

    def _opens_item(self, start: int, run: re.Match[str], bracket: int | None) -> bool:
        """In "LAMP1, red, and actin, green" the colour closes its item."""
        before = self._caption[start : run.start()]
        if before.endswith(", ") and len(before) > 2:
            return False
        return bool(_OPENS_ITEM.search(before))

    def _items(self, span: Span, count: int) -> list[Span]:
        """The last items of a list."""
        text = self._caption
        start = max([span.start, *(match.end() for match in _CLAUSE_BREAK.finditer(text, span.start, span.end - 2))])
        breaks = list(_ITEM_BREAK.finditer(text, start, span.end))
        edges = zip([start, *(b.end() for b in breaks)], [*(b.start() for b in breaks), span.end], strict=True)
        items = [Span(a, b) for a, b in edges if sum(map(str.isalpha, text[a:b])) > 1 or self._known(Span(a, b))]
        if count == 1 and len(items) > 1 and not self._known(items[-1]) and self._known(items[-2]):
            # "DAPI to show nuclei (blue)", but not "LAMP1 and nuclei (blue)".
            link = text[items[-2].end : items[-1].start].strip()
            return [items[-2]] if link in ("to", "for", "in", "(") else items[-1:]
        return items[-count:]

    def _named(self, items: list[Span]) -> list[Span]:
        return [span for item in items if (span := self._known(item) or self._plain(item))]

    def _known(self, item: Span) -> Span | None:
        """A dye, or else the protein of a fusion rather than its tag."""
        if dye := _DYE.search(self._caption, *item):
            return Span(*dye.span())
        proteins = self._proteins[bisect_left(self._starts, item.start) : bisect_left(self._starts, item.end)]
        own = [protein for protein in proteins if protein.ids or not is_tag(protein.text, item.of(self._caption))]
        return (own or proteins)[-1].span if proteins else None

    def _plain(self, item: Span) -> Span | None:
        words = list(re.finditer(r"[^\s,:;]+", _GENERIC.sub("", item.of(self._caption).rstrip())))[
            -_LONGEST_NAME_WORDS:
        ]
        if not words:
            return None
        prefix = _PREFIX.match(self._caption, item.start + words[0].start())
        start, end = prefix.end() if prefix else item.start, item.start + words[-1].end()
        return Span(start, end) if end - start > 1 else None
