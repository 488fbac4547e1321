"""Fit the figure tags, and measure each source of evidence alone and combined."""

from itertools import combinations
from typing import get_args

import numpy as np
from sklearn.linear_model import LogisticRegression

from slif.classify.evidence import TAGGED_TYPES, Source, Sources, Table, from_sources, tag_evidence
from slif.classify.heads import SOURCES, TAGS
from slif.records.classify import Tag
from training.classify.heads import Example, by_figure, fit_probe, with_bias
from training.layout.corpus import FOLDS

PROBE_PENALTY = 2e-2
INVERSE_PENALTY = 0.3
THRESHOLD = -0.4
"""A logit. F1 is best a little under even odds."""


def fit_tag_probes(examples: list[Example], components: Table) -> tuple[Table, Table]:
    """For each tag, whether a tile looks like those that earn it: weights, and logits for unseen articles."""
    tiles = [(example.figure, tile) for example in examples for tile in example.figure.tiles]
    folds = np.array([figure.fold for figure, _ in tiles])
    weights = np.array([len(figure.tiles) ** -0.7 for figure, _ in tiles])
    fitted = []
    for tag in TAGS:
        truth = np.array([tag in figure.tags and tile.type in TAGGED_TYPES[tag] for figure, tile in tiles], int)
        fitted.append(fit_probe(with_bias(components), truth, weights, folds, PROBE_PENALTY))
    probes, logits = (np.column_stack([part @ [-1, 1] for part in parts]) for parts in zip(*fitted, strict=True))
    return probes, logits


def _fit(rows: Table, truth: Table) -> Table:
    model = LogisticRegression(C=INVERSE_PENALTY, solver="newton-cholesky").fit(rows, truth)
    return np.append(model.coef_[0], model.intercept_ - THRESHOLD)


class TagEvidence:
    def __init__(self, examples: list[Example], chances: Table, tag_logits: Table) -> None:
        seen = list(zip(examples, by_figure(examples, chances), by_figure(examples, tag_logits), strict=True))
        self._evidence = {
            tag: [tag_evidence(example.request, tag, types, logits[:, column]) for example, types, logits in seen]
            for column, tag in enumerate(TAGS)
        }
        self._truth = {tag: np.array([tag in example.figure.tags for example in examples]) for tag in TAGS}
        self._folds = np.array([example.figure.fold for example in examples])

    def _rows(self, tag: Tag, sources: Sources) -> Table:
        return np.array([from_sources(evidence, sources) for evidence in self._evidence[tag]])

    def weights(self) -> dict[str, Table]:
        return {
            f"{tag}.{name}": _fit(self._rows(tag, sources), self._truth[tag])
            for tag in TAGS
            for name, sources in SOURCES.items()
        }

    def unseen_scores(self, tag: Tag, sources: Sources) -> Table:
        rows, scores = self._rows(tag, sources), np.zeros(len(self._folds))
        for left_out in (self._folds == fold for fold in range(FOLDS)):
            scores[left_out] = with_bias(rows[left_out]) @ _fit(rows[~left_out], self._truth[tag][~left_out])
        return scores

    def table(self) -> str:
        """F1, cross-validated by article, laid out as Table 2 of Rodriguez-Esteban and Iossifov (2009)."""
        lines = ["| Sources | " + " | ".join(TAGS) + " |", "|---" * (1 + len(TAGS)) + "|"]
        for sources in (chosen for count in (1, 2, 3) for chosen in combinations(get_args(Source), count)):
            pairs = [(self.unseen_scores(tag, sources) > 0, self._truth[tag]) for tag in TAGS]
            scores = [2 * (found & true).sum() / (found.sum() + true.sum()) for found, true in pairs]
            lines.append(f"| {' + '.join(sources)} | " + " | ".join(f"{score:.2f}" for score in scores) + " |")
        return "\n".join(lines)
