"""Joins a query's terms into one tantivy query, so that conditions meet on a channel or a tile."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from math import prod

from tantivy import Query

from slif.errors import LimitError
from slif.search.fields import FIELDS, Range, range_of
from slif.search.language import And, Node, Not, Or, Term, terms_in
from slif.search.schema import among, either, every, together, worth
from slif.search.synonyms import is_filler, pictures_meant
from slif.search.terms import NAME_FIELDS, TEXT_FIELDS, Site, Terms, any_phrase, phrases_of
from slif.search.view import Kind, View
from slif.search.words import Phrase, phrases_for

MEETINGS = ({"protein", "location"}, {"go", "location"}, {"protein", "type"}, {"type", "kind", "x", "y"})
"""Fields whose conditions must hold on one channel or one tile."""
CHANNEL_FIELDS = {"protein", "go", "location"}
MAX_COMBINATIONS = 2000
BASE_SCORE = 0.25


@dataclass
class Wanted:
    """What a query asks for, by which a result's matches are marked and its tile is chosen."""

    phrases: defaultdict[str, list[Phrase]] = field(default_factory=lambda: defaultdict(list))
    """By field of the index; "cited" has those that only a citing sentence can match."""
    keys: set[tuple[str, str]] = field(default_factory=set)
    sites: set[Site] = field(default_factory=set)
    ranges: list[tuple[str, Range]] = field(default_factory=list)


class Compiler:
    def __init__(self, view: View, kind: Kind) -> None:
        self._visible = view.visible(kind)
        self._terms = Terms(view, kind)
        self._combinations = 0

    def query(self, root: And) -> Query:
        """Holds only what the caller may see."""
        self._combinations = 0
        return every(worth(BASE_SCORE, self._visible), *([self._node(root, ())] if root.parts else []))

    def in_papers(self, root: And, papers: Iterable[int]) -> Query:
        """The query's matches in a few papers. It is quicker, as `fulltext:` need not look up thousands of others."""
        listing = paper_conditions(root)
        rest = And(tuple(part for part in meaningful(root.parts) if part not in listing))
        return every(among("paper", set(papers).intersection(*map(self._terms.papers, listing))), self.query(rest))

    def added(self, root: And, extra: Term) -> Query:
        """What one more condition adds to a query, for counting."""
        self._combinations = 0
        meetings = self._meetings((extra,), tuple(filter(_meeting_field, root.parts)))
        # What meets another condition holds on its own too.
        return every(*map(_on_one_site, meetings)) if meetings else self._terms.query(extra)

    def wanted(self, root: And) -> Wanted:
        self._combinations = 0
        wanted = Wanted()
        wanted.sites.update(*self._meetings(tuple(filter(_meeting_field, root.parts)), ()))
        for leaf in _asked_for(root):
            name = leaf.field
            for target in self._terms.text_fields(leaf) + (("cited",) if name == "mention" else ()):
                wanted.phrases[target] += [found for choices in phrases_of(leaf) for found in choices]
            if name is None or name in NAME_FIELDS:
                wanted.keys.update((NAME_FIELDS.get(name, "protein"), key) for key in self._terms.keys(leaf))
            elif FIELDS[name].numeric and (ends := range_of(leaf.value)):
                wanted.ranges.append((name, ends))
            for on_tile in [leaf] if _meeting_field(leaf) else pictures_meant(leaf):
                wanted.sites.update(self._terms.sites(on_tile))
        return wanted

    def _node(self, node: Node, context: tuple[Node, ...]) -> Query:
        """`context` has the conditions outside these brackets that the node's own must meet as well."""
        if isinstance(node, Or):
            return either(self._node(part, context) for part in node.parts)
        written = node.parts if isinstance(node, And) else (node,)
        parts = meaningful(written)
        meeting = tuple(filter(_meeting_field, parts))
        musts = list(map(_on_one_site, self._meetings(meeting, context)))
        nots = []
        for part in parts:
            if isinstance(part, Not):
                nots.append(self._node(part.part, _excluded_with(part, context + meeting)))
            elif isinstance(part, Term) or part in meeting:
                musts.append(either(map(self._terms.query, terms_in(part))))
            else:
                musts.append(self._node(part, context + meeting))
        return every(*(musts or [worth(0, Query.all_query())]), without=nots, better=_side_by_side(written))

    def _meetings(self, own: tuple[Node, ...], context: tuple[Node, ...]) -> set[frozenset[Site]]:
        """Each condition must meet at least one condition of each other field."""
        by_field = defaultdict(list)
        for node in own + context:
            by_field[_meeting_field(node)].append(node)
        found = set()
        for fields, node in product(MEETINGS, own):
            name = _meeting_field(node)
            others = [nodes for other, nodes in by_field.items() if other in fields and other != name]
            if name in fields and others:
                found.add(self._combined([[node], *others]))
        return found

    def _combined(self, groups: list[list[Node]]) -> frozenset[Site]:
        leaves = ([leaf for node in group for leaf in terms_in(node)] for group in groups)
        options = [[site for leaf in group for site in self._terms.sites(leaf)] for group in leaves]
        self._combinations += prod(map(len, options))
        if self._combinations > MAX_COMBINATIONS:
            raise LimitError("the query combines too many proteins, locations, types and axes; ask in several parts")
        return frozenset(tuple(sorted({text for site in choice for text in site})) for choice in product(*options))


def is_scored(root: And) -> bool:
    return any(leaf.field in TEXT_FIELDS or leaf.field in NAME_FIELDS for leaf in _asked_for(root))


def paper_conditions(root: And) -> list[Term]:
    """Those that every match meets by being in one of a list of papers."""
    return [part for part in root.parts if isinstance(part, Term) and part.field == "fulltext"]


def meets(name: str, root: And) -> bool:
    """Whether a condition on this field would have to meet one of the query's."""
    present = set(map(_meeting_field, root.parts)) - {name}
    return any(name in fields and fields & present for fields in MEETINGS)


def _on_one_site(choices: frozenset[Site]) -> Query:
    return worth(0, either(map(together, choices)))


def _meeting_field(node: Node) -> str | None:
    """The field of a condition that can meet others: one term, or a choice of terms of one field."""
    leaves = node.parts if isinstance(node, Or) else (node,)
    names = {leaf.field if isinstance(leaf, Term) else None for leaf in leaves}
    name, *others = {"protein" if name == "shown" else name for name in names}
    return name if not others and any(name in fields for fields in MEETINGS) else None


def _excluded_with(negated: Not, beside: tuple[Node, ...]) -> tuple[Node, ...]:
    """`protein:X -location:Y` excludes X seen at Y. Any other negation holds for the whole panel."""
    if all(_meeting_field(leaf) in CHANNEL_FIELDS for leaf in terms_in(negated)):
        return tuple(node for node in beside if _meeting_field(node) in CHANNEL_FIELDS)
    return ()


def meaningful(parts: tuple[Node, ...]) -> tuple[Node, ...]:
    """Leaves out filler words, unless there is nothing else."""
    return tuple(part for part in parts if not (isinstance(part, Term) and is_filler(part))) or parts


def _asked_for(node: Node) -> Iterator[Term]:
    if isinstance(node, Term):
        yield node
    elif not isinstance(node, Not):
        for part in meaningful(node.parts):
            yield from _asked_for(part)


def _side_by_side(parts: Sequence[Node]) -> list[Query]:
    """Free words rank higher where they stand together in the text as they do in the query."""
    free = [part.value for part in parts if isinstance(part, Term) and part.field is None]
    return [any_phrase(phrases_for(" ".join(free)), TEXT_FIELDS[None])] if len(free) > 1 else []
