"""The texture features of the SLIF paper (Sheikh et al. 2009): Haralick's, and threshold adjacency statistics."""

import cv2
import numpy as np
from numpy.typing import NDArray

LEVELS = 32
OFFSETS = ((0, 1), (1, 1), (1, 0), (1, -1))
Features = NDArray[np.float64]


def haralick(grey: NDArray[np.uint8]) -> Features:
    """26 features of a (height, width) image: the mean and range of Haralick's 13 statistics over four directions."""
    if min(grey.shape) < 2:
        return np.zeros(26)
    levels = grey.astype(np.intp) // (256 // LEVELS)
    statistics = np.array([_statistics(_cooccurrence(levels, *offset)) for offset in OFFSETS])
    return np.concatenate([statistics.mean(axis=0), np.ptp(statistics, axis=0)])


def threshold_adjacency(grey: NDArray[np.uint8]) -> Features:
    """54 parameter-free statistics: how many neighbours share a pixel's side of three thresholds, and the inverse."""
    bright = grey[grey > ridler_calvard(grey)]
    if not bright.size:
        return np.zeros(54)
    mean, spread = bright.mean(), bright.std()
    masks = [(grey > mean - spread) & (grey < mean + spread), grey > mean - spread, grey > mean]
    return np.concatenate([_neighbour_counts(mask) for mask in [*masks, *(~mask for mask in masks)]])


def _cooccurrence(levels: NDArray[np.intp], down: int, right: int) -> Features:
    height, width = levels.shape
    first = levels[: height - down, max(0, -right) : width - max(0, right)]
    second = levels[down:, max(0, right) : width - max(0, -right)]
    counts = np.bincount((first * LEVELS + second).ravel(), minlength=LEVELS**2).reshape(LEVELS, LEVELS)
    return np.asarray((counts + counts.T) / (2 * counts.sum()))


def _statistics(joint: Features) -> list[float]:
    i, j = np.indices(joint.shape)
    marginal = joint.sum(axis=0)
    sums, differences = (np.bincount(index.ravel(), joint.ravel()) for index in (i + j, abs(i - j)))
    (mean, variance), (sum_mean, sum_variance) = _moments(marginal), _moments(sums)
    information = max(0.0, 2 * _entropy(marginal) - _entropy(joint))
    return [
        (joint**2).sum(),
        ((i - j) ** 2 * joint).sum(),
        ((i * j * joint).sum() - mean**2) / variance if variance > 1e-12 else 1.0,
        variance,
        (joint / (1 + (i - j) ** 2)).sum(),
        sum_mean,
        sum_variance,
        _entropy(sums),
        _entropy(joint),
        _moments(differences)[1],
        _entropy(differences),
        -information / max(_entropy(marginal), 1e-12),
        np.sqrt(1 - np.exp(-2 * information)),
    ]


def _moments(shares: NDArray[np.generic]) -> tuple[float, float]:
    values = np.arange(len(shares))
    mean = float(values @ shares)
    return mean, float((values - mean) ** 2 @ shares)


def _entropy(shares: NDArray[np.generic]) -> float:
    present = shares[np.nonzero(shares)].astype(float)
    return float(-(present * np.log2(present)).sum())


def ridler_calvard(grey: NDArray[np.uint8]) -> float:
    """The threshold that lies midway between the means of its two sides."""
    threshold, last = float(grey.mean()), -1.0
    while abs(threshold - last) > 0.5 and (above := grey > threshold).any():
        threshold, last = float(grey[above].mean() + grey[~above].mean()) / 2, threshold
    return threshold


def _neighbour_counts(mask: NDArray[np.bool_]) -> Features:
    around = cv2.boxFilter(mask.view(np.uint8), -1, (3, 3), normalize=False)
    return np.bincount(around[mask] - 1, minlength=9) / max(1, mask.sum())
