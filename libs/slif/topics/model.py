"""A fitted topic model: what it holds, how it is stored, and how new figures are folded in."""

import io
from dataclasses import dataclass, fields
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from slif.topics.corpus import Batch, FigureBag, Floats

ARTEFACT = "topics"
BACKGROUND_SHARE = 0.5
# A look's coordinates are far from independent, so together they count as this fraction of their number.
LOOK_WEIGHT = 0.25
SOFTNESS = 1.5
TITLE_WORDS = 3
MIN_LIFT = 1.1


class Telling(NamedTuple):
    text: str
    probability: float


class Folded(NamedTuple):
    topics: Floats
    """(panels, topics); rows add up to 1, or are zero for a panel with nothing that the model knows."""
    typicality: Floats
    """By panel: how much better its best topic explains it than the others do."""


@dataclass
class TopicModel:
    tokens: NDArray[np.str_]
    labels: NDArray[np.str_]
    """Each token as people write it."""
    is_protein: NDArray[np.bool_]
    emissions: Floats
    """(tokens, topics). In each topic the words add up to 1, and so do the proteins."""
    background: Floats
    look_centre: Floats
    look_axes: Floats
    """(look size, features): turns a centred look into the model's image features."""
    means: Floats
    """(topics, features)"""
    variances: Floats
    """By feature; all topics share them."""
    shares: Floats
    """By topic: its part of the panels."""
    figures_seen: NDArray[np.int64]

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
            return cls(**arrays)

    def to_bytes(self) -> bytes:
        buffer = io.BytesIO()
        np.savez_compressed(buffer, **{field.name: getattr(self, field.name) for field in fields(self)})
        return buffer.getvalue()

    @property
    def size(self) -> int:
        return len(self.shares)

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {token: number for number, token in enumerate(self.tokens.tolist())}

    @cached_property
    def mixed(self) -> Floats:
        """(tokens, topics): a token's probability in a panel of that topic, whether or not the background drew it."""
        return (BACKGROUND_SHARE * self.background[:, None] + (1 - BACKGROUND_SHARE) * self.emissions).astype(
            np.float32
        )

    @cached_property
    def log_tokens(self) -> Floats:
        return np.ascontiguousarray(np.log(self.mixed))

    @cached_property
    def overall(self) -> Floats:
        return self.mixed @ self.shares

    def features(self, batch: Batch) -> Floats:
        return (batch.looks - self.look_centre) @ self.look_axes

    def log_looks(self, batch: Batch) -> Floats:
        scaled = self.means / self.variances
        logs = self.features(batch) @ scaled.T - 0.5 * (scaled * self.means).sum(axis=1)
        return np.asarray(LOOK_WEIGHT * logs * batch.has_look[:, None], np.float32)

    def fold_in(self, figures: list[FigureBag]) -> Folded:
        """The posterior is nearly certain of one topic, so it is softened until second and third topics show."""
        from slif.topics.inference import figure_prior, infer, softmax  # SciPy would slow the start of a search

        batch = Batch.of(figures, self.numbers, len(self.look_centre))
        posterior = infer(batch, self.log_tokens, self.log_looks(batch))
        explained = posterior.explained.sum(axis=1) + batch.has_look
        evidence = posterior.evidence / (SOFTNESS * np.sqrt(explained.clip(1)))[:, None].astype(np.float32)
        topics = softmax(evidence + figure_prior(batch, softmax(evidence)))
        return Folded(topics * (explained > 0)[:, None], evidence.max(axis=1) - evidence.mean(axis=1))

    def describe(self, mix: Floats, words: int, proteins: int) -> tuple[list[Telling], list[Telling]]:
        """The words and the proteins that are both likely in a mix of topics and likelier there than elsewhere."""
        likely = self.mixed @ mix
        merit = likely * np.log(likely / self.overall)

        def best(allowed: NDArray[np.bool_], count: int) -> list[Telling]:
            tokens = np.flatnonzero(allowed & (likely > MIN_LIFT * self.overall))
            tokens = tokens[np.argsort(-merit[tokens], kind="stable")[:count]]
            return [Telling(str(self.labels[token]), float(likely[token])) for token in tokens]

        return best(~self.is_protein, words), best(self.is_protein, proteins)

    def titles(self) -> list[str]:
        tops = (self.describe(mix, TITLE_WORDS, 0)[0] for mix in np.eye(self.size, dtype=np.float32))
        return [", ".join(word.text for word in top) or f"Topic {number}" for number, top in enumerate(tops, 1)]
