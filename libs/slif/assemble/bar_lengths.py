"""Reads the lengths of scale bars from captions ("Bars: A, 10 µm; B, 2 µm") and from labels ("5 µm")."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from slif.records.base import Span

NUMBER = r"(?<![\w.,])(?:\d{1,4}(?:,\d{3}(?!\d)|[.,]\d{1,3})?|\.\d{1,3})"
# A PDF may lose the mu, or turn it into an l or a character of its own.
UNIT = r"(?:[µμ𝜇u]\s?[mM]|[nmcl\ue000-\uf8ff\ufffd\x00-\x08]?m|micro(?:n|met(?:er|re))s?)(?![\w²/])"
LENGTH = re.compile(rf"(?P<number>{NUMBER})(?:[\s-]{{0,3}}(?P<unit>{UNIT})|(?=(?:,| and| or) {NUMBER}\s?{UNIT}))")
# OCR reads a small mu as one of several letters.
LABEL = re.compile(rf"(?P<number>{NUMBER})\s?(?P<unit>[µμupyjJl|]{{1,2}}\s?[mn]|[nmc]m)\.?$")
BAR = re.compile(r"(?<!error )\b(?:scale[\s-]?bars?|scales?(?=\s?[:=,])|bars?)\b", re.IGNORECASE)
END = re.compile(r"(?<!Fig)(?<!e\.g)\.(?=\s|$|\))|\)\s(?=\([A-Za-z]\)\s[A-Z])")
LETTERS = re.compile(
    r"(?<![\w.'’′-])([A-Za-z])[\d'’′″]{0,3}(?:\s?(?:[-–—]|to)\s?([A-Za-z])[\d'’′″]{0,3})?(?![\w.]\w|\w)"
)
NEXT_SENTENCE = re.compile(r" [A-Z][a-z]+ [a-z]|\bFig|\([a-z]\) [A-Z]|\b[nNpP] ?[=<]")
LEADING = re.compile(r"\([^()]{1,20}\)\s?$")
INSET = re.compile(r"\b(?:inse[rt]+s?|inlays?|zoom\w*|magnifi(?:ed|cations?)|enlarge\w+|close-?ups?)\b", re.IGNORECASE)
INSET_BEFORE = re.compile(r"\b(?:in|the) inse[rt]+s?\b[^.;()]{0,30}\($", re.IGNORECASE)
MAIN = re.compile(r"\b(?:main|overviews?|others?)\b", re.IGNORECASE)
MICRONS = {"nm": 1e-3, "mm": 1e3, "cm": 1e4}
LONGEST_STATEMENT = 400
LONGEST_LEAD = 60


class BarLength(NamedTuple):
    microns: float
    span: Span
    letters: frozenset[str] = frozenset()
    """The panels that it is given for, in lower case."""
    inset: bool = False
    in_millimetres: bool = False


def labelled_length(text: str) -> float | None:
    """Microns, for a line of the image that ends in a length."""
    match = LABEL.search(text[-30:].replace("O", "0"))
    return _microns(match["number"], match["unit"]) or None if match else None


def stated_lengths(caption: str) -> list[BarLength]:
    lengths: list[BarLength] = []
    done = 0
    for bar in BAR.finditer(caption):
        if bar.start() >= done:
            end = END.search(caption, bar.end(), bar.end() + LONGEST_STATEMENT)
            stop = end.start() if end else min(len(caption), bar.end() + LONGEST_STATEMENT)
            leading = LEADING.search(caption, max(done, bar.start() - 24), bar.start())
            found = _statement(caption, Span(leading.start() if leading else bar.start(), stop))
            of_inset = bool(INSET_BEFORE.search(caption, max(done, bar.start() - LONGEST_LEAD), bar.start()))
            lengths += [length._replace(inset=length.inset or of_inset) for length in found]
            done = stop
    return lengths


def _statement(caption: str, statement: Span) -> Iterator[BarLength]:
    found = list(LENGTH.finditer(caption, *statement))
    if "scale" not in statement.of(caption).lower():
        # After "scale bar", µM is a slip of the pen; after the bars of a chart, it is a concentration.
        found = [match for match in found if not match[0].endswith("M")]
    if not found or found[0].start() - statement.start > LONGEST_LEAD:
        return
    edges = [statement.start, *(edge for match in found for edge in match.span()), statement.end]
    between = [caption[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    between[-1] = NEXT_SENTENCE.split(between[-1])[0]
    # What a length is for stands either before each length or after each.
    follows = _qualifies(between[-1]) and not _qualifies(between[0])
    unit = ""
    for match, words in reversed(list(zip(found, between[1:] if follows else between, strict=False))):
        unit = match["unit"] or unit
        if microns := _microns(match["number"], unit):
            yield BarLength(microns, Span(*match.span()), _letters(words), bool(INSET.search(words)), unit == "mm")


def _qualifies(words: str) -> bool:
    return bool(_letters(words) or INSET.search(words) or MAIN.search(words))


def _letters(words: str) -> frozenset[str]:
    letters: set[str] = set()
    for match in LETTERS.finditer(words):
        is_article = match[0] == "a" and re.match(r" (?!and\b)[a-z]{2}", words[match.end() : match.end() + 5])
        if not is_article:
            letters |= set(map(chr, range(ord(match[1].lower()), ord((match[2] or match[1]).lower()) + 1)))
    return frozenset(letters)


def _microns(number: str, unit: str) -> float:
    return float(re.sub(r"(?<=[1-9]),(?=\d{3})", "", number).replace(",", ".")) * MICRONS.get(unit, 1.0)
