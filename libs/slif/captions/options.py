"""The proteins that each name of a figure may stand for, and the evidence for each."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from heapq import nlargest
from typing import NamedTuple

from slif.captions.meanings import telling_words
from slif.captions.paper import Paper
from slif.lexicon.lexicon import Lexicon, likelihood
from slif.lexicon.names import normalise
from slif.lexicon.organisms import ORGANISMS
from slif.lexicon.tables import HUMAN, Entry, Kind, Match

Evidence = dict[str, float]

_VERTEBRATES = frozenset(organism.taxon for organism in ORGANISMS if organism.vertebrate)
_SHIPPED = frozenset(organism.taxon for organism in ORGANISMS)
_MOUSE = 10090
# These have weights of their own. All others, which the training captions seldom show, share theirs.
_COMMON = {HUMAN: "human", _MOUSE: "mouse", 10116: "rat", 4932: "yeast", 7227: "fly", 6239: "worm", 3702: "plant"}
_DELETION = re.compile(r"([A-Za-z]{3}\d{1,3})[Δ∆]")
_KNOCKOUT = re.compile("/(?:[−-]|fl)")
_MENTIONS_OF_A_WHOLE_PAPER = 10
_PASSING_MENTION = 0.15
_MEANINGS_WEIGHED = 12
_LARGEST_LISTED_FAMILY = 8


class Option(NamedTuple):
    meaning: Match
    """A protein or a family, whatever the organism."""
    proteins: list[Entry]
    """What it is in one organism: the protein, or the family's members."""
    evidence: Evidence

    @property
    def is_symbol(self) -> bool:
        return self.meaning.kind == Kind.STANDARD and not self.meaning.entry.is_family


class Options:
    """The names of one figure say something about each other: most are from one organism."""

    def __init__(self, named: dict[str, list[Match]], terms: Iterable[Entry], paper: Paper, lexicon: Lexicon) -> None:
        self._paper = paper
        self._lexicon = lexicon
        self._cell_taxa = {term.taxon for term in terms if term.type == "cell"}
        # A loaded export has thousands of organisms; only those that the paper names are in the running.
        taxa = {0, *_SHIPPED, *paper.organisms_here, *paper.organisms_overall}
        self._named = {
            name: nlargest(_MEANINGS_WEIGHED, (match for match in found if match.entry.taxon in taxa), likelihood)
            for name, found in named.items()
            if found
        }
        self._knowing = Counter(kin for found in self._named.values() for kin in {_kin(m.entry.taxon) for m in found})
        self._deleted = set(_DELETION.findall(paper.text))
        self._has_knockouts = bool(_KNOCKOUT.search(paper.text))
        self._cases = Counter(map(_case, self._named))

    def of(self, name: str) -> tuple[list[Option], Evidence]:
        """The options, and the evidence that none is right."""
        options = []
        for match in self._named[name]:
            of_meaning = self._for_meaning(name, match)
            for taxon, proteins in self._by_organism(match):
                options.append(Option(match, proteins, of_meaning | self._for_organism(name, taxon, proteins[0])))
        in_paper = [option for option in options if self._is_studied(option.proteins[0].taxon)]
        return in_paper or options, self._for_nothing(name)

    def _is_studied(self, taxon: int) -> bool:
        """A paper's whole text rules out more than the training data, which has only captions, can teach."""
        overall = self._paper.organisms_overall
        if (
            overall.total() < _MENTIONS_OF_A_WHOLE_PAPER
            or self._paper.organisms_here[taxon]
            or taxon in self._cell_taxa
        ):
            return True
        return (
            sum(n for other, n in overall.items() if _kin(other) == _kin(taxon)) >= _PASSING_MENTION * overall.total()
        )

    def _by_organism(self, match: Match) -> Iterator[tuple[int, list[Entry]]]:
        entry = match.entry
        genes = self._lexicon.entries(entry.members) if entry.is_family else [entry]
        if not 0 < len(genes) <= _LARGEST_LISTED_FAMILY:
            yield from ((taxon, [entry]) for taxon in (HUMAN, _MOUSE))
            return
        by_taxon: dict[int, list[Entry]] = {}
        for gene in genes:
            for protein in [gene, *self._lexicon.entries(gene.members)]:
                by_taxon.setdefault(protein.taxon, []).append(protein)
        yield from by_taxon.items()

    def _for_meaning(self, name: str, match: Match) -> Evidence:
        entry = match.entry
        described = telling_words(entry.description)
        kind = "family" if entry.is_family else Kind(match.kind).name.lower()
        return {
            f"{kind} name": 1,
            "not human gene": entry.taxon not in (0, HUMAN),
            "papers": math.log1p(entry.papers) / 3,
            "only in articles, once": match.kind == Kind.USAGE and match.uses == 1,
            "uses": math.log1p(match.uses),
            "symbol as written": name.lower() == entry.name.lower(),
            "symbol elsewhere": match.kind != Kind.STANDARD and entry.name.lower() in self._paper.words,
            "description in paper": len(described & self._paper.words) / (len(described) + 1),
        }

    def _for_organism(self, name: str, taxon: int, protein: Entry) -> Evidence:
        organism = _COMMON.get(taxon, "other")
        here, overall = self._paper.organisms_here, self._paper.organisms_overall
        others = len(self._named) - 1
        cases = {case: (count - (case == _case(name))) / (others + 1) for case, count in self._cases.items()}
        return {
            organism: 1,
            f"{organism}, {_case(name)}": 1,
            **{f"{organism}, others {case}": share for case, share in cases.items()},
            f"{organism} named here": here[taxon] > 0,
            "named here": here[taxon] > 0,
            "share here": here[taxon] / (here.total() + 1),
            "share in paper": overall[taxon] / (overall.total() + 2),
            "cell line": taxon in self._cell_taxa,
            "has the other names": (self._knowing[_kin(taxon)] - 1) / (others + 1),
            "spelled so": name == protein.name,
            "yeast deletion": organism == "yeast" and name in self._deleted,
            "knockout mouse": organism == "mouse" and self._has_knockouts,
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


def _kin(taxon: int) -> int:
    """Vertebrates share their proteins' names, and the families' too."""
    return HUMAN if not taxon or taxon in _VERTEBRATES else taxon


def _case(name: str) -> str:
    """Human symbols are in capitals, those of mice and yeast proteins capitalised, and those of mutants small."""
    letters = re.sub("[^A-Za-z]", "", name)
    if letters.islower() and len(letters) in (3, 4) and name[-1].isdigit():
        return "small symbol"
    return "capitals" if letters.isupper() else "capitalised" if letters.istitle() else "other case"
