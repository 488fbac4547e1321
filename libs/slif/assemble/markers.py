"""What a label says that a channel shows: a protein, a protein with a fluorescent tag, a bare tag, or a stain."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from slif.records.base import Span
from slif.records.captions import Colour, Entity

NUCLEAR_STAINS = {
    "DAPI": r"dap[il1]",
    "Hoechst": r"hoe?chst|hoescht",
    "DRAQ5": r"draq[57]",
    "TO-PRO-3": r"to-?pro|toto-?3",
    "propidium iodide": r"propidium|(?-i:PI)$",
    "SYTOX": r"sytox?|yoyo",
    "DNA stain": r"(?:dna|nucle(?:i|us|ar stain)|chromosomes)$",
}
STAINS = NUCLEAR_STAINS | {
    "phalloidin": r"phalloidin|sir-actin",
    "MitoTracker": r"mito[- ]?tracker|mitosox|tmr[me]\b|jc-1",
    "LysoTracker": r"lyso[- ]?(?:tracker|sensor)|tracker$",
    "ER-Tracker": r"er[- ]tracker",
    "WGA": r"wga\b|wheat germ",
    "CellMask": r"cell ?mask|fm ?[14]-\d\d",
    "BODIPY": r"bodipy|nile red|lipidtox",
    "calcofluor": r"calcofluor|aniline blue",
    "EdU": r"(?-i:EdU|BrdU)",
    "TUNEL": r"tunel",
    "autofluorescence": r"autofluor|chlorophyll|chl\b",
}
_STAINS = {name: re.compile(rf"(?<![a-z])(?:{pattern})", re.IGNORECASE) for name, pattern in STAINS.items()}
TAG_COLOURS: dict[str, tuple[Colour, ...]] = {
    r"(?:m|e|E|mE|sf|Em|Ac|pa)?GFP|mNeon(?:Green)?|mNG|mEmerald|m?Clover|ZsGreen": ("green",),
    r"[emE]?YFP|m?(?i:venus)|m?Citrine": ("yellow", "green"),
    r"(?:m|Tag|t)?RFP|m?Cherry|mCh\b|(?:td)?Tom(?:ato)?\b|mScarlet|mRuby\d?|[Dd]sRed\d?|mKate\d?|mApple": (
        "red",
        "magenta",
    ),
    r"[emE]?CFP|mTurquoise\d?|m?Cerulean|(?:m?Tag|[eE])?BFP\d?": ("cyan", "blue"),
    r"Halo(?:Tag)?(?:\^?[A-Z]{2,3}\d{3})?|SNAP(?![-\d]\d)": (),
}
TAG = re.compile("|".join(TAG_COLOURS))
_ADDITION = rf"{TAG.pattern}|\b(?:\dx)?(?:HA|FLAG|Flag|[Mm]yc|V5|His)\b"
PREFIX = re.compile(rf"(?:(?:{_ADDITION})[-–:]{{1,2}}|(?i:anti)[- ]|\w+::?(?=\w))+")
SUFFIX = re.compile(rf"(?:[-–:]{{0,2}}(?:{TAG.pattern})|[-–](?:{_ADDITION}))$")
TOKEN = re.compile(r"[^\s,;()/\[\]]{2,60}")
MERGE = re.compile(r"merge|overlay|composite|all channels|bright.?field|\b(?:DIC|BF|phase|zoom|inset)\b", re.IGNORECASE)
CONDITION = re.compile(
    r"^[+−-]|[-+−]\s?/\s?[-+−]|[Δ∆]|\^|\d\s?(?:h|hr|min|s|d|dpi|[µμnm]M)\b|\b(?:si|sh|sg)[A-Z-]"
    r"|(?:KO|KD|OE|RNAi)\b|(?i:\b(?:wt|wild.?type|control|ctrl?|mock|null|mutant|deleted|vehicle|dmso|cells?|day)\b)"
)
LONGEST_NAME = 30


class Marker(NamedTuple):
    protein: str | None = None
    ids: tuple[str, ...] = ()
    ambiguous: bool = False
    stain: str | None = None
    known: bool = True
    """False for a name that only its place suggests to be a protein's."""

    @property
    def is_bare_tag(self) -> bool:
        return bool(self.protein and TAG.fullmatch(self.protein))

    @property
    def key(self) -> str:
        return self.ids[0] if self.ids else re.sub(r"\W", "", self.protein or self.stain or "").lower()


class Fusion(NamedTuple):
    marker: Marker
    tags: list[str]


def read_marker(text: str, entities: Sequence[Entity] = (), span: Span | None = None) -> Marker | None:
    """`entities` count their offsets in `text`, of which `span` is the label."""
    start, end = span or (0, len(text))
    label = text[start:end].strip(" ,;:()")
    if stain := stain_in(label):
        return Marker(stain=stain)
    if MERGE.search(label) or len(label) > 2 * LONGEST_NAME:
        return None
    if fusion := next(fusions(text, entities, Span(start, end)), None):
        return fusion.marker
    if tag := TAG.search(label):
        return (
            Marker(tag[0])
            if re.fullmatch(r"(?: only| alone| channel)?|.{0,2}\w{0,2}\d+", label.replace(tag[0], ""))
            else None
        )
    name = _untagged(label)
    if CONDITION.search(label) or not re.search(r"[^\W\d_].|.[^\W\d_]", name):
        return None
    marker = _linked(name, text.index(name, start), entities)
    return marker if marker.known or (len(name) <= LONGEST_NAME and name.count(" ") < 2) else None


def stain_in(text: str) -> str | None:
    return next((name for name, pattern in _STAINS.items() if pattern.search(text)), None)


def fusions(text: str, entities: Sequence[Entity], span: Span) -> Iterator[Fusion]:
    """Tagged proteins, such as LAMP1-mCherry."""
    for token in TOKEN.finditer(text, *span):
        if tags := TAG.findall(token[0]):
            word = re.sub(r"(?:-(?:[a-z]{4,}(?:ing|ed|ive)|based))?[.+−]*$", "", token[0])
            name = _untagged(word)
            if len(name) > 1 and name != word and not TAG.search(name) and not word.lower().startswith("anti"):
                yield Fusion(_linked(name, token.start() + word.index(name), entities)._replace(known=True), tags)


def tag_family(tag: str) -> str:
    return next(pattern for pattern in TAG_COLOURS if re.fullmatch(pattern, tag))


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
