"""Fit the tile-type heads. Each level learns from what the one below says of articles that it has not seen."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from sklearn.decomposition import PCA

from slif.classify.associations import Associations
from slif.classify.evidence import TYPES, Table, opinions, softmax, traits
from slif.classify.heads import EMBEDDING, EVIDENCE_SCALE, LOOKS, detector_logits
from slif.last_layer import LastLayer
from slif.records.classify import ClassifyRequest
from training.layout.corpus import FOLDS, LabelledFigure

COMPONENTS = 256
PROBE_PENALTY, TRAIT_PENALTY = 3e-2, 2e-3
PICTURE_WEIGHT = 0.25


@dataclass
class Example:
    """A labelled figure as the classifier would be asked about it, given its true tiles."""

    figure: LabelledFigure
    request: ClassifyRequest
    features: Table

    @property
    def types(self) -> list[int]:
        return [TYPES.index(tile.type) for tile in self.figure.tiles]


def uncaptioned(request: ClassifyRequest) -> ClassifyRequest:
    return request.model_copy(update={"caption": "", "scopes": [""] * len(request.scopes), "proteins_in_caption": 0})


def tile_weights(examples: list[Example], balance: float) -> Table:
    """Forty tiles of one article are not forty witnesses. `balance` from 0 to 1 evens out the types."""
    keys = [(example.figure.article, kind) for example in examples for kind in example.types]
    counts, kinds = Counter(keys), np.array([kind for _, kind in keys])
    weights = np.array([counts[key] ** -0.6 for key in keys])
    weights /= np.bincount(kinds, weights)[kinds] ** balance
    return weights / weights.mean()


def by_figure(examples: list[Example], rows: Table) -> list[Table]:
    return np.split(rows, np.cumsum([len(example.features) for example in examples])[:-1])


def with_bias(rows: Table) -> Table:
    return np.column_stack([rows, np.ones(len(rows))])


def fit_softmax(shared: Table, own: Table, truth: Table, weights: Table, penalty: float) -> tuple[Table, Table]:
    """Weights for `shared` (rows, classes, witnesses), the same in each class, and for `own` (rows, features)."""
    classes, witnesses = shared.shape[1:]
    wanted, weights = np.eye(classes)[truth], weights / weights.sum()

    def unpacked(values: Table) -> tuple[Table, Table]:
        return values[:witnesses], values[witnesses:].reshape(-1, classes)

    def loss(values: Table) -> tuple[float, Table]:
        common, each = unpacked(values)
        chances = softmax(shared @ common + own @ each)
        errors = (chances - wanted) * weights[:, None]
        gradient = np.append(np.einsum("rc,rcw->w", errors, shared), own.T @ errors + penalty * each)
        return -weights @ np.log((chances * wanted).sum(axis=1) + 1e-12) + penalty / 2 * (each**2).sum(), gradient

    start = np.zeros(witnesses + own.shape[1] * classes)
    return unpacked(minimize(loss, start, jac=True, method="L-BFGS-B", options={"ftol": 1e-6}).x)


def fit_probe(rows: Table, truth: Table, weights: Table, folds: Table, penalty: float) -> tuple[Table, Table]:
    """Its weights, and each row's logits from a probe fitted without that row's fold."""

    def fitted(chosen: Table) -> Table:
        nothing = np.zeros((chosen.sum(), truth.max() + 1, 0))
        return fit_softmax(nothing, rows[chosen], truth[chosen], weights[chosen], penalty)[1]

    logits = np.zeros((len(rows), truth.max() + 1))
    for fold in range(FOLDS):
        logits[folds == fold] = rows[folds == fold] @ fitted(folds != fold)
    return fitted(np.ones(len(rows), bool)), logits


def fit_projection(features: Table, weights: Table) -> Table:
    """To half-whitened principal components, with a bias row."""
    sample = features[np.random.default_rng(0).choice(len(features), 2 * len(features), p=weights / weights.sum())]
    spread = sample.std(axis=0)
    pca = PCA(COMPONENTS, svd_solver="covariance_eigh").fit(sample / spread)
    matrix = pca.components_.T / pca.explained_variance_**0.25 / spread[:, None]
    matrix /= np.std((sample - sample.mean(axis=0)) @ matrix)
    return np.vstack([matrix, -sample.mean(axis=0) @ matrix])


@dataclass
class TypeHeads:
    projection: Table
    probe: Table
    """Over the components and a bias."""
    witnesses: Table
    traits: Table
    blend: Table
    components: Table
    logits: Table
    """Of each labelled tile, from a probe that did not see its article."""


def fit_types(examples: list[Example], pictures: Table, picture_types: list[int], words: Associations) -> TypeHeads:
    features = np.concatenate([example.features for example in examples])
    truth = np.concatenate([example.types for example in examples])
    folds = np.concatenate([[example.figure.fold] * len(example.features) for example in examples])
    weights = tile_weights(examples, balance=0.5)
    projection = fit_projection(features, weights)
    components = with_bias(np.vstack([features, pictures])) @ projection
    probe, logits = fit_probe(
        with_bias(components),
        np.append(truth, picture_types).astype(int),
        np.append(weights, [PICTURE_WEIGHT] * len(pictures)),
        np.append(folds, [-1] * len(pictures)),
        PROBE_PENALTY,
    )
    components, logits = components[: len(truth)], logits[: len(truth)]
    seen = list(zip(examples, by_figure(examples, logits), by_figure(examples, components[:, :LOOKS]), strict=True))
    captioned = np.concatenate([opinions(example.request, *sight, words) for example, *sight in seen])
    bare = np.concatenate([opinions(uncaptioned(example.request), *sight, words) for example, *sight in seen])
    shapes = np.concatenate([traits(example.request) for example in examples])
    bare_shapes = np.concatenate([traits(uncaptioned(example.request)) for example in examples])
    weights = tile_weights(examples, balance=0.2)
    witnesses, trait_weights = fit_softmax(
        np.vstack([captioned, bare]),
        np.vstack([shapes, bare_shapes]),
        np.tile(truth, 2),
        np.append(weights, weights / 4),
        TRAIT_PENALTY,
    )
    blend = _fit_blend(examples, captioned @ witnesses + shapes @ trait_weights, truth, weights)
    return TypeHeads(projection, probe, witnesses, trait_weights, blend, components, logits)


def _fit_blend(examples: list[Example], weighed: Table, truth: Table, weights: Table) -> Table:
    """Only tiles that the detector was not trained on carry its logits."""
    detected = np.concatenate([detector_logits(example.request) for example in examples])
    unseen = detected.any(axis=1)
    both = np.stack([weighed, detected], axis=2)[unseen]
    return fit_softmax(both, np.zeros((len(both), 0)), truth[unseen], weights[unseen], 0)[0]


def last_layer() -> LastLayer:
    """As shipped it only reads the evidence that leads the embedding. Refitting gives weight to the look as well."""
    weights = np.eye(len(TYPES), EMBEDDING, dtype=np.float32) / EVIDENCE_SCALE
    return LastLayer(weights, np.zeros(len(TYPES), np.float32), TYPES)
