"""Keeps names from starting or ending at an arbitrary place inside a word."""

import re

from slif.captions.decoding import Name
from slif.records.base import Span

_SMALL_BEFORE = re.compile(r"[A-Za-z]?[a-z]*\Z")
_SMALL_AFTER = re.compile(r"[a-z]*")
_CAPITALS_BEFORE = re.compile(r"(?<![^\W_])[A-Z]{1,3}\Z")
_AFFIX = re.compile("anti|s[ihg]|ds|[phmdrcsf]|pro|di|tri|fl|mut|wt|ko|tg|in|and|or|(?:yl)?at(?:ed|ion)", re.IGNORECASE)
_SHORTEST_WORD = 4
_LOOK_BACK = 12


def whole_names(names: list[Name], text: str) -> list[Name]:
    """The tagger has learnt from text that lost spaces, so it may find Th in "Thing", and HK1 in "PDHK1"."""
    kept = []
    for index, name in enumerate(names):
        written = name.span.of(text)
        # A lone letter is a panel's, and a lone number is at most a cell line.
        if len(written) < 2 or (written.isdigit() and name.type != "cell"):
            continue
        start, end = name.span
        # A neighbouring name is no part of this one's word.
        before = text[max(start - _LOOK_BACK, names[index - 1].span.end if index else 0) : start]
        after = text[end : min([end + _LOOK_BACK, *(other.span.start for other in names[index + 1 : index + 2])])]
        if not _cuts_a_word(before, written, after):
            kept.append(_with_its_capitals(name, before, written))
    return kept


def _cuts_a_word(before: str, written: str, after: str) -> bool:
    """Between small letters, only a long name or an affix such as "anti" shows that two words meet."""
    rests = [
        _SMALL_BEFORE.search(before) if written[0].islower() else None,
        _SMALL_AFTER.match(after) if written[-1].islower() else None,
    ]
    is_short = len(written) < _SHORTEST_WORD and written.isalpha() and written[1:].islower()
    glued = [rest[0] for rest in rests if rest and rest[0]]
    return any(not _AFFIX.fullmatch(rest) and (len(rest) < _SHORTEST_WORD or is_short) for rest in glued)


def _with_its_capitals(name: Name, before: str, written: str) -> Name:
    """A few capitals in front of a protein's are a part of its symbol, unless they are a word such as WT."""
    capitals = _CAPITALS_BEFORE.search(before)
    if name.type != "protein" or not capitals or not written[:2].isupper() or _AFFIX.fullmatch(capitals[0]):
        return name
    return name._replace(span=Span(name.span.start - len(capitals[0]), name.span.end))
