"""Fit the scorer that gives tiles to letters."""

from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

import numpy as np
from sklearn.neural_network import MLPClassifier

from slif.layout.grouping import claims
from slif.layout.scorer import Scorer
from slif.layout.votes import Votes
from training.layout.corpus import LabelledFigure


def is_lettered(figure: LabelledFigure) -> bool:
    return len(figure.panels) > 1 and all(panel.label_box for panel in figure.panels)


def write_owner(examples: Iterable[tuple[LabelledFigure, Votes]], path: Path) -> None:
    rows, truth = [], []
    for figure, votes in examples:
        table = claims(votes, [tile.box for tile in figure.tiles], [panel.label_box for panel in figure.panels])
        owners = np.array([number for number, panel in enumerate(figure.panels) for _ in panel.tiles])
        rows.append(table.reshape(-1, table.shape[2]))
        truth.append((owners[:, None] == np.arange(len(figure.panels))).ravel())
    network = MLPClassifier([32], alpha=0.03, learning_rate_init=5e-3, max_iter=80, tol=1e-3, random_state=0)
    network.fit(np.concatenate(rows), np.concatenate(truth))
    (hidden, output), (bias, offset) = network.coefs_, network.intercepts_
    np.savez(path, **asdict(Scorer(hidden, bias, output[:, 0], offset[0])))
