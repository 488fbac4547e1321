"""Fits a last layer to curators' labels while holding it near the one that was trained on far more."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import logsumexp, softmax

from slif.last_layer import LastLayer

# Variance, in logits, of the Gaussian prior on how far the new layer's answer departs from the old one's.
PRIOR_VARIANCE = 8.0
FOLDS = 5


def refit(layer: LastLayer, embeddings: NDArray[np.int8], labels: Sequence[str]) -> LastLayer:
    """Maximum a posteriori softmax regression. A label stands for all of the classes that carry it."""
    agrees = np.array(labels)[:, None] == np.array(layer.labels)
    before = layer.logits(embeddings).astype(np.float64)
    scale = float(np.sqrt(np.square(embeddings, dtype=np.float64).sum(axis=1).mean())) or 1.0
    inputs = embeddings / scale

    def cost(flat: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        logits = before + inputs @ flat.reshape(layer.weights.shape).T
        agreeing = np.where(agrees, logits, -np.inf)
        value = np.sum(logsumexp(logits, axis=1) - logsumexp(agreeing, axis=1)) + flat @ flat / (2 * PRIOR_VARIANCE)
        gradient = (softmax(logits, axis=1) - softmax(agreeing, axis=1)).T @ inputs
        return float(value), gradient.ravel() + flat / PRIOR_VARIANCE

    change = minimize(cost, np.zeros(layer.weights.size), jac=True, method="L-BFGS-B").x.reshape(layer.weights.shape)
    return replace(layer, weights=(layer.weights + change / scale).astype(np.float32))


def predict(layer: LastLayer, embeddings: NDArray[np.int8]) -> tuple[NDArray[np.str_], NDArray[np.float64]]:
    """The likeliest label of each embedding, and its probability."""
    names = np.unique(layer.labels)
    shares = softmax(layer.logits(embeddings), axis=1) @ (np.array(layer.labels)[:, None] == names)
    return names[shares.argmax(axis=1)], shares.max(axis=1)


def held_out_accuracy(
    layer: LastLayer, embeddings: NDArray[np.int8], labels: Sequence[str], papers: Sequence[str]
) -> float:
    """Cross-validated by paper: one paper's tiles are too alike to test each other."""
    truth, folds = np.array(labels), np.unique(papers, return_inverse=True)[1] % FOLDS
    right = 0
    for held in (folds == fold for fold in np.unique(folds)):
        fitted = refit(layer, embeddings[~held], truth[~held].tolist())
        right += int(np.sum(predict(fitted, embeddings[held])[0] == truth[held]))
    return right / len(truth)
