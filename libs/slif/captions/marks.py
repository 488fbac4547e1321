"""Everything in a caption that may be a panel's letter. `pointers` decides which are."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from slif.records.base import Span


class Style(Enum):
    BRACKETS = auto()
    """(A), [a], (A, left)"""
    HALF = auto()
    """a)"""
    PUNCTUATED = auto()
    """A. or A, or A:"""
    BARE = auto()


@dataclass(frozen=True)
class Mark:
    span: Span
    letters: str
    style: Style
    opens_sentence: bool = False
    opens_clause: bool = False
    cited: bool = False
    """It follows a word such as "in" or "see"."""
    bold: bool = False
    numbered: bool = False
    """As in (A1), which may also be a day or a residue."""


_DASH = r"\-‐‑‒–—−~"
_LETTER = r"""(?:[A-Z](?:i{1,3}|iv|vi{0,3})?|[a-z])(?:\d{1,2}(?!\d))?[′'’‘`´″”‴"]{0,4}(?![^\W_])"""
_RANGE = rf"\s?[{_DASH}]{{1,2}}\s?|\s(?:to|through)\s"
_JOIN = rf"{_RANGE}|,?\s(?:and|or)\s|\s?[,&+/]\s?"
_GROUP = re.compile(rf"(?<![^\W_]){_LETTER}(?:(?:{_JOIN}){_LETTER}){{0,25}}")
_ITEM = re.compile(rf"({_RANGE})?(?<![^\W_])({_LETTER})")
_JOINED_BRACKETS = re.compile(rf"(?:{_JOIN})")
_OPENING = re.compile(r"[(\[]{1,2}\s?(?:(?:[Pp]anels?|[Pp]arts?|[Ii]mages?)\s)?$")
_PLACE = "left|right|top|bottom|upper|lower|middle|inset"
_REMARK = rf"(?:[,;:]\s?|\s(?=\w))(?:{_PLACE}|(?:\w+ )?arrow|[×x]\s?\d|\d+\s?[×x]|[iv]+\b|[^\w\s])"
_CLOSING = re.compile(rf"[.:]?\s?[)\]](?!\d[;,.)\s])|{_REMARK}[^()]{{0,40}}\)")
_PUNCTUATION = re.compile(rf"\s?(?:[.,:;|](?=\s|[A-Z][a-z])|(?<=\s)[{_DASH}](?=\s)|[{_DASH}](?=\s|[A-Z][a-z]{{3}}))")
_PANEL_WORD = re.compile(r"(?:\bIn )?(?:\b[Pp]anels?|\bParts?|\bImages?|\bFig(?:ures?|s?\.)?(?:\s?\d+)?|\bIn)\s?$")
_CITING = re.compile(
    r"\b(?:in|from|see|than|as|for|of|to|with|versus|vs\.?|panels?|images?|[Ff]ig(?:ures?|s?\.)?\s?S?\d*)\s?$",
)
_PART_OF_NAME = re.compile(
    r"(?:\b(?:vitamins?|types?|groups?|class|hepatitis|influenza|proteins?|cyclin|chains?|grade|stage|lanes?|"
    r"complex|kinase|subunit|poly|oligo|cytochrome|factor|lamin|antigen|cathepsin|site|patient)\s?|"
    rf"[°º˚±=<>μµ]\s?|\b[a-z]\.|\w[{_DASH}/+*'’&]|\d\s(?=$))$",
    re.IGNORECASE,
)
_NAME_FOLLOWS = re.compile(
    rf"[\s{_DASH}](?:cells?\b|lymph|termin|domain|chain|value|ax[ie]s|subunit)|\s?[=<>≤≥]|"
    r"\.\s?(?:coli|elegans|thaliana|albicans|subtilis|melanogaster|rerio|fumigatus|nidulans|[a-z]\.)|\.[A-Z]\."
)
_ENDS_REMARK = re.compile(r"(?:[,;]|\b(?:in|on|panels?|images?)) $")
_LOOK_BACK = 24
_LONGEST_BRACKETS = 150


def find_marks(caption: str, starts: set[int], bold: list[Span]) -> list[Mark]:
    """`starts` are the offsets at which sentences begin."""
    bold_letters = {offset for span in bold if len(span.of(caption)) < _LOOK_BACK for offset in range(*span)}
    bold_letters |= {span.start for span in bold} | {span.end - 1 for span in bold if _ends_in_letter(caption, span)}
    marks = []
    for span, letters in _groups(caption):
        if mark := _styled(caption, span, letters, span.start in bold_letters):
            marks.append(_placed(caption, mark, starts))
    return _joined(caption, marks)


def _ends_in_letter(caption: str, span: Span) -> bool:
    return caption[max(0, span.end - 3) : span.end - 1] == ". "


def _groups(caption: str) -> Iterator[tuple[Span, str]]:
    """Lists and ranges of letters. One ends where its case changes or it turns back, as in "B, a detail"."""
    position = 0
    while group := _GROUP.search(caption, position):
        letters = ""
        for item in _ITEM.finditer(caption, *group.span()):
            letter = item[2][0]
            if letters and (letter.isupper() != letters.isupper() or letter < letters[0]):
                break
            first = ord(letters[-1]) if letters and item[1] else ord(letter)
            letters += "".join(map(chr, range(first, ord(letter)))) + letter
            position = item.end()
        position = max(position, group.start() + 1)
        if letters:
            yield Span(group.start(), position), "".join(dict.fromkeys(letters))


def _styled(caption: str, span: Span, letters: str, bold: bool) -> Mark | None:
    before = caption[max(0, span.start - _LOOK_BACK) : span.start]
    mark = Mark(span, letters, Style.BARE, bold=bold, numbered=caption[span.start + 1 : span.start + 2].isdigit())
    opening, closing = _OPENING.search(before), _CLOSING.match(caption, span.end)
    if opening and closing:
        outside = before[: opening.start()]
        is_name = outside.rstrip().lower().endswith(("vitamin", "poly", "oligo"))
        whole = Span(span.start - len(opening[0]), closing.end())
        return None if is_name and not bold else replace(mark, span=whole, style=Style.BRACKETS)
    if not bold and (_PART_OF_NAME.search(before) or _NAME_FOLLOWS.match(caption, span.end)):
        return None
    if closing and len(closing[0]) <= 2:
        if not _is_in_brackets(caption, span.start):
            return replace(mark, span=Span(span.start, closing.end()), style=Style.HALF)
        if _ENDS_REMARK.search(before):
            return replace(mark, style=Style.BRACKETS, cited=True)
    if punctuation := _PUNCTUATION.match(caption, span.end):
        return replace(mark, span=Span(span.start, punctuation.end()), style=Style.PUNCTUATED)
    return mark if bold or not caption[span.end : span.end + 1].strip(") \u00a0\u2009\n.") else None


def _is_in_brackets(caption: str, offset: int) -> bool:
    start = max(0, offset - _LONGEST_BRACKETS)
    return caption.rfind("(", start, offset) > caption.rfind(")", start, offset)


def _placed(caption: str, mark: Mark, starts: set[int]) -> Mark:
    start = mark.span.start
    before = caption[max(0, start - _LOOK_BACK) : start]
    if (word := _PANEL_WORD.search(before)) and start - len(word[0]) in starts:
        style = Style.BRACKETS if word[0][0] == "P" else mark.style
        return replace(mark, span=Span(start - len(word[0]), mark.span.end), style=style, opens_sentence=True)
    return replace(
        mark,
        style=Style.BRACKETS if before.endswith(("panel ", "panels ")) else mark.style,
        opens_sentence=start in starts or not before.strip(" (") or before.endswith(". ("),
        opens_clause=before.rstrip().endswith((";", ":", ",", "(", " and", ".")),
        cited=mark.cited or bool(_CITING.search(before)),
    )


def _joined(caption: str, marks: list[Mark]) -> list[Mark]:
    """Makes one of "(A) and (B)", and of "(D)–(H)"."""
    joined: list[Mark] = []
    for mark in marks:
        last = joined[-1] if joined else None
        if last and mark.span.start < last.span.end:
            continue
        if last and last.style == mark.style != Style.BARE and last.letters[-1] < mark.letters[0]:
            link = _JOINED_BRACKETS.fullmatch(caption, last.span.end, mark.span.start)
            if link and last.letters.isupper() == mark.letters.isupper() and not _skips_a_letter(last, mark, link[0]):
                is_range = re.fullmatch(_RANGE, link[0])
                inner = "".join(map(chr, range(ord(last.letters[-1]) + 1, ord(mark.letters[0])))) if is_range else ""
                letters = "".join(dict.fromkeys(last.letters + inner + mark.letters))
                joined[-1] = replace(last, span=Span(last.span.start, mark.span.end), letters=letters)
                continue
        joined.append(mark)
    return joined


def _skips_a_letter(last: Mark, mark: Mark, link: str) -> bool:
    """As in "(B) as in (A), (C) a control", where the comma ends a citation."""
    return last.cited and link.strip() == "," and ord(mark.letters[0]) - ord(last.letters[-1]) > 1
