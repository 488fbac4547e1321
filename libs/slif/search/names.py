"""The keys under which proteins, cells and organisms are indexed and looked up."""

import re
from functools import lru_cache
from typing import NamedTuple

from slif.lexicon.lexicon import Lexicon
from slif.lexicon.names import normalise
from slif.records.captions import Entity, EntityType

CACHED_NAMES = 50_000
MAX_NAME_LENGTH = 80

# What is left of α-tubulin, F-actin and TNF-α without their one-letter affix.
_CORE = re.compile(r"(?:[^\W\d]|alpha|beta|gamma)[- ](\w{3,})|(\w{3,}?)[- ]?(?:[α-ω]|alpha|beta|gamma)")


class Name(NamedTuple):
    label: str
    """The same for all synonyms and orthologues."""
    written: str
    ids: tuple[str, ...]
    keys: frozenset[str]
    components: frozenset[str]
    """The GO terms that a protein is annotated with, and all above them."""


class Names:
    """Caches what the lexicon says, so it lasts only as long as one version of it."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.version = lexicon.version
        self.name = lru_cache(CACHED_NAMES)(self._name)
        self.query_keys = lru_cache(CACHED_NAMES)(self._query_keys)
        self._ancestors = lru_cache(CACHED_NAMES)(lexicon.ancestors)

    def of(self, entity: Entity) -> Name:
        return self.name(entity.type, entity.text, tuple(entity.ids), entity.ambiguous)

    def label_of(self, protein: str) -> str:
        links = self.query_keys("protein", protein)[1:]
        return (self.lexicon.name(links[0]) if links else None) or protein

    def _name(self, kind: EntityType, written: str, ids: tuple[str, ...], ambiguous: bool) -> Name:
        written = " ".join(written.split())[:MAX_NAME_LENGTH]
        meant = ids if ambiguous else ids[:1]
        common = self.lexicon.query_keys(kind, meant[0]) if len(meant) == 1 else []
        label = (self.lexicon.name(common[0]) if common else None) or written
        core = _CORE.fullmatch(written) if kind == "protein" else None
        keys = {normalise(name) for name in (written, label, *(filter(None, core.groups()) if core else ()))}
        keys.update(key for link in meant for key in (*self.lexicon.keys(link), normalise(link.partition(":")[2])))
        annotations = [item.id for link in meant for item in self.lexicon.components(link)] if kind == "protein" else []
        components = frozenset(above for annotation in annotations for above in self._ancestors(annotation))
        return Name(label, written, ids, frozenset(keys - {""}), components)

    def _query_keys(self, kind: EntityType, name: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys([normalise(name), *self.lexicon.query_keys(kind, name)]))
