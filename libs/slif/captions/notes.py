"""Finds the notes at a caption's end, which follow the last panel's text but hold for every panel."""

import re

# These hold for every panel unless an earlier one has a note of the same kind.
_KINDS = [
    re.compile(r"\b(?:[Ss]cale|[Cc]alibration)(?: ?bars?\b|\s?[=:,])|^\W*(?:The )?[Bb]ars?\b.{0,25}\d ?[µμumnc]+m\b"),
    re.compile(r"^\W*(?:(?:The )?[Oo]riginal )?[Mm]agnifications?\b"),
    re.compile(r"^\W*(?:Data|Results|Values|Error|The (?:data|results|values|error)|Each|Means?|Bars|Columns|n ?=)\b"),
    re.compile(
        r"(?:^\W*|[*∗#†],? ?)[Pp] ?[<=≤>]|\b[Ss]tatistical\b|\bANOVA|\bt.test|\b[Nn]\.?[Ss]\.?[,:=]|^\W*Asterisks?"
    ),
    re.compile(r"\bindependent experiments|\brepresentative of|\b(?:triplicate|repeated)"),
    re.compile(r"^\W*(?:[Aa]rrow|The arrow|(?:[A-Z]\w+ )arrow)"),
]
_GOES_ON = re.compile(r"^(?:Note|Notice|Please note|This|It)\b|\b[Ii]nsets?\b|\((?:left|right|top|bottom)\)")
_HEADING = re.compile(r"^(?:Abbreviations?|Data information|Notes?:|Key:|Legend:)")
_FOR_ALL = re.compile(
    r"^\W*(?:All\b|(?:In|For) (?:all|both|each)\b|See (?:also|text)|Source data|DOI|Related to|"
    r"Adapted|Reproduced|Reprinted|Modified|Copyright|©|For (?:interp|details)|Created)|"
    r"\b(?:all|both|each) (?:the )?(?:panels?|images|graphs|cases|figures)\b"
)
_GLOSSARY = re.compile(
    r"^[\w/+&-]{1,12}(?:\s?[,:=]| indicates)"
    r"(?:[^;.]{2,60}[;,] (?:and )?[\w/+&-]{1,12}\s?[,:=;]|(?:\s?[^\s;.]+){1,5}+\.?\s*$)"
)


def is_note(sentence: str) -> bool:
    return any(kind.search(sentence) for kind in _KINDS)


def start_of_notes(sentences: list[str], openings: list[int], name_several: list[bool], terse: bool) -> int:
    """The index of the first such sentence.

    `openings` are the sentences with which a panel's text begins, and `name_several` marks those that name several
    panels. In a `terse` caption the other panels' texts end with that sentence, so the last one's probably does too.
    """
    kinds = [kind for kind in _KINDS if not any(map(kind.search, sentences[openings[0] : openings[-1]]))]
    patterns = [_HEADING, _FOR_ALL, _GLOSSARY, *kinds]
    for index in range(openings[-1] + 1, len(sentences)):
        if name_several[index] or any(pattern.search(sentences[index]) for pattern in patterns):
            return index
        if terse and not _GOES_ON.search(sentences[index]):
            return index
    return len(sentences)
