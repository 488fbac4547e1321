"""Mean-field inference for one batch of figures. docs/topics.md derives the updates."""

from typing import NamedTuple

import numpy as np

from slif.topics.corpus import Batch, Floats, Ints

ALPHA = 0.2
"""The Dirichlet prior of a figure's mix of topics."""
SWEEPS = 3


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


class Posterior(NamedTuple):
    topics: Floats
    """(panels, topics): the probability of each panel's topic."""
    links: Links
    weights: Floats
    """By link: the probability that this panel explains this token."""
    evidence: Floats
    """(panels, topics): the log-likelihood of what each panel explains."""


def infer(batch: Batch, log_tokens: Floats, log_looks: Floats, temperature: float = 1.0) -> Posterior:
    """`log_tokens` is (tokens, topics), and `log_looks` is (panels, topics)."""
    links = Links.of(batch)
    link_logs = log_tokens[links.tokens]
    weights = _shares(np.zeros(len(links.panels), np.float32), links.occurrences)
    topics = np.zeros_like(log_looks)
    for sweep in range(SWEEPS):
        if sweep:
            weights = _shares(np.einsum("lk,lk->l", link_logs, topics[links.panels]), links.occurrences)
        evidence = log_looks + _sums(link_logs * weights[:, None], links.panels, batch.size)
        topics = softmax(evidence / temperature + figure_prior(batch, topics))
    return Posterior(topics, links, weights, evidence)


def figure_prior(batch: Batch, topics: Floats) -> Floats:
    """What a figure's other panels say of each panel's topic, with the figure's mix integrated out."""
    figures = batch.figure_of_panel
    others = _sums(topics, figures, len(batch.panel_counts))[figures] - topics
    return np.log(ALPHA + others.clip(0))


def softmax(logs: Floats) -> Floats:
    # The floor keeps denormal numbers, which are slow, out of later products.
    powers = np.exp((logs - logs.max(axis=1, keepdims=True)).clip(-30))
    return (powers / powers.sum(axis=1, keepdims=True)).astype(np.float32)


def _shares(logs: Floats, groups: Ints) -> Floats:
    powers = np.exp(logs.astype(np.float64))
    return (powers / np.bincount(groups, powers)[groups]).astype(np.float32)


def _sums(rows: Floats, sorted_owners: Ints, size: int) -> Floats:
    sums = np.zeros((size, rows.shape[1]), np.float32)
    owners, starts = np.unique(sorted_owners, return_index=True)
    if len(owners):
        sums[owners] = np.add.reduceat(rows, starts)
    return sums
