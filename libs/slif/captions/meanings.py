"""What the lexicon lists under a name, or under what the paper says that it abbreviates."""

import re

from slif.captions.paper import Paper
from slif.captions.variants import is_tag, protein_keys, term_names
from slif.lexicon.lexicon import Lexicon
from slif.lexicon.names import normalise
from slif.lexicon.tables import Entry, Match
from slif.records.captions import EntityType

_ANY_CELL = "CL:0000000"
_MICRO_RNA = re.compile(r"(?:\w{3}\W)?(?:miR|mir|let)\W")
_TELLING_WORD = re.compile(r"(?!protein|family|member|contain|domain|associated|related)\b[a-z]{5,}")


def protein_meanings(name: str, paper: Paper, lexicon: Lexicon) -> list[Match]:
    """Under the closest reading of the name that the lexicon has, narrowed by the name's long form."""
    if _MICRO_RNA.match(name) or is_tag(name, paper.text):
        return []
    short = next(filter(None, (_proteins(keys, lexicon) for keys in protein_keys(name))), [])
    long = paper.long_form(name)
    if not long:
        return short
    spelled = _proteins([normalise(long)], lexicon)
    meant = {match.entry.id for match in spelled}
    return [match for match in short if match.entry.id in meant] or spelled or _best_described(short, long)


def term_meaning(name: str, kind: EntityType, paper: Paper, lexicon: Lexicon) -> Entry | None:
    """A cell, location or organism. A kind of cell that the lexicon lacks gets the more general one."""
    if kind == "protein":
        return None
    long = paper.long_form(name)
    forms = [form for form in (long, name) if form]
    general = [" ".join(words[start:]) for words in map(str.split, forms) for start in range(1, len(words))]
    for form in forms + general * (kind == "cell"):
        for variant in term_names(form):
            ids = lexicon.ids(kind, variant)
            entry = lexicon.entry(ids[0]) if ids else None
            if entry and entry.id != _ANY_CELL and not (long and form == name and _is_other_cell_type(entry, long)):
                return entry
    return None


def _is_other_cell_type(entry: Entry, long: str) -> bool:
    """Where a paper's NPC is nasopharyngeal carcinoma, it is not the ontology's neural progenitor."""
    return entry.id.startswith("CL:") and not any(word in long.lower() for word in telling_words(entry.name))


def telling_words(text: str) -> set[str]:
    return set(_TELLING_WORD.findall(text.lower()))


def _proteins(keys: list[str], lexicon: Lexicon) -> list[Match]:
    return [match for found in lexicon.matches(keys).values() for match in found if match.entry.type == "protein"]


def _best_described(matches: list[Match], long: str) -> list[Match]:
    """Those whose full name has the most words that occur in the long form, as "sterol" does in "cholesterol"."""
    shared = [sum(word in long.lower() for word in telling_words(match.entry.description)) for match in matches]
    most = max(shared, default=0)
    return [match for match, count in zip(matches, shared, strict=True) if count == most or not match.entry.description]
