"""Links names to database entries."""

import json
import math
from collections import Counter
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from slif.captions.decoding import Name
from slif.captions.options import Option, Options, meanings
from slif.captions.paper import Paper
from slif.captions.variants import is_tag, term_names
from slif.lexicon.lexicon import Lexicon
from slif.lexicon.names import normalise
from slif.lexicon.tables import Entry
from slif.records.captions import Entity, EntityType

WEIGHTS = Path(__file__).with_name("linker.json")
_PROBABLY_UNLISTED = 0.6
_SERIOUS_RIVAL = 0.1
"""Another protein is kept as a candidate from this share of the best one's probability."""


class Link(NamedTuple):
    ids: tuple[str, ...] = ()
    name: str | None = None
    ambiguous: bool = False


class Linker:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    def __call__(self, names: list[Name], paper: Paper) -> list[Entity]:
        distinct = dict.fromkeys((name.span.of(paper.text), name.type) for name in names)
        terms = {(text, kind): self.term(text, kind, paper) for text, kind in distinct if kind != "protein"}
        links = {named: Link((term.id,), term.name) for named, term in terms.items() if term}
        proteins = [text for text, kind in distinct if kind == "protein" and not is_tag(text, paper.text)]
        named = {text: found for text in proteins if (found := meanings(text, paper, self._lexicon))}
        options = Options(
            named, [term for term in terms.values() if term and term.type == "cell"], paper, self._lexicon
        )
        links |= {(text, "protein"): self._choose(options.of(text)) for text in named}
        entities = []
        for (start, end), kind, _ in names:
            text = paper.text[start:end]
            ids, name, ambiguous = links.get((text, kind), Link())
            entities.append(
                Entity(start=start, end=end, text=text, type=kind, ids=list(ids), name=name, ambiguous=ambiguous)
            )
        return entities

    def term(self, text: str, kind: EntityType, paper: Paper) -> Entry | None:
        """A cell, location or organism."""
        long = paper.long_form(text)
        # The paper's definition comes first, but a line's own name before the kind of cell that it is.
        for name in [*term_names(long or "")][:2] + [*term_names(text), *term_names(long or "")]:
            if ids := self._lexicon.ids(kind, name):
                return self._lexicon.entry(ids[0])
        return None

    @cached_property
    def _weights(self) -> dict[str, float]:
        weights: dict[str, float] = json.loads(WEIGHTS.read_text(encoding="utf-8"))
        return weights

    def _choose(self, options: list[Option]) -> Link:
        odds = [math.exp(sum(self._weights.get(n, 0) * value for n, value in o.evidence.items())) for o in options]
        (*ranked,) = sorted(
            (pair for pair in zip(odds, options, strict=True) if pair[1].meaning), key=lambda pair: -pair[0]
        )
        if not ranked or odds[-1] > _PROBABLY_UNLISTED * sum(odds):
            return Link()
        return _with_rivals(ranked)


def _with_rivals(ranked: list[tuple[float, Option]]) -> Link:
    """The best option, and each other protein that the evidence does not rule out, in its likeliest organism."""
    totals, best = Counter[str](), dict[str, Option]()
    for odds, option in ranked:
        name = normalise(option.meaning.name if option.meaning else "")
        totals[name] += odds  # type: ignore[assignment]
        best.setdefault(name, option)
    first = ranked[0][1]
    least = _SERIOUS_RIVAL * max(totals.values())
    kept = [option for name, option in best.items() if option is first or totals[name] >= least]
    genes = {protein.human or protein.id: protein.id for option in reversed(kept) for protein in option.proteins}
    ids = tuple(dict.fromkeys(genes[p.human or p.id] for option in kept for p in option.proteins))
    named = first.meaning if first.meaning and first.meaning.is_family else first.proteins[0]
    return Link(ids, named.name, ambiguous=len(ids) > 1)
