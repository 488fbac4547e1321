"""The proteins that each name of a figure may stand for, and the evidence for each."""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

from slif.captions.paper import Paper
from slif.captions.variants import protein_keys
from slif.lexicon.lexicon import Lexicon, likelihood
from slif.lexicon.names import normalise
from slif.lexicon.organisms import ORGANISMS
from slif.lexicon.tables import HUMAN, Entry, Kind, Match

Evidence = dict[str, float]

_VERTEBRATES = frozenset(organism.taxon for organism in ORGANISMS if organism.vertebrate)
_SHIPPED = frozenset(organism.taxon for organism in ORGANISMS)
# These have weights of their own. All others, which the training captions seldom show, share theirs.
_COMMON = {9606: "human", 10090: "mouse", 10116: "rat", 4932: "yeast", 7227: "fly", 6239: "worm", 3702: "plant"}
_LONG_WORD = re.compile(r"[a-z]{5,}")
_MEANINGS_WEIGHED = 12
_LARGEST_LISTED_FAMILY = 8


class Option(NamedTuple):
    meaning: Entry | None
    """A protein or family, whatever the organism; None for one that the lexicon lacks."""
    proteins: list[Entry]
    """What it is in one organism: the protein, or the family's members."""
    evidence: Evidence


def meanings(name: str, paper: Paper, lexicon: Lexicon) -> list[Match]:
    """Under the closest reading of the name that the lexicon has. A long form that it has settles the matter."""
    short = next(filter(None, (_proteins(keys, lexicon) for keys in protein_keys(name))), [])
    if long := paper.long_form(name):
        spelled = _proteins([normalise(long)], lexicon)
        meant = {match.entry.id for match in spelled}
        return [match for match in short if match.entry.id in meant] or spelled or short
    return short


def _proteins(keys: list[str], lexicon: Lexicon) -> list[Match]:
    return [match for found in lexicon.matches(keys).values() for match in found if match.entry.type == "protein"]


class Options:
    """The names of one figure say something about each other: most are from one organism."""

    def __init__(self, named: dict[str, list[Match]], cells: Collection[Entry], paper: Paper, lexicon: Lexicon) -> None:
        self._paper = paper
        self._lexicon = lexicon
        self._cell_taxa = {cell.taxon for cell in cells}
        taxa = _SHIPPED | paper.organisms_here.keys() | paper.organisms_overall.keys()
        relevant = ([m for m in found if not m.entry.taxon or m.entry.taxon in taxa] for found in named.values())
        self._named = {
            n: sorted(r, key=likelihood)[::-1][:_MEANINGS_WEIGHED] for n, r in zip(named, relevant, strict=True)
        }
        self._knowing = Counter(kind for found in self._named.values() for kind in _organisms_knowing(found))
        self._cases = Counter(map(_case, named))

    def of(self, name: str) -> list[Option]:
        options = []
        for match in self._named[name]:
            of_meaning = self._for_meaning(name, match)
            for taxon, proteins in self._by_organism(match):
                options.append(Option(match.entry, proteins, of_meaning | self._for_organism(name, taxon, proteins[0])))
        return [*options, Option(None, [], self._for_nothing(name))]

    def _by_organism(self, match: Match) -> Iterator[tuple[int, list[Entry]]]:
        entry = match.entry
        genes = self._lexicon.entries(entry.members) if entry.is_family else [entry]
        if not 0 < len(genes) <= _LARGEST_LISTED_FAMILY:
            yield from ((taxon, [entry]) for taxon in (HUMAN, 10090))
            return
        by_taxon: dict[int, list[Entry]] = {}
        for gene in genes:
            for protein in [gene, *self._lexicon.entries(gene.members)]:
                by_taxon.setdefault(protein.taxon, []).append(protein)
        yield from by_taxon.items()

    def _for_meaning(self, name: str, match: Match) -> Evidence:
        entry = match.entry
        described = set(_LONG_WORD.findall(entry.description))
        defined = set(_LONG_WORD.findall((self._paper.long_form(name) or "").lower()))
        kind = "family" if entry.is_family else Kind(match.kind).name.lower()
        return {
            f"{kind} name": 1,
            "not human gene": entry.taxon not in (0, HUMAN),
            "papers": math.log1p(entry.papers) / 3,
            "uses": math.log1p(match.uses),
            "symbol as written": name.lower() == entry.name.lower(),
            "symbol elsewhere": match.kind != Kind.STANDARD and entry.name.lower() in self._paper.words,
            "description in paper": len(described & self._paper.words) / (len(described) + 1),
            "description as defined": len(described & defined) / (len(described) + 1),
        }

    def _for_organism(self, name: str, taxon: int, protein: Entry) -> Evidence:
        organism = _COMMON.get(taxon, "other")
        here, overall = self._paper.organisms_here, self._paper.organisms_overall
        others = len(self._named) - 1
        kin = HUMAN if taxon in _VERTEBRATES else taxon
        cases = {case: (count - (case == _case(name))) / (others + 1) for case, count in self._cases.items()}
        return {
            organism: 1,
            f"{organism}, {_case(name)}": 1,
            **{f"{organism}, others {case}": share for case, share in cases.items()},
            f"{organism} named here": here[taxon] > 0,
            "named here": here[taxon] > 0,
            "share here": here[taxon] / (here.total() + 1),
            "named in paper": math.log1p(overall[taxon]) / 2,
            "share in paper": overall[taxon] / (overall.total() + 2),
            "cell line": taxon in self._cell_taxa,
            "has the other names": (self._knowing[kin] - 1) / (others + 1),
            "spelled so": name == protein.name,
            "yeast deletion": organism == "yeast" and any(f"{name}{delta}" in self._paper.text for delta in "Δ∆"),
            "knockout mouse": organism == "mouse" and any(sign in self._paper.text for sign in ("/−", "/-", "/fl")),
        }

    def _for_nothing(self, name: str) -> Evidence:
        """The lexicon lacks the protein if the paper is about an organism for which it has no such name."""
        known = _VERTEBRATES | {match.entry.taxon for match in self._named[name]}
        counts = self._paper.organisms_here + self._paper.organisms_overall
        return {
            "nothing": 1,
            "nothing, other organism": sum(n for taxon, n in counts.items() if taxon not in known)
            / (counts.total() + 1),
            "nothing, short": len(name) < 4 and name.isalpha(),
            "nothing, variant": all(match.key != normalise(name) for match in self._named[name]),
        }


def _organisms_knowing(matches: list[Match]) -> set[int]:
    return {
        HUMAN if match.entry.taxon in _VERTEBRATES or match.entry.is_family else match.entry.taxon for match in matches
    }


def _case(name: str) -> str:
    """Human symbols are in capitals, those of mice and yeast proteins capitalised, and those of mutants small."""
    letters = re.sub("[^A-Za-z]", "", name)
    if letters.islower() and len(letters) in (3, 4) and name[-1].isdigit():
        return "small symbol"
    return "capitals" if letters.isupper() else "capitalised" if letters.istitle() else "other case"
