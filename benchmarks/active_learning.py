"""Simulates a curator on real tiles: do SLIF's rounds teach the type layer faster than random choice?

python -m benchmarks.active_learning LABELS.jsonl ANALYSES.jsonl

LABELS has labelled figures that no model was trained on; ANALYSES is `slif analyze --json` on them, with the same ids.
"""

import argparse
import json
import random
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from slif.classify.layer import TYPE_LAYER
from slif.curation.refit import predict, refit
from slif.curation.rounds import INFORMATIVE, RANDOM, choose
from slif.last_layer import LastLayer
from slif.records.base import Box
from slif.records.figure import Figure

ROUNDS, TRIALS, SAME_TILE = 8, 30, 0.5
SHOWN_ROUNDS = (0, 1, 2, 4, 8)


class Tiles(NamedTuple):
    embeddings: np.ndarray
    labels: np.ndarray
    figures: np.ndarray
    articles: np.ndarray


def labelled_tiles(labels: Path, analyses: Path) -> Tiles:
    found = {figure.id: figure for figure in map(Figure.model_validate_json, analyses.read_bytes().splitlines())}
    rows = [
        (np.frombuffer(tile.embedding, np.int8), true["type"], truth["id"], truth["article"])
        for truth in map(json.loads, labels.read_bytes().splitlines())
        for panel in truth["panels"]
        for true in panel["tiles"]
        for tile in found[truth["id"]].tiles
        if tile.box.iou(Box(*true["box"])) > SAME_TILE
    ]
    return Tiles(*map(np.array, zip(*rows, strict=True)))


def learning_curve(tiles: Tiles, start: LastLayer, *, active: bool, seed: int) -> list[float]:
    """Accuracy on one half of the articles after each round on the other half."""
    rng = random.Random(seed)
    articles = sorted(set(tiles.articles))
    tested = np.isin(tiles.articles, rng.sample(articles, len(articles) // 2))
    unasked, asked = np.flatnonzero(~tested).tolist(), []
    rng.shuffle(unasked)
    layer, curve = start, []
    for _ in range(ROUNDS + 1):
        curve.append(float(np.mean(predict(layer, tiles.embeddings[tested])[0] == tiles.labels[tested])))
        picks = list(range(INFORMATIVE + RANDOM))
        if active:
            doubtful, others = choose(predict(layer, tiles.embeddings[unasked])[1], tiles.figures[unasked], rng)
            picks = doubtful + others
        asked += [unasked.pop(index) for index in sorted(picks, reverse=True)]
        layer = refit(start, tiles.embeddings[asked], tiles.labels[asked])
    return curve


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", type=Path)
    parser.add_argument("analyses", type=Path)
    arguments = parser.parse_args()
    tiles, shipped = labelled_tiles(arguments.labels, arguments.analyses), TYPE_LAYER.shipped
    starts = {"shipped": shipped, "empty": replace(shipped, weights=0 * shipped.weights, bias=0 * shipped.bias)}
    print(f"{len(tiles.labels)} tiles of {len(set(tiles.articles))} articles, {TRIALS} trials\n")
    print("| Layer at the start | Choice |", *(f"{n * (INFORMATIVE + RANDOM)} labels |" for n in SHOWN_ROUNDS))
    print("|---" * (2 + len(SHOWN_ROUNDS)) + "|")
    for name, start in starts.items():
        for choice in ("rounds", "random"):
            curves = [learning_curve(tiles, start, active=choice == "rounds", seed=seed) for seed in range(TRIALS)]
            print(f"| {name} | {choice} |", *(f"{np.mean(curves, axis=0)[n]:.3f} |" for n in SHOWN_ROUNDS))


if __name__ == "__main__":
    main()
