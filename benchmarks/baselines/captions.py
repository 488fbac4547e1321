"""SLIF's caption methods (Sheikh et al., 2009): exact dictionary names, and "(A)" pointers.

Takes a list of captions as `slif analyze` does: python -m benchmarks.baselines.captions analyze LIST.jsonl --json
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from slif.lexicon.lexicon import Lexicon, likelihood
from slif.lexicon.names import normalise
from slif.lexicon.tables import Kind
from slif.records.base import Span
from slif.records.captions import CaptionRequest, CaptionResult, Entity, Scope

WORD = re.compile(r"[^\W_]+")
POINTER = re.compile(r"\(([A-Za-z])(?:[-–]([A-Za-z]))?\)")
LONGEST_NAME_WORDS = 4
SHORTEST_KEY = 3
LONGEST_EVERYDAY_WORD = 6


class DictionaryAnalyser:
    def __init__(self) -> None:
        self._lexicon = Lexicon()

    def __call__(self, request: CaptionRequest) -> CaptionResult:
        return CaptionResult(scopes=scopes(request.caption), entities=list(self._names(request.caption)))

    def _names(self, caption: str) -> Iterator[Entity]:
        """The longest listed run of words at each place. Short plain words are skipped, or "was" would be a protein."""
        words = list(WORD.finditer(caption))
        runs = [
            Span(word.start(), last.end())
            for i, word in enumerate(words)
            for last in words[i : i + LONGEST_NAME_WORDS][::-1]
        ]
        keys = [normalise(run.of(caption)) for run in runs]
        listed, position = self._lexicon.matches(set(keys)), 0
        for run, key in zip(runs, keys, strict=True):
            text = run.of(caption)
            plain = text[1:].islower() and key.isalpha() and len(key) <= LONGEST_EVERYDAY_WORD
            matches = [match for match in listed.get(key, []) if match.kind <= Kind.SYNONYM]
            if matches and run.start >= position and len(key) >= SHORTEST_KEY and not plain and not key.isdigit():
                entry = max(matches, key=lambda match: likelihood(match._replace(uses=0))).entry
                position = run.end
                yield Entity(start=run.start, end=run.end, text=text, type=entry.type, ids=[entry.id])


def scopes(caption: str) -> list[Scope]:
    """A pointer's scope runs to the next pointer; what comes before the first is shared."""
    pointers = list(POINTER.finditer(caption))
    spans: dict[str, list[Span]] = {}
    for pointer, end in zip(pointers, [*(p.start() for p in pointers[1:]), len(caption)], strict=False):
        for code in range(ord(pointer[1]), ord(pointer[2] or pointer[1]) + 1):
            spans.setdefault(chr(code), [Span(0, pointers[0].start())]).append(Span(pointer.start(), end))
    return [Scope(label=label, spans=found) for label, found in spans.items()]


if __name__ == "__main__":
    analyser = DictionaryAnalyser()
    with Path(sys.argv[2]).open(encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            print(json.dumps({"id": row["id"], **analyser(CaptionRequest(caption=row["caption"])).model_dump()}))
