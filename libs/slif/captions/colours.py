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
# A colour that describes a mark on the picture, or is part of a dye's name, points to nothing.
_DESCRIBES = re.compile(
    r"\s(?:(?:\w+ )?(?:arrow|line|box|bar|circle|asterisk|square|curve|trace|triangle|star|symbol|frame|outline)|"
    r"fluorescent protein|light|blood|matter|adipose|pulp)"
)
_DYE_BEFORE = re.compile(
    r"(?:tracker|texas|sytox|nile|congo|oil|trypan|evans|alcian|sirius|sybr|deep|oregon) $", re.IGNORECASE
)
_IN_COLOUR = re.compile(
    r" (?:(?:is|are|was|were) )?(?:(?:shown|labell?ed|stained|marked|colou?red|\w+ized|depicted) )?in $|"
    r" (?:is|are|appears?) $"
)
_PUNCTUATED = re.compile(r"(?<=\S) ?[,:=] ?$")
_NAME_FOLLOWS = re.compile(
    r"\s?[,:=–]\s?| (?:indicates?|represents?|shows?|marks?|denotes?|labels?|is|are|was|were|for|with) "
)
_OPENS_ITEM = re.compile(r"(?:^|^, |[.;:(] ?|\) |\b(?:and|stained|labell?ed) )(?:[Tt]he |In )?$")
_ENDS_ITEM = re.compile(r"[.;,)]| and |$")
_ITEM_BREAK = re.compile(
    r"[.;:,] (?:and )?|[()]| (?:and|or|with|for|by|against|using|of|in|on|to|from|as|while|expressing|shows?|showing) "
)
_CLAUSE_BREAK = re.compile(r"[.;] ")
_DYE = re.compile(
    r"DAPI|Hoe?chst(?: ?\d+)?|DRAQ ?\d|T[Oo]-?P[Rr][Oo]-?\d?|[Pp]ropidium iodide|[Pp]halloidin|WGA|TUNEL|EdU|BrdU|"
    r"BODIPY|(?i:(?:Mito|Lyso|ER)-? ?tracker)|[Ff]ilipin|FM ?\d-\d+"
)
_GENERIC = re.compile(
    r"(?: (?:antibod(?:y|ies)|m?Abs?|(?:immuno)?stain(?:ing|ed)?|signals?|labell?ing|cells|puncta|images?))+$"
)
_PREFIX = re.compile(r"(?:(?:[Tt]he|an?|anti)[-‐ ])*")
_FUSED_TO = re.compile(r"\b([A-Z]\w+)[-‐–:]+$")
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
        text = self._caption
        used = 0
        for run in _RUN.finditer(text):
            start = max(used, run.start() - _REACH)
            if start > run.start() or _DESCRIBES.match(text, run.end()) or _DYE_BEFORE.search(text, start, run.start()):
                continue
            colours = [_COLOURS[word.lower()] for word in _COLOUR.findall(run[0])]
            items = self._item_after(start, run) if len(colours) == 1 else []
            items = items or self._items_before(start, run, len(colours))
            names = [span for item in items if (span := self._known(item) or self._plain(item))]
            if len(names) == len(colours):
                used = max(run.end(), items[-1].end)
                for colour, span in zip(colours, names, strict=True):
                    yield ColourPointer(colour=colour, name=span.of(text), span=span)

    def _item_after(self, start: int, run: re.Match[str]) -> list[Span]:
        """As in "red, LAMP1" and "Green indicates actin"."""
        text = self._caption
        before, follows = text[start : run.start()], _NAME_FOLLOWS.match(text, run.end())
        if not follows or not _OPENS_ITEM.search(before):
            return []
        end = _ENDS_ITEM.search(text, follows.end(), follows.end() + _REACH)
        item = Span(follows.end(), end.start() if end else follows.end())
        # In "LAMP1 (red, left)" the rest of the brackets is a remark.
        return [item] if not before.endswith("(") or self._known(item) else []

    def _items_before(self, start: int, run: re.Match[str], count: int) -> list[Span]:
        """As in "LAMP1 (red)", "nuclei (DAPI, blue)", "LAMP1 is shown in red" and "LAMP1, red"."""
        before = self._caption[start : run.start()]
        tie = _IN_COLOUR.search(before) or (_ENDS_ITEM.match(self._caption, run.end()) and _PUNCTUATED.search(before))
        end = start + tie.start() if tie else run.start()
        if (bracket := before.rfind("(")) <= before.rfind(")"):
            return self._last_items(Span(start, end), count) if tie else []
        inside = self._last_items(Span(start + bracket + 1, end), count)
        if inside and (all(map(self._known, inside)) or _IN_COLOUR.search(before)):
            return inside
        return self._last_items(Span(start, start + bracket), count) or inside

    def _last_items(self, span: Span, count: int) -> list[Span]:
        text = self._caption
        start = max([span.start, *(match.end() for match in _CLAUSE_BREAK.finditer(text, span.start, span.end - 2))])
        breaks = list(_ITEM_BREAK.finditer(text, start, span.end))
        pieces = map(Span, [start, *(b.end() for b in breaks)], [*(b.start() for b in breaks), span.end])
        items = [piece for piece in pieces if sum(map(str.isalpha, piece.of(text))) > 1 or self._known(piece)]
        if count == 1 and len(items) > 1 and not self._known(items[-1]) and self._known(items[-2]):
            # "DAPI to show nuclei (blue)", but not "LAMP1 and nuclei (blue)".
            link = text[items[-2].end : items[-1].start].strip()
            return [items[-2]] if link in ("to", "for", "in", "(") else items[-1:]
        return items[-count:]

    def _known(self, item: Span) -> Span | None:
        """A dye, or else a protein: of a fusion, the part that is not the tag."""
        if dye := _DYE.search(self._caption, *item):
            return Span(*dye.span())
        proteins = self._proteins[bisect_left(self._starts, item.start) : bisect_left(self._starts, item.end)]
        if own := [protein for protein in proteins if protein.ids or not is_tag(protein.text, item.of(self._caption))]:
            return own[-1].span
        if proteins and (partner := _FUSED_TO.search(self._caption, item.start, proteins[-1].start)):
            return Span(*partner.span(1))
        return proteins[-1].span if proteins else None

    def _plain(self, item: Span) -> Span | None:
        words = list(re.finditer(r"[^\s,:;]+", _GENERIC.sub("", item.of(self._caption).rstrip())))
        if not words:
            return None
        prefix = _PREFIX.match(self._caption, item.start + words[-_LONGEST_NAME_WORDS:][0].start())
        start, end = prefix.end() if prefix else item.start, item.start + words[-1].end()
        return Span(start, end) if end - start > 1 else None
