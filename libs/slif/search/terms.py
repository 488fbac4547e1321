"""What one term of a query finds, and how it scores.

A score is a sum of fixed weights, with no statistics of the collection in it. So it is the same in every replica and
on every page, and tells nothing of papers that the caller cannot see.
"""

import re
from collections.abc import Sequence

from tantivy import FieldType, Query

from slif.identity import alias_for
from slif.lexicon.names import normalise
from slif.records.captions import EntityType
from slif.search.fields import FIELDS, range_of
from slif.search.language import QueryError, Term
from slif.search.schema import SCHEMA, among, either, every, fact, phrase, term, together, worth
from slif.search.synonyms import pictures_meant, synonyms_of
from slif.search.view import Kind, View
from slif.search.words import Phrase, phrases_for, words_of, written_words

WORD_SCORES = {"own": 4.0, "text": 4.0, "shared": 1.25, "mention": 1.0}
NAME_SCORES = {"shown": 12.0, "image": 5.0, "scope": 3.0, "caption": 1.0}
PICTURE_SCORE = 10.0
TEXT_FIELDS: dict[str | None, tuple[str, ...]] = {
    None: tuple(WORD_SCORES),
    "caption": ("own", "shared"),
    "fulltext": ("body",),
    **{name: (name,) for name in ("text", "mention", "title", "author", "journal")},
}
NAME_FIELDS: dict[str | None, EntityType] = {
    "protein": "protein",
    "shown": "protein",
    "cell": "cell",
    "organism": "organism",
}

Site = tuple[str, ...]
"""Terms that must stand on one tile or channel."""


class Terms:
    def __init__(self, view: View, kind: Kind) -> None:
        self._view = view
        self._kind = kind
        self._queries: dict[Term, Query] = {}
        self._papers: dict[Term, list[int]] = {}

    def query(self, leaf: Term) -> Query:
        if leaf not in self._queries:
            self._queries[leaf] = self._scored(leaf) or worth(0, self._filter(leaf))
        return self._queries[leaf]

    def papers(self, leaf: Term) -> list[int]:
        """Those whose full text matches."""
        if leaf not in self._papers:
            query = every(self._view.visible("paper"), worth(0, self._words(leaf)))
            self._papers[leaf] = self._view.listed("paper", query)
        return self._papers[leaf]

    def text_fields(self, leaf: Term) -> tuple[str, ...]:
        """The fields of the index in which its words are sought. No names are tagged in tables."""
        is_untagged = self._kind == "table" and leaf.field in NAME_FIELDS
        return ("own", "text") if is_untagged else TEXT_FIELDS.get(leaf.field, ())

    def keys(self, leaf: Term) -> tuple[str, ...]:
        """Plain words such as "can" and "arm" are also genes' aliases, so only a name-like one brings synonyms."""
        if leaf.field is None and not _is_name_like(leaf.value):
            return (normalise(leaf.value),)
        return self._view.names.query_keys(NAME_FIELDS.get(leaf.field, "protein"), leaf.value)

    def sites(self, leaf: Term) -> list[Site]:
        """Any of them will do."""
        name = leaf.field
        if name in ("x", "y"):
            return [tuple(dict.fromkeys(f"{name}:{text}" for text in terms)) for terms in phrases_for(leaf.value)]
        if name in NAME_FIELDS:
            return [(f"{name}:{key}",) for key in self.keys(leaf)]
        return [(f"{name}:{self._go_term(leaf) if name == 'go' else leaf.value}",)]

    def _scored(self, leaf: Term) -> Query | None:
        if leaf.field is None:
            return self._free(leaf)
        if leaf.field == "fulltext" or (leaf.field == "journal" and self._is_journal(leaf.value)):
            return None
        if self.text_fields(leaf):
            return self._words(leaf)
        return self._named(leaf) if leaf.field in NAME_FIELDS else None

    def _free(self, leaf: Term) -> Query:
        """A word such as "western" also finds blots that are not called so, and ranks them above mere mentions."""
        words = self._words(leaf)
        if pictures := pictures_meant(leaf):
            return either([words, worth(PICTURE_SCORE, either(map(self._filter, pictures)))])
        proteins = self._named(leaf)
        return either([words, proteins]) if _is_name_like(leaf.value) else every(words, better=[proteins])

    def _words(self, leaf: Term) -> Query:
        return every(*(any_phrase(phrases, self.text_fields(leaf)) for phrases in phrases_of(leaf)))

    def _named(self, leaf: Term) -> Query:
        kind, keys = NAME_FIELDS.get(leaf.field, "protein"), self.keys(leaf)
        tiers = [
            worth(score, either(fact(f"{kind} {evidence}", key) for key in keys))
            for evidence, score in NAME_SCORES.items()
            if leaf.field != "shown" or evidence == "shown"
        ]
        return Query.disjunction_max_query(tiers)

    def _filter(self, leaf: Term) -> Query:
        name, value = leaf.field or "", leaf.value
        if FIELDS[name].numeric and (ends := range_of(value)):
            return Query.range_query(SCHEMA, name, FieldType.Float, float(ends.low), float(ends.high))
        match name:
            case "fulltext":
                return among("paper", self.papers(leaf))
            case "paper":
                return either([fact("paper", value), fact("alias", alias_for(value).partition(":")[2])])
            case "figure":
                return fact(name, value)
            case "license" | "journal":
                return fact(name, normalise(value))
            case "go":
                return fact(name, self._go_term(leaf))
            case "tag":
                return term("facet_tag", value)
            case "topic":
                return term("facet_topic", self._topic(leaf))
        return either(map(together, self.sites(leaf)))

    def _is_journal(self, name: str) -> bool:
        return bool(self._view.count(every(fact("journal", normalise(name)), self._view.visible(self._kind))))

    def _go_term(self, leaf: Term) -> str:
        name = f"GO:{leaf.value:0>7}" if leaf.value.isdecimal() else leaf.value
        if links := self._view.names.query_keys("location", name)[1:]:
            return links[0]
        problem = f"the Gene Ontology has no cellular component {leaf.value}. Give a name such as lysosome, or an id"
        raise QueryError(problem, leaf.span.start)

    def _topic(self, leaf: Term) -> str:
        if leaf.value not in self._view.snapshot.mark.topic_ids:
            problem = f"there is no topic {leaf.value}. Topics get new ids when they are fitted again"
            raise QueryError(problem, leaf.span.start)
        return leaf.value


def phrases_of(leaf: Term) -> list[list[Phrase]]:
    """One of each list must match. Cdc42/Rac1 asks for both names, but Nkx2.5 and a quoted phrase are kept whole."""
    pieces = written_words(leaf.value)
    if leaf.quoted or not pieces or any(len(word.plain) == 1 or word.plain.isdigit() for word in words_of(leaf.value)):
        pieces = [leaf.value]
    names = ([piece] if leaf.field or leaf.quoted else synonyms_of(piece) for piece in pieces)
    return [[found for name in choices for found in phrases_for(name)] for choices in names]


def any_phrase(phrases: list[Phrase], fields: Sequence[str]) -> Query:
    return either(worth(WORD_SCORES.get(name, 0), either(phrase(name, terms) for terms in phrases)) for name in fields)


def _is_name_like(text: str) -> bool:
    return bool(re.search(r"\d|[α-ω]|.[A-Z]", text))
