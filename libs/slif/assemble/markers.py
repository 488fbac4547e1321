"""What a label says that a channel shows: a protein, a protein with a fluorescent tag, a bare tag, or a stain."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from slif.records.base import Span
from slif.records.captions import Colour, Entity

NUCLEAR_STAINS = {
    "DAPI": r"dap[il1]",
    "Hoechst": r"hoe?chst|hoescht",
    "DRAQ5": r"draq-?5",
    "TO-PRO": r"to-?pro",
    "TOTO": r"toto-?[13]",
    "YOYO": r"yoyo",
    "propidium iodide": r"propidium|(?-i:PI)$",
    "SYTO": r"sytox?\b",
    "DNA stain": r"(?:dna|nucle(?:i|us|ar stain)|chromosomes)$",
}
STAINS = NUCLEAR_STAINS | {
    "phalloidin": r"phalloidin",
    "SiR-actin": r"sir-actin",
    "MitoTracker": r"mito[- ]?tracker",
    "MitoSOX": r"mitosox",
    "TMRM": r"tmrm\b",
    "TMRE": r"tmre\b",
    "JC-1": r"jc-1\b",
    "LysoTracker": r"lyso[- ]?tracker",
    "ER-Tracker": r"er[- ]tracker",
    "CellTracker": r"cell[- ]?tracker",
    "WGA": r"wga\b|wheat germ",
    "CellMask": r"cell ?mask",
    "FM dye": r"fm ?[14]-\d\d",
    "BODIPY": r"bodipy",
    "Nile red": r"nile red",
    "calcein": r"calcein",
    "calcofluor": r"calcofluor",
    "aniline blue": r"aniline blue",
    "BrdU": r"brdu\b",
    "EdU": r"edu\b",
    "TUNEL": r"tunel",
    "chlorophyll": r"chlorophyll|chl\b|(?:chloroplast|plastid)s? (?:auto-?)?fluor",
    "autofluorescence": r"auto-?fluor",
}
_STAINS = {name: re.compile(rf"(?<![a-z])(?:{pattern})", re.IGNORECASE) for name, pattern in STAINS.items()}
# In "GamGFP" the m belongs to the protein.
_M = r"(?:(?<![a-z])m)?"
TAG_COLOURS: dict[str, tuple[Colour, ...]] = {
    rf"{_M}(?:Em?|(?<![a-z])(?:e|sf|pa)|Ac)?GFP|mNeon(?:Green)?|mNG|mEmerald|{_M}Clover|ZsGreen": ("green",),
    rf"{_M}[eE]?YFP|{_M}(?i:venus)|{_M}Citrine": ("yellow", "green"),
    rf"{_M}(?:(?:Tag)?RFP|Cherry|Scarlet|Ruby\d?|Kate\d?|Apple)|mCh\b|(?:td)?Tomato|(?:td|(?<=-))Tom\b|[Dd]sRed\d?": (
        "red",
        "magenta",
    ),
    rf"{_M}(?:[eE]?CFP|Turquoise\d?|Cerulean|(?:Tag|[eE])?BFP\d?)": ("cyan", "blue"),
    r"Halo(?:Tag)?(?:\^?[A-Z]{2,3}\d{0,3})?": (),
    r"SNAP\b(?!-?\d)": (),
    r"\b(?:\dx)?(?:FLAG|Flag)\b": (),
    r"\b(?:\dx)?HA\b": (),
    r"\bV5\b": (),
    r"(?<![cCNL]-)\b[Mm]yc\b": (),
}
_TAGS = "|".join(f"({pattern})" for pattern in TAG_COLOURS)
TAG = re.compile(_TAGS)
PREFIX = re.compile(rf"(?:(?:{_TAGS})[-–:]{{1,2}}|(?i:anti)[- ]|α-(?={_TAGS})|\w+::?(?=\w))+")
SUFFIX = re.compile(rf"[-–:]{{0,2}}(?:{_TAGS})$")
ONLY = re.compile(r" (?:only|alone|control|vector)$")
TOKEN = re.compile(r"[^\s,;()/\[\]]{2,60}")
MERGE = re.compile(r"merge|overlay|composite|all channels|bright.?field|\b(?:DIC|BF|phase|zoom|inset)\b", re.IGNORECASE)
CONTROL = re.compile(r"(?i:\b(?:wt|wild.?type|control|ctrl?|mock|vehicle|dmso|untreated|scrambled?)\b)")
NO_NAME = re.compile(r"\. |-$|(?:405|488|555|568|594|647)\D?$")
"""Two phrases, half of a wrapped word, or a dye by its wavelength."""
CONDITION = re.compile(
    r"^[+−-]|[-+−]\s?/\s?[-+−]|[Δ∆]|:\s|\^|\d\s?(?:h|hr|min|s|d|dpi|[µμnm][Mm])\b|\b(?:si|sh|sg)[A-Z-]"
    r"|(?:KO|KD|OE|MO|RNAi)\b|(?i:\b(?:null|mutant|deleted|cells?|day)\b)|" + CONTROL.pattern
)
LONGEST_NAME = 30
NAME_LIKE = re.compile(r"(?=.*(?:\d|[A-Z]{2}))(?=.{3,30}$)[^\W\d][\w./-]*(?: [\w-]{1,3})?(?<=[^\W_])")
"""A word that the tagger does not know counts only if it looks like a gene's symbol."""


class Marker(NamedTuple):
    protein: str | None = None
    ids: tuple[str, ...] = ()
    ambiguous: bool = False
    stain: str | None = None
    known: bool = True
    """False for a name that only its place suggests to be a protein's."""
    tags: tuple[int, ...] = ()
    """The kinds of tag that the label names, as places in `TAG_COLOURS`."""
    is_bare_tag: bool = False
    """Whether the label names only a tag, which some protein may carry."""

    @property
    def colours(self) -> set[Colour]:
        """In which its tags shine."""
        return {colour for kind in self.tags for colour in list(TAG_COLOURS.values())[kind]}

    @property
    def key(self) -> str:
        return (
            self.ids[0]
            if self.ids
            else str(self.tags)
            if self.is_bare_tag
            else re.sub(r"\W", "", self.protein or self.stain or "").lower()
        )


def read_marker(text: str, entities: Sequence[Entity] = (), span: Span | None = None) -> Marker | None:
    """`entities` count their offsets in `text`, of which `span` is the label."""
    start, end = span or (0, len(text))
    label = text[start:end].strip(" ,;:()")
    if stain := stain_in(label):
        return Marker(stain=stain)
    if MERGE.search(label) or len(label) > 2 * LONGEST_NAME:
        return None
    if fusion := next(fusions(text, entities, Span(start, end)), None):
        return fusion
    name = _untagged(label)
    if tag := next(tags_in(label), None):
        rest = TAG.sub("", name)
        is_free = bool(ONLY.match(rest))
        return tag._replace(is_bare_tag=not is_free) if is_free or rest in ("", " channel") else None
    if CONDITION.search(label) or NO_NAME.search(label) or not re.search(r"[^\W\d_].|.[^\W\d_]", name):
        return None
    marker = _linked(name, text.index(name, start), entities)
    return marker if marker.known or NAME_LIKE.fullmatch(marker.protein or "") else None


def stain_in(text: str) -> str | None:
    return next((name for name, pattern in _STAINS.items() if pattern.search(text)), None)


def fusions(text: str, entities: Sequence[Entity], span: Span) -> Iterator[Marker]:
    """Tagged proteins, such as LAMP1-mCherry."""
    for token in TOKEN.finditer(text, *span):
        if tags := tuple(kind for tag in tags_in(token[0]) for kind in tag.tags):
            word = re.sub(r"(?:-(?:[a-z]{3,}(?:ing|ed|ive)|based))?[.+−]*$", "", token[0])
            name = _untagged(word)
            if len(name) > 1 and name != word and not TAG.search(name) and not word.lower().startswith("anti"):
                yield _linked(name, token.start() + word.index(name), entities)._replace(known=True, tags=tags)


def tags_in(text: str) -> Iterator[Marker]:
    return (Marker(tag[0], tags=((tag.lastindex or 1) - 1,), is_bare_tag=True) for tag in TAG.finditer(text))


def _untagged(word: str) -> str:
    prefix = PREFIX.match(word)
    word = word[prefix.end() if prefix else 0 :]
    while (suffix := SUFFIX.search(word)) and suffix.start():
        word = word[: suffix.start()]
    return word


def _linked(name: str, start: int, entities: Sequence[Entity]) -> Marker:
    """A name takes the links of the one protein in it; a longer phrase gives way to that protein's name."""
    span = Span(start, start + len(name))
    inside = [entity for entity in entities if entity.span.overlaps(span) and not TAG.fullmatch(entity.text)]
    proteins = [entity for entity in inside if entity.type == "protein"]
    if len(proteins) != 1:
        return Marker(name, known=False) if not inside else Marker(known=False)
    entity = proteins[0]
    if name.count(" ") > 1:
        name = entity.text
    is_whole = len(entity.text) >= len(name) - 2 or TAG.search(entity.text)
    return Marker(name, tuple(entity.ids), entity.ambiguous or not is_whole)
