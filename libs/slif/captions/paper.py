"""What a figure's own text and the rest of its paper say, in the form in which the tagger and the linker ask."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from slif.lexicon.abbreviations import find_abbreviations
from slif.lexicon.lexicon import Lexicon
from slif.lexicon.organisms import count_organisms
from slif.records.captions import PaperContext

_NOT_ALPHANUMERIC = re.compile(r"[^\w ]")


def words_in(text: str) -> frozenset[str]:
    """In lower case, and cut at hyphens: "ACAT-1" does not vouch for the symbol ACAT1."""
    return frozenset(_NOT_ALPHANUMERIC.sub(" ", text.lower()).split())


class Paper:
    def __init__(self, text: str, context: PaperContext, lexicon: Lexicon) -> None:
        self.text = text
        self._context = context
        self._lexicon = lexicon
        # The caption's own definition comes last, and so wins.
        self._long_forms = {a.short: a.long for a in [*context.abbreviations, *find_abbreviations(text)]}

    def long_form(self, name: str) -> str | None:
        forms = self._long_forms
        return forms.get(name) or forms.get(name.removesuffix("s")) or forms.get(name + "s")

    @cached_property
    def words(self) -> frozenset[str]:
        return self.words_elsewhere | words_in(self.text)

    @cached_property
    def words_elsewhere(self) -> frozenset[str]:
        """Those of the paper's prose."""
        return words_in(" ".join(self._context.words))

    @cached_property
    def organisms_here(self) -> Counter[int]:
        return self._by_taxon(count_organisms(self.text).items())

    @cached_property
    def organisms_overall(self) -> Counter[int]:
        return self._by_taxon((organism.name, organism.count) for organism in self._context.organisms)

    def _by_taxon(self, counts: Iterable[tuple[str, int]]) -> Counter[int]:
        taxa = Counter[int]()
        for name, count in counts:
            for identifier in self._lexicon.ids("organism", name)[:1]:
                taxa[int(identifier.partition(":")[2])] += count
        return taxa
