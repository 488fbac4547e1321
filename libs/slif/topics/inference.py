"""Mean-field inference for one batch of figures. docs/topics.md derives the updates."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from slif.topics.corpus import Batch, Floats, Ints

ALPHA = 0.2
"""The Dirichlet prior of a figure's mix of topics."""
SWEEPS = 2


class Links(NamedTuple):
    """Each pair of a panel and a token that it may explain, in the order of the panels."""

    panels: Ints
    tokens: Ints
    occurrences: Ints
    """The same for the pairs that compete for one shared token. A scoped token has one pair."""

    @classmethod
    def of(cls, batch: Batch) -> "Links":
        figures = batch.figure_of_panel
        counts = np.diff(batch.shared.starts)[figures]
        panels = np.repeat(np.arange(batch.size), counts)
        places = np.arange(len(panels)) - (np.cumsum(counts) - counts - batch.shared.starts[figures])[panels]
        own_places = len(batch.shared.values) + np.arange(len(batch.scoped.values))
        panels = np.concatenate([panels, batch.scoped.owners])
        order = np.argsort(panels, kind="stable")
        tokens = np.concatenate([batch.shared.values[places], batch.scoped.values])
        return cls(panels[order], tokens[order], np.concatenate([places, own_places])[order])

    def matrix(self, logs: Floats, shape: tuple[int, int]) -> sparse.csr_array:
        """(panels, tokens): each token's share for each panel, from how well the panels' topics suit it."""
        powers = np.exp(logs.astype(np.float64))
        shares = (powers / np.bincount(self.occurrences, powers)[self.occurrences]).astype(np.float32)
        return sparse.csr_array((shares, self.tokens, np.searchsorted(self.panels, np.arange(shape[0] + 1))), shape)


class Posterior(NamedTuple):
    topics: Floats
    """(panels, topics): the probability of each panel's topic."""
    explained: sparse.csr_array
    """(panels, tokens): the probability that the panel explains the token."""
    evidence: Floats
    """(panels, topics): the log-likelihood of what each panel explains."""


def infer(batch: Batch, log_tokens: Floats, log_looks: Floats, temperature: float = 1.0) -> Posterior:
    """`log_tokens` is (tokens, topics), and `log_looks` is (panels, topics)."""
    links = Links.of(batch)
    link_logs = log_tokens[links.tokens]
    shape = batch.size, len(log_tokens)
    scoped = sparse.csr_array((np.ones(len(batch.scoped.values), np.float32), *batch.scoped), shape)
    topics = softmax((log_looks + scoped @ log_tokens) / temperature)
    for _ in range(SWEEPS):
        explained = links.matrix(np.einsum("lk,lk->l", link_logs, topics[links.panels]), shape)
        evidence = log_looks + explained @ log_tokens
        topics = softmax(evidence / temperature + figure_prior(batch, topics))
    return Posterior(topics, explained, evidence)


def figure_prior(batch: Batch, topics: Floats) -> Floats:
    """What a figure's other panels say of each panel's topic, with the figure's mix integrated out."""
    others = np.add.reduceat(topics, batch.first_panels)[batch.figure_of_panel] - topics
    return np.asarray(np.log(ALPHA + others.clip(0)), np.float32)


def softmax(logs: Floats) -> Floats:
    # The floor keeps denormal numbers, which are slow, out of later products.
    powers = np.exp((logs - logs.max(axis=1, keepdims=True)).clip(-30))
    return np.asarray(powers / powers.sum(axis=1, keepdims=True), np.float32)
