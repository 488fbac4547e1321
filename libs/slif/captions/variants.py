"""The names under which a lexicon may list what a caption calls by a variant."""

import re
from collections.abc import Iterator

from slif.lexicon.names import normalise

_TAG = re.compile(
    r"(?:\d+x|[emsdn]|sf|td|pa|tag)?(?:[gyrcb]fp|cherry|tomato|venus|citrine|cerulean|dsred|red|scarlet|neongreen|"
    r"kate|orange|ruby|turquoise|emerald|strawberry|dendra|eos|flag|ha|his|gst|v5|strep|halo|halotag|cre|creert?|"
    r"lacz|luc|[rf]luc|luciferase|renilla|hrp|fc|uas|gcamp|cas9|mch)\d?"
)
_PROTEIN_OR_TAG = frozenset(["myc", "mbp", "tap", "tat", "gal4", "snap", "ms2"])
_AFFIXES = [
    re.compile(r"^(?:p|pp|phospho|anti|si|sh|sg|pro|cleaved|total|[hmrdcx]|Hs|Mm|Rn|Sc|Sp|At|Dm|Ce|Ec)[-‐ ]?(?=[A-Z])"),
    re.compile(r"^(?:[Pp]hospho|[Pp]ro|[Pp]oly|[Hh]istone|[pPcvF](?=[-‐]))[-‐ ]?"),
    re.compile(r"(?:(?<=\d)p|s|[-‐ ]?I{1,2}|[-‐ ](?:protein|gene)s?)$"),
    re.compile(r"(?<=\d)[-‐]?[A-Za-zα-ω]$|[-‐]?[α-ω]$"),
]
_PAIR = re.compile(r"(.*\D)(\d+)/(\d+)")
_CELLS = re.compile(r"[-‐ ]cell(?: line)?s?$")
_LATIN_ENDINGS = [("s", ""), ("ia", "ion"), ("a", "um"), ("i", "us"), ("ae", "a"), ("al", "e"), ("ic", ""), ("al", "")]


def is_tag(name: str, text: str) -> bool:
    """GFP and HA are no organism's own; Myc is a tag where the text fuses it to something."""
    key = normalise(name)
    if key in _PROTEIN_OR_TAG:
        word = re.escape(name)
        return bool(re.search(rf"(?<![cNLv]\W)\b{word}(?:[-‐– ]tag|[-‐–][A-Z])|\w\w[-‐–]{word}\b", text))
    return bool(_TAG.fullmatch(key))


def protein_keys(name: str) -> Iterator[list[str]]:
    """Ever looser readings, as for hTERT, Atg8p and LC3-II. Each has several keys if it names several, as Mfn1/2."""
    yield [normalise(name)]
    if pair := _PAIR.fullmatch(normalise(name)):
        yield [pair[1] + pair[2], pair[1] + pair[3]]
    for affix in _AFFIXES:
        if len(key := normalise(affix.sub("", name, count=1))) > 2:
            yield [key]


def term_names(name: str) -> Iterator[str]:
    """For cells, locations and organisms: the name with and without "cell", then its singular or its noun."""
    stem = _CELLS.sub("", name)
    yield from ([f"{stem} cell", stem] if stem != name else [stem, f"{stem} cell"])
    yield from (stem.removesuffix(old) + new for old, new in _LATIN_ENDINGS if stem.endswith(old) and len(stem) > 4)
