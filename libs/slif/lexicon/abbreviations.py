"""Abbreviations that a text defines, after Schwartz and Hearst (Pacific Symposium on Biocomputing, 2003)."""

import re
from collections.abc import Iterator

from slif.records.captions import Abbreviation

_SHORT_IN_BRACKETS = re.compile(r"(?<=\S) ?\((\w[\w\-‐/.' ]{1,11})(?:\)|[;,] )")
_GLOSSARY_ITEM = re.compile(r"(?<=[.;:] )([\w‐/-]{2,10})(?:[,:]| ?=) ?([^.;:()]{4,80})(?=[.;]|$)")
_NUMBERED = re.compile(r"([A-Za-z]{3,})[-‐]?(\d{1,2})")
_CLAUSE_END = re.compile(r"[.;:] |[()\[\]\n]")
_LONGEST_DEFINITION = 120


def find_abbreviations(text: str) -> Iterator[Abbreviation]:
    """Each "SF, short form;" of a glossary, then each "long form (LF)"."""
    for short, long in _GLOSSARY_ITEM.findall(text):
        if not short.istitle() and _looks_short(short) and _spelled_out(short, long) == long:
            yield Abbreviation(short=short, long=long)
    for match in _SHORT_IN_BRACKETS.finditer(text):
        short = match[1].strip()
        if not _looks_short(short):
            continue
        clause = _CLAUSE_END.split(text[max(0, match.start() - _LONGEST_DEFINITION) : match.start()])[-1]
        most_words = min(len(short) + 5, 2 * len(short))
        words = " ".join(clause.split()[-most_words:])
        long = _spelled_out(short, words) or _numbered(short, words)
        if len(long) > len(short) and short not in long.split():
            yield Abbreviation(short=short, long=long)


def _looks_short(short: str) -> bool:
    letters = sum(map(str.isalpha, short))
    return letters >= 2 and short.count(" ") < 2 and (not short.islower() or " " not in short)


def _numbered(short: str, words: str) -> str:
    """In "matrix metalloproteinase (MMP-9)" only the short form has the number."""
    parts = _NUMBERED.fullmatch(short)
    long = _spelled_out(parts[1], words) if parts else ""
    return f"{long} {parts[2]}" if parts and long else ""


def _spelled_out(short: str, words: str) -> str:
    """The shortest end of `words` that holds the characters of `short` in order, the first at the start of a word."""
    lowered = "".join(character.lower()[0] for character in words)
    first, *rest = (character.lower()[0] for character in short if character.isalnum())
    position = len(words)
    for character in reversed(rest):
        if (position := lowered.rfind(character, 0, position)) < 0:
            return ""
    while (position := lowered.rfind(first, 0, position)) > 0 and lowered[position - 1].isalnum():
        pass
    return words[words.rfind(" ", 0, position) + 1 :] if position >= 0 else ""
