"""Turns a parsed query into a tantivy query.

A score is a sum of fixed weights, with no statistics of the collection in it. So it is the same in every replica and
on every page, and tells nothing of papers that the caller cannot see.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from math import prod

from tantivy import FieldType, Query

from slif.errors import LimitError
from slif.identity import alias_for
from slif.lexicon.names import normalise
from slif.records.captions import EntityType
from slif.search.fields import FIELDS, Range, range_of
from slif.search.language import And, Node, Not, Or, QueryError, Term, terms_in
from slif.search.schema import SCHEMA, among, either, every, fact, phrase, term, together, worth
from slif.search.view import Kind, View
from slif.search.words import STOP_WORDS, Phrase, phrases_for, words_of, written_words

WORD_SCORES = {"own": 4.0, "text": 4.0, "shared": 1.25, "mention": 1.0}
NAME_SCORES = {"shown": 12.0, "image": 5.0, "scope": 3.0, "caption": 1.0}
BASE_SCORE = 0.25
TEXT_FIELDS: dict[str | None, tuple[str, ...]] = {
    None: tuple(WORD_SCORES),
    "caption": ("own", "shared"),
    "text": ("text",),
    "mention": ("mention",),
    "title": ("title",),
    "author": ("author",),
    "journal": ("journal",),
}
NAME_FIELDS: dict[str | None, EntityType] = {
    "protein": "protein",
    "shown": "protein",
    "cell": "cell",
    "organism": "organism",
}
PROTEIN_FIELDS = ("protein", "shown")
MEETINGS = (
    {*PROTEIN_FIELDS, "location"},
    {"go", "location"},
    {*PROTEIN_FIELDS, "type"},
    {"type", "kind", "x", "y"},
)
"""Fields whose conditions must hold on one channel or one tile."""
CHANNEL_FIELDS = {*PROTEIN_FIELDS, "go", "location"}
MAX_COMBINATIONS = 2000

Site = tuple[str, ...]
"""Terms that must stand on one tile or channel."""


@dataclass
class Wanted:
    """What a query asks for, by which a result's matches are marked and its tile is chosen."""

    phrases: dict[str, list[Phrase]] = field(default_factory=dict)
    """By field of the index; "cited" has those that only a citing sentence can match."""
    keys: set[tuple[str, str]] = field(default_factory=set)
    sites: set[Site] = field(default_factory=set)
    ranges: list[tuple[str, Range]] = field(default_factory=list)


class Compiler:
    def __init__(self, view: View, kind: Kind) -> None:
        self._view = view
        self._kind = kind
        self._leaves: dict[Term, Query] = {}
        self._combinations = 0
        self.wanted = Wanted()

    def query(self, root: And) -> Query:
        """Holds only what the caller may see."""
        self._combinations = 0
        parts = _meaningful(root.parts)
        return every(worth(BASE_SCORE, self._view.visible(self._kind)), *([self._all(parts, ())] if parts else []))

    def added(self, root: And, extra: Term) -> Query:
        """What one more condition adds to a query, for counting."""
        self._combinations = 0
        return self._all((extra,), tuple(filter(_sole_field, root.parts)), wanted=False)

    def _node(self, node: Node, context: tuple[Node, ...], *, wanted: bool) -> Query:
        if isinstance(node, Or):
            return either(self._node(part, context, wanted=wanted) for part in node.parts)
        return self._all(_meaningful(node.parts) if isinstance(node, And) else (node,), context, wanted=wanted)

    def _all(self, parts: Sequence[Node], context: tuple[Node, ...], *, wanted: bool = True) -> Query:
        """`context` has the simple conditions outside these brackets, which the parts must meet as well."""
        simple = tuple(filter(_sole_field, parts))
        on_channel = tuple(node for node in context + simple if _sole_field(node) in CHANNEL_FIELDS)
        musts, nots = list(self._meetings(simple, context, wanted=wanted)), []
        for part in parts:
            if isinstance(part, Not):
                nots.append(self._node(part.part, _excluded_with(part, on_channel), wanted=False))
            elif isinstance(part, Term):
                musts.append(self._leaf(part, wanted=wanted))
            elif part in simple:
                musts.append(either(self._leaf(leaf, wanted=wanted) for leaf in terms_in(part)))
            else:
                musts.append(self._node(part, context + simple, wanted=wanted))
        bonuses = self._neighbours(parts) if wanted else []
        return every(*(musts or [worth(0, Query.all_query())]), without=nots, better=bonuses)

    def _meetings(self, own: tuple[Node, ...], context: tuple[Node, ...], *, wanted: bool) -> Iterator[Query]:
        """Each condition must meet at least one condition of each other field."""
        found: set[frozenset[Site]] = set()
        for fields, node in product(MEETINGS, own):
            name = _sole_field(node)
            others: dict[str | None, list[Node]] = {}
            for other in own + context:
                other_name = _sole_field(other)
                if other_name in fields - {name} and not {name, other_name} <= {*PROTEIN_FIELDS}:
                    others.setdefault("protein" if other_name in PROTEIN_FIELDS else other_name, []).append(other)
            if name in fields and others:
                found.add(self._combined([[node], *others.values()]))
        for sites in found:
            self.wanted.sites.update(sites if wanted else ())
            yield worth(0, either(map(together, sites)))

    def _combined(self, groups: list[list[Node]]) -> frozenset[Site]:
        options = [
            [site for node in group for leaf in terms_in(node) for site in self._sites(leaf)] for group in groups
        ]
        self._combinations += prod(map(len, options))
        if self._combinations > MAX_COMBINATIONS:
            raise LimitError("the query combines too many proteins, locations, types and axes; ask in several parts")
        return frozenset(tuple(sorted({text for site in choice for text in site})) for choice in product(*options))

    def _sites(self, leaf: Term) -> list[Site]:
        name = leaf.field
        if name in ("x", "y"):
            return [tuple(dict.fromkeys(f"{name}:{text}" for text in terms)) for terms in phrases_for(leaf.value)]
        if name in PROTEIN_FIELDS:
            return [(f"{name}:{key}",) for key in self._view.names.query_keys("protein", leaf.value)]
        return [(f"{name}:{self._go_term(leaf) if name == 'go' else leaf.value}",)]

    def _leaf(self, leaf: Term, *, wanted: bool) -> Query:
        if wanted:
            self._want(leaf)
        if leaf not in self._leaves:
            self._leaves[leaf] = self._scored(leaf) or worth(0, self._filter(leaf))
        return self._leaves[leaf]

    def _scored(self, leaf: Term) -> Query | None:
        if leaf.field is None:
            words = every(*(_words(text, TEXT_FIELDS[None]) for text in _pieces(leaf)))
            proteins = self._named("protein", self._free_keys(leaf), NAME_SCORES)
            return either([words, proteins]) if _is_name_like(leaf.value) else every(words, better=[proteins])
        if kind := NAME_FIELDS.get(leaf.field):
            if self._kind == "table":
                return _words(leaf.value, ("own", "text"))
            scores = {"shown": NAME_SCORES["shown"]} if leaf.field == "shown" else NAME_SCORES
            return self._named(kind, self._view.names.query_keys(kind, leaf.value), scores)
        if leaf.field == "journal":
            exact = fact("journal", normalise(leaf.value))
            if self._view.first(every(exact, self._view.visible(self._kind)), 1):
                return worth(0, exact)
        if leaf.field in TEXT_FIELDS:
            return every(*(_words(text, TEXT_FIELDS[leaf.field]) for text in _pieces(leaf)))
        return None

    def _free_keys(self, leaf: Term) -> tuple[str, ...]:
        """Plain words such as "can" and "arm" are also genes' aliases, so only a name-like one brings synonyms."""
        if _is_name_like(leaf.value):
            return self._view.names.query_keys("protein", leaf.value)
        return (normalise(leaf.value),)

    def _named(self, kind: EntityType, keys: Sequence[str], scores: dict[str, float]) -> Query:
        tiers = [
            worth(score, either(fact(f"{kind} {evidence}", key) for key in keys)) for evidence, score in scores.items()
        ]
        return Query.disjunction_max_query(tiers)

    def _filter(self, leaf: Term) -> Query:
        name, value = leaf.field or "", leaf.value
        if FIELDS[name].numeric and (ends := range_of(value)):
            return Query.range_query(SCHEMA, name, FieldType.Float, float(ends.low), float(ends.high))
        match name:
            case "fulltext":
                words = (_words(text, ("body",)) for text in _pieces(leaf))
                papers = self._view.first(every(self._view.visible("paper"), *words), self._view.searcher.num_docs)
                return among("paper", self._view.values("paper", papers))
            case "paper":
                return either([fact("paper", value), fact("alias", alias_for(value).partition(":")[2])])
            case "figure":
                return fact(name, value)
            case "license":
                return fact(name, normalise(value))
            case "go":
                return fact(name, self._go_term(leaf))
            case "tag":
                return term("facet_tag", value)
            case "topic":
                return term("facet_topic", self._topic(leaf))
        return either(map(together, self._sites(leaf)))

    def _go_term(self, leaf: Term) -> str:
        name = f"GO:{leaf.value:0>7}" if leaf.value.isdecimal() else leaf.value
        for found in self._view.names.query_keys("location", name)[1:]:
            return found
        problem = f"the Gene Ontology has no cellular component {leaf.value}. Give a name such as lysosome, or an id"
        raise QueryError(problem, leaf.span.start)

    def _topic(self, leaf: Term) -> str:
        mark = self._view.snapshot.mark
        found = re.fullmatch(r"([0-9]{1,9})-([0-9]{1,9})", leaf.value)
        if not (found and int(found[1]) == mark.model_version and 1 <= int(found[2]) <= mark.topics):
            problem = f"there is no topic {leaf.value}. Topics get new ids when they are fitted again"
            raise QueryError(problem, leaf.span.start)
        return leaf.value

    def _neighbours(self, parts: Sequence[Node]) -> list[Query]:
        """Free words that stand together in the query rank higher where they stand together in the text."""
        free = [part.value for part in parts if isinstance(part, Term) and part.field is None]
        return [_words(" ".join(free), TEXT_FIELDS[None])] if len(free) > 1 else []

    def _want(self, leaf: Term) -> None:
        name, wanted = leaf.field, self.wanted
        phrases = [found for text in _pieces(leaf) for found in phrases_for(text)]
        in_table = self._kind == "table" and name in NAME_FIELDS
        targets = ("own", "text") if in_table else ("body",) if name == "fulltext" else TEXT_FIELDS.get(name, ())
        for target in (*targets, "cited") if name == "mention" else targets:
            wanted.phrases.setdefault(target, []).extend(phrases)
        if name is None:
            wanted.keys.update(("protein", key) for key in self._free_keys(leaf))
        elif kind := NAME_FIELDS.get(name):
            wanted.keys.update((kind, key) for key in self._view.names.query_keys(kind, leaf.value))
        elif FIELDS[name].numeric and (ends := range_of(leaf.value)):
            wanted.ranges.append((name, ends))
        elif _sole_field(leaf):
            wanted.sites.update(self._sites(leaf))


def meets(name: str, root: And) -> bool:
    """Whether a condition on this field would have to meet one of the query's."""
    present = {_sole_field(part) for part in root.parts} - {name}
    return any(name in fields and fields & present for fields in MEETINGS)


def _sole_field(node: Node) -> str | None:
    """The field of a condition that can meet others: one term, or a choice of terms of one field."""
    leaves = node.parts if isinstance(node, Or) else (node,)
    names = {leaf.field if isinstance(leaf, Term) else None for leaf in leaves}
    name = names.pop()
    return name if not names and any(name in fields for fields in MEETINGS) else None


def _excluded_with(negated: Not, on_channel: tuple[Node, ...]) -> tuple[Node, ...]:
    """`protein:X -location:Y` excludes X seen at Y. Any other negation holds for the whole panel."""
    return on_channel if all(leaf.field in CHANNEL_FIELDS for leaf in terms_in(negated)) else ()


def _meaningful(parts: tuple[Node, ...]) -> tuple[Node, ...]:
    """Leaves out stray signs and words such as "of", unless there is nothing else."""

    def is_filler(node: Node) -> bool:
        if not isinstance(node, Term) or node.field:
            return False
        return not written_words(node.value) or (not node.quoted and node.value in STOP_WORDS)

    return tuple(part for part in parts if not is_filler(part)) or parts


def _pieces(leaf: Term) -> list[str]:
    """Cdc42/Rac1 asks for both names in any order, but Nkx2.5 and a quoted phrase are kept whole."""
    pieces = written_words(leaf.value)
    is_list = all(len(word.plain) > 1 and not word.plain.isdigit() for word in words_of(leaf.value))
    return pieces if pieces and is_list and not leaf.quoted else [leaf.value]


def _is_name_like(text: str) -> bool:
    return bool(re.search(r"\d|[α-ω]|.[A-Z]", text))


def _words(text: str, fields: Sequence[str]) -> Query:
    phrases = phrases_for(text)
    return either(worth(WORD_SCORES.get(name, 0), either(phrase(name, terms) for terms in phrases)) for name in fields)
