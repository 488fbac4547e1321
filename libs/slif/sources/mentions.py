"""The sentences of the body that cite each figure, with the panels that they name."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from slif.records.base import Span
from slif.records.paper import Mention
from slif.sources.labels import label_key

MAX_SENTENCE_LENGTH = 1_500

ABBREVIATIONS = (
    "Fig",
    "Figs",
    "fig",
    "figs",
    "FIG",
    "Suppl",
    "Supp",
    "al",
    "vs",
    "cf",
    "e.g",
    "i.e",
    "Eq",
    "ref",
    "No",
)
NOT_AFTER_ABBREVIATION = "".join(rf"(?<!\b{re.escape(word)}\.)" for word in ABBREVIATIONS)
SENTENCE_END = re.compile(
    rf"[.!?]{NOT_AFTER_ABBREVIATION}[\"”’)]?(?: ?\[[\d,–− -]{{1,40}}\])?(?= [A-Zα-ω“(\[]| [a-z]+[A-Z\d])"
)

DASH = "[-–—−‐]"
JOIN = r"(?:,? (?:and|&) |, ?| or )"
RANGE = rf"(?: ?{DASH} ?| to | through )"
# A letter may carry a prime or a sub-panel's number: A′, A1, Aii.
LETTER = r"(?:[A-Z](?:[ivx]{1,4}|[a-h]|\d)?|[a-z]\d?)['′’″]{0,3}(?!\w)"
# In "Figure 2B, a marker of ..." and "Fig. 2A and T cells" the last letter is a word.
NEXT_LETTER = rf"(?![aA] (?!and\b)[a-z]{{2}}|[A-Za-z](?: ?[=<>]|-[a-z]{{2}}| cells?\b|\.[a-z]\.|\. [a-z])){LETTER}"
LETTERS = rf"{LETTER}(?:(?:{JOIN}|{RANGE}){NEXT_LETTER}){{0,25}}"
BRACKETED = rf"\({LETTERS}\)(?:(?:{JOIN}|{RANGE})\({LETTERS}\)){{0,25}}"
PANELS = re.compile(rf"(?:{LETTERS}| ?{BRACKETED}|,? panels? \(?{LETTERS}| (?={NEXT_LETTER}){LETTERS})")
NUMBER = r"(?:S|EV|E|A)?\d{1,3}(?!\d|\.\d)"
KIND = re.compile(
    r"\b(?P<series>(?:Supp(?:l(?:ement(?:ary|al))?)?\.?|Extended Data|Appendix(?: \d+)?)[ —–-])?"
    r"(?P<kind>Fig(?:ure)?|Scheme)(?P<plural>s)?\.? ?",
    re.IGNORECASE,
)
ITEM = re.compile(rf"(?P<number>{NUMBER})(?: ?{DASH}{{1,2}} ?[Ff]igure [Ss]upplements? (?P<supplement>\d+))?")
NEXT_ITEM = re.compile(rf"{JOIN}|; |(?P<range>{RANGE})")
NUMBER_FIRST = re.compile(rf"\b(S\d+)({LETTERS})? Figs?\b")


def sentences(paragraph: str) -> Iterator[Span]:
    start = 0
    for end in SENTENCE_END.finditer(paragraph):
        yield Span(start, end.end())
        start = end.end() + 1
    yield Span(start, len(paragraph))


def citations(sentence: str) -> dict[str, list[str]]:
    """The label key of each figure that a sentence cites, with the panel letters."""
    cited: dict[str, list[str]] = defaultdict(list)
    for kind in KIND.finditer(sentence):
        for number, letters in _items(sentence, kind.end(), plural=bool(kind["plural"])):
            cited[label_key(f"{kind['series'] or ''}{kind['kind']} {number}")] += letters
    for match in NUMBER_FIRST.finditer(sentence):
        cited[label_key(f"Figure {match[1]}")] += _letters(match[2] or "")
    return cited


def mention(sentence: str, letters: Iterable[str]) -> Mention:
    return Mention(text=sentence[:MAX_SENTENCE_LENGTH].strip(), labels=list(dict.fromkeys(letters)))


def find_mentions(paragraphs: Iterable[str]) -> dict[str, list[Mention]]:
    """Mentions by the label key of their figure."""
    found = defaultdict(list)
    for paragraph in paragraphs:
        for span in sentences(paragraph):
            for key, letters in citations(span.of(paragraph)).items():
                found[key].append(mention(span.of(paragraph), letters))
    return dict(found)


def panel_letters(text: str, position: int) -> list[str]:
    """The letters that follow a figure's number, which ends at `position`."""
    match = PANELS.match(text, position)
    return _letters(match[0]) if match else []


def _items(text: str, position: int, plural: bool) -> Iterator[tuple[str, list[str]]]:
    """Each number of a list such as "2A, B and 3C–E" or "4–6", with its letters."""
    previous, parent, in_range = "", None, False
    while item := ITEM.match(text, position):
        panels = PANELS.match(text, item.end())
        position = panels.end() if panels else item.end()
        if previous and not (plural or panels or item["supplement"] or text[position : position + 1] in ").;"):
            return  # As in "Figure 2, 30 cells".
        number = item["supplement"] or item["number"]
        parent = item["number"] if item["supplement"] else parent
        prefix = f"{parent} supplement " if parent else ""
        if in_range and previous.isdigit() and number.isdigit() and int(number) - int(previous) < 20:
            yield from ((f"{prefix}{between}", []) for between in range(int(previous) + 1, int(number)))
        yield prefix + number, _letters(panels[0]) if panels else []
        if not (joint := NEXT_ITEM.match(text, position)):
            return
        previous, position, in_range = number, joint.end(), bool(joint["range"])


def _letters(text: str) -> list[str]:
    letters: list[str] = []
    text = re.sub(r"\b(?:panels?|and|or)\b|[()]", " ", re.sub(r"\b(?:to|through)\b", "-", text))
    for dash, letter in re.findall(rf"({DASH})? *([A-Za-z])\w*", text):
        if letters and letter.isupper() != letters[0].isupper():
            continue
        if dash and letters:
            letters += map(chr, range(ord(letters[-1]) + 1, ord(letter)))
        letters.append(letter)
    return letters
