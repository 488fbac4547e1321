"""Keeps back the images of papers whose licence the operator has listed."""

import re
from fnmatch import fnmatchcase

from slif.records.access import OPERATOR, Caller
from slif.records.paper import Paper, Reference
from slif.records.search import Hit
from slif.store.papers import Papers

NO_LICENCE = "unknown"


class Licences:
    def __init__(self, withheld: str, papers: Papers) -> None:
        self._patterns = [pattern for name in withheld.split(",") if (pattern := _folded(name))]
        self._papers = papers

    def withholds(self, paper: Paper, caller: Caller) -> bool:
        """A lab always sees its own images."""
        return self.lists(paper.reference) and not paper.owner == caller.owner != OPERATOR

    def strip(self, hits: list[Hit], caller: Caller) -> None:
        """Removes the URLs that would be refused."""
        listed = {hit.figure_id for hit in hits if hit.figure_id and self.lists(hit.reference)}
        if not listed:
            return
        is_lab = caller.owner not in (None, OPERATOR)
        stored = self._papers.figures(listed, caller) if is_lab else {}
        withheld = listed - {name for name, figure in stored.items() if not self.withholds(figure.paper, caller)}
        for hit in hits:
            if hit.figure_id in withheld:
                hit.image_url = None

    def lists(self, reference: Reference) -> bool:
        return any(fnmatchcase(_folded(reference.license or NO_LICENCE), pattern) for pattern in self._patterns)


def _folded(name: str) -> str:
    """`CC BY-NC`, `cc-by-nc` and `CC_BY_NC` are one licence."""
    return re.sub(r"[\s_-]+", "-", name.strip().lower())
