"""Links names to database entries."""

import json
import math
from collections import defaultdict
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from slif.captions.decoding import Name
from slif.captions.meanings import protein_meanings, term_meaning
from slif.captions.options import Evidence, Option, Options
from slif.captions.paper import Paper
from slif.lexicon.lexicon import Lexicon
from slif.records.captions import Entity

WEIGHTS = Path(__file__).with_name("linker.json")
_PROBABLY_UNLISTED = 0.6
_SERIOUS_RIVAL = 0.15
"""Another protein stays a candidate from this share of the best one's probability."""
_OBSCURE = 1 / 3
"""With under this share of the best one's papers, a protein that has the name as a mere synonym is no rival."""


class Link(NamedTuple):
    ids: tuple[str, ...] = ()
    name: str | None = None


class Linker:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    def __call__(self, names: list[Name], paper: Paper) -> list[Entity]:
        lexicon = self._lexicon
        distinct = dict.fromkeys((name.span.of(paper.text), name.type) for name in names)
        terms = {named: term for named in distinct if (term := term_meaning(*named, paper, lexicon))}
        proteins = {text: protein_meanings(text, paper, lexicon) for text, kind in distinct if kind == "protein"}
        options = Options(proteins, terms.values(), paper, lexicon)
        links = {named: Link((term.id,), term.name) for named, term in terms.items()}
        links |= {(text, "protein"): self._choose(options.of(text)) for text, found in proteins.items() if found}
        return [_entity(name, paper.text, links.get((name.span.of(paper.text), name.type), Link())) for name in names]

    @cached_property
    def _weights(self) -> dict[str, float]:
        weights: dict[str, float] = json.loads(WEIGHTS.read_text(encoding="utf-8"))
        return weights

    def _odds(self, evidence: Evidence) -> float:
        return math.exp(sum(self._weights.get(name, 0) * value for name, value in evidence.items()))

    def _choose(self, choice: tuple[list[Option], Evidence]) -> Link:
        options, for_none = choice
        ranked = sorted(((self._odds(option.evidence), option) for option in options), key=lambda pair: -pair[0])
        unlisted = self._odds(for_none)
        if unlisted > _PROBABLY_UNLISTED * (unlisted + sum(odds for odds, _ in ranked)):
            return Link()
        best = ranked[0][1]
        family = _family_named(ranked)
        if family and family.proteins[0].is_family:
            return Link((family.proteins[0].id,), family.proteins[0].name)
        kept = [best, *filter(None, [family]), *_rivals(ranked)]
        genes: dict[str, str] = {}
        for protein in (protein for option in kept for protein in option.proteins):
            genes.setdefault(protein.human or protein.id, protein.id)
        return Link(tuple(genes.values()), (family.meaning.entry if family else best.proteins[0]).name)


def _family_named(ranked: list[tuple[float, Option]]) -> Option | None:
    """ "Akt" may well be AKT1, but it names the family."""
    best = ranked[0][1]
    if best.is_symbol:
        return None
    families = (option for _, option in ranked if option.meaning.entry.is_family)
    wanted = best.meaning.entry.id
    fitting = [f for f in families if wanted in (f.meaning.entry.id, *f.meaning.entry.members.split())]
    return next((family for family in fitting if best.proteins[0] in family.proteins), fitting[0] if fitting else None)


def _rivals(ranked: list[tuple[float, Option]]) -> list[Option]:
    """Each other protein of the best option's organism that the evidence does not rule out."""
    best = ranked[0][1]
    totals: defaultdict[str, float] = defaultdict(float)
    for odds, option in ranked:
        totals[option.meaning.entry.id] += odds
    least = _SERIOUS_RIVAL * max(totals.values())
    return [
        option
        for _, option in ranked
        if option.proteins[0].taxon == best.proteins[0].taxon
        and totals[option.meaning.entry.id] >= least
        and (option.is_symbol or option.meaning.entry.papers >= _OBSCURE * best.meaning.entry.papers)
    ]


def _entity(name: Name, text: str, link: Link) -> Entity:
    start, end = name.span
    ids = list(link.ids)
    return Entity(
        start=start, end=end, text=text[start:end], type=name.type, ids=ids, name=link.name, ambiguous=len(ids) > 1
    )
