"""The label with which a caption opens."""

import re
from typing import NamedTuple

from slif.sources.labels import label_key


def _spaced(word: str) -> str:
    """Some journals space the letters of FIGURE."""
    return " ?".join(word)


SERIES = r"(?:Supp(?:l(?:ement(?:ary|al))?)?\.?|Extended Data|Appendix(?: \d+)?)[ —–-]"
KIND = rf"{_spaced('Fig')}(?: ?{_spaced('ure')})?\.?|{_spaced('Scheme')}|{_spaced('Table')}"
NUMBER = r"(?:S|EV|E|A\.?)? ?\d{1,3}(?:\.\d{1,2}(?![\d-]))?(?!\d)|(?-i:[IVX]{1,5})\b(?![-a-z])"
CONTINUED = (
    r"[(\[]?(?:(?:figure |legend |caption )?cont(?:inue[ds]|inuation|'?d|\.)(?: (?:on|from) (?:the )?\w+ page)?"
    r"|see (?:legend|figure|caption) on \w+ page|see \w+ page for (?:caption|legend)"
    r"|(?:figure )?(?:legend|caption) on (?:the )?\w+ page)\.?[)\]]?\.?"
)
OPENING = re.compile(
    rf"(?:{CONTINUED} ?|[◂◀▸▶◄►■▪] ?)?(?P<series>{SERIES})?(?P<kind>{KIND})"
    rf"(?: ?(?P<number>{NUMBER})(?P<supplement> ?[—–-] ?figure supplement \d+)?|(?=[.:] ))"
    rf"(?P<stop> ?[.:|—–-]+(?!\d))? ?(?P<continued>{CONTINUED}(?![a-z]))?",
    re.IGNORECASE,
)
PAGE_TURN_NOTE = re.compile(CONTINUED, re.IGNORECASE)


class Opening(NamedTuple):
    label: str
    length: int
    """Of the label and its punctuation in the line."""
    punctuated: bool
    continued: bool

    @property
    def key(self) -> str:
        return label_key(self.label)

    @property
    def is_table(self) -> bool:
        return "table" in self.key


def opening_of(text: str) -> Opening | None:
    if not (match := OPENING.match(text)) or match["kind"][0].islower():
        return None
    parts = (match["series"], match["kind"].replace(" ", "").capitalize(), (match["number"] or "").replace(" ", ""))
    label = " ".join(part.strip() for part in parts if part) + (match["supplement"] or "")
    return Opening(label, match.end(), bool(match["stop"]), bool(match["continued"]))
