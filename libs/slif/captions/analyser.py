"""The caption analyser."""

import re
from bisect import bisect_right
from itertools import accumulate

from slif.analyser import Artefacts, checksum
from slif.captions.colours import find_colour_pointers
from slif.captions.decoding import Name
from slif.captions.linker import WEIGHTS, Linker
from slif.captions.lookalikes import without_lookalikes
from slif.captions.paper import Paper
from slif.captions.positions import find_position_pointers
from slif.captions.remote import RemoteError, RemoteTagger, RemoteTaggerSettings
from slif.captions.scopes import find_scopes
from slif.captions.sentences import sentence_starts
from slif.captions.tagger import KNOWLEDGE, MODEL, Tagger
from slif.lexicon.lexicon import Lexicon
from slif.records.captions import CaptionRequest, CaptionResult, Entity, TextEntities

CODE_VERSION = 2
_SPACE = re.compile(r"[\s\x00-\x1f\u200b\ufeff]")


class CaptionAnalyser:
    def __init__(self, artefacts: Artefacts) -> None:
        self._lexicon = Lexicon(artefacts)
        self._tagger = Tagger(self._lexicon)
        self._linker = Linker(self._lexicon)
        settings = RemoteTaggerSettings()
        url = settings.remote_tagger_url
        self._remote = RemoteTagger(str(url), settings.remote_tagger_seconds) if url else None
        self._with_remote = bool(url)

    @property
    def version(self) -> str:
        """An answer that had to do without the remote tagger has another version, so reanalysis asks again."""
        parts = [str(CODE_VERSION), *map(checksum, (MODEL, KNOWLEDGE, WEIGHTS)), self._lexicon.version]
        return ".".join(parts) + ".remote" * self._with_remote

    def __call__(self, request: CaptionRequest) -> CaptionResult:
        # The caption and the image's lines are tagged as one text, since each tells what the other's names are.
        parts = [request.caption, *request.texts]
        caption, *lines = (_SPACE.sub(" ", part) for part in parts)
        paper = Paper("\n".join([caption, *lines]), request.context, self._lexicon)
        tagged = without_lookalikes(self._tagger(paper), paper, caption)
        names, problems = self._with_remote_names(tagged, caption)
        entities, *in_lines = _by_part(self._linker(names, paper), parts)
        return CaptionResult(
            scopes=find_scopes(caption, request.bold),
            entities=entities,
            colour_pointers=find_colour_pointers(caption, entities),
            position_pointers=find_position_pointers(caption, sentence_starts(caption)),
            texts=[TextEntities(entities=found) for found in in_lines],
            problems=problems,
        )

    def _with_remote_names(self, names: list[Name], caption: str) -> tuple[list[Name], list[str]]:
        if self._remote is None or not caption.strip():
            return names, []
        try:
            remote = self._remote(caption)
        except RemoteError as error:
            self._with_remote = False
            return names, [f"the remote tagger did not answer: {error}"]
        self._with_remote = True
        taken = {offset for name in names for offset in range(*name.span)}
        return sorted(names + [name for name in remote if taken.isdisjoint(range(*name.span))]), []


def _by_part(entities: list[Entity], parts: list[str]) -> list[list[Entity]]:
    """Each part's entities, with offsets that count from its start."""
    starts = list(accumulate((len(part) + 1 for part in parts), initial=0))
    found: list[list[Entity]] = [[] for _ in parts]
    for entity in entities:
        index = bisect_right(starts, entity.start) - 1
        entity.start -= starts[index]
        entity.end -= starts[index]
        entity.text = entity.span.of(parts[index])
        found[index].append(entity)
    return found
