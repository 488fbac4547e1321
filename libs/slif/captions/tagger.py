"""Finds the names of proteins, cells, locations and organisms in a text."""

import re
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from slif.captions.decoding import TYPES, Name, decode
from slif.captions.features import Features, Featuriser, token_evidence
from slif.captions.knowledge import Knowledge
from slif.captions.paper import Paper
from slif.captions.words import whole_names
from slif.inference import Model
from slif.lexicon.lexicon import Lexicon
from slif.lexicon.names import normalise
from slif.lexicon.tables import Kind
from slif.records.captions import EntityType

MODEL = Path(__file__).with_name("tagger.onnx")
KNOWLEDGE = Path(__file__).with_name("knowledge.npz")

_CELL = re.compile(r"(?:\bcell|cyte|blast|neuron|phage|clast)s?$", re.IGNORECASE)
_MAY_BE_PROTEIN = re.compile(
    r"(?:[a-z]{2}in|ase|gene?|factor|receptor|subunit|ligand|channel|porter|hormone|homolog|peptide|molecule|"
    r"regulator|inhibitor|activator|repressor|suppressor|element|alpha|beta|gamma)s?\b|[\dα-ω]",
    re.IGNORECASE,
)
_WORTH_A_LOOK = 0.03
_AGREES = 0.6
"""The least probability of an abbreviation's having the type of its long form."""
_DISAGREES = 0.4
"""What the probability of any other type is multiplied by."""


class Tagger:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    def __call__(self, paper: Paper) -> list[Name]:
        features = self._featurise(paper.text)
        if not features.keys:
            return []
        probabilities = self._probabilities(features)
        self._follow_definitions(features, probabilities, paper)
        return whole_names(decode(features, probabilities), paper.text)

    @cached_property
    def _featurise(self) -> Featuriser:
        return Featuriser(Knowledge.load(KNOWLEDGE), self._lexicon)

    @cached_property
    def _model(self) -> Model:
        return Model(MODEL)

    def _probabilities(self, features: Features) -> NDArray[np.float32]:
        first, last, word = features.candidates.T
        around = token_evidence(features.evidence, features.candidates, len(features.tokens))
        tokens = features.spellings, features.words, features.spaced.astype(np.float32), around
        candidates = np.stack([first, last, word, last - first], axis=1)
        return self._model(*(array[:, None] for array in tokens), candidates, features.evidence)[0]

    def _follow_definitions(self, features: Features, probabilities: NDArray[np.float32], paper: Paper) -> None:
        """An abbreviation is what the paper says it is: ER may be a receptor or the endoplasmic reticulum."""
        typed = probabilities[:, 1 : len(TYPES) + 1]
        for row in np.flatnonzero(typed.max(axis=1) > _WORTH_A_LOOK).tolist():
            long = paper.long_form(features.span(row).of(paper.text))
            if long and (kinds := self._types_of(long)) is not None:
                agrees = np.array([kind in kinds for kind in TYPES])
                typed[row] = np.where(
                    agrees, np.maximum(typed[row], _AGREES * typed[row].sum() ** 0.25), typed[row] * _DISAGREES
                )

    def _types_of(self, long: str) -> set[EntityType] | None:
        """None when the long form leaves it open."""
        if _CELL.search(long):
            return {"cell"}
        key = normalise(long)
        matches = [m for found in self._lexicon.matches([key, key.removesuffix("s")]).values() for m in found]
        kinds = {match.entry.type for match in matches if match.kind != Kind.ACCESSION}
        return kinds if kinds or not _MAY_BE_PROTEIN.search(long) else None
