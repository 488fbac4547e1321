"""Fits the topic model by variational EM."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np
from scipy import sparse

from slif.errors import InputError
from slif.topics.corpus import PROTEIN, Batch, FigureBag, Floats, batches_of
from slif.topics.inference import Links, infer
from slif.topics.model import BACKGROUND_SHARE, TopicModel

MIN_PANELS = 4
MAX_TOPICS = 128
MAX_DEFAULT_TOPICS = 64
MAX_TOKENS = 30_000
MIN_FIGURES_A_TOKEN = 2
IMAGE_FEATURES = 24
PANELS_A_BATCH = 500
PASSES = 24
FIRST_TEMPERATURE = 4.0
SMOOTHING = 0.01
MIN_VARIANCE = 0.05
SEED_PANELS = 20_000
SEED_ROUNDS = 8
SEED_CANDIDATES = 8


def fit(
    figures: list[FigureBag],
    labels: Mapping[str, str],
    topics: int | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> TopicModel:
    """Deterministic. By default the number of topics grows with the root of the number of panels."""
    panels = sum(len(figure.panels) for figure in figures)
    tokens = _vocabulary(figures)
    if panels < MIN_PANELS or not tokens:
        raise InputError(f"topics need at least {MIN_PANELS} public panels, in figures that share some words")
    if topics is not None and not 2 <= topics <= min(MAX_TOPICS, panels):
        raise InputError(f"the number of topics must be from 2 to {min(MAX_TOPICS, panels)}")
    topics = topics or int(np.clip(np.sqrt(panels), 2, MAX_DEFAULT_TOPICS))
    look_size = max((len(p.look) for figure in figures for p in figure.panels if p.look is not None), default=0)
    numbers = {token: number for number, token in enumerate(tokens)}
    batches = list(batches_of(figures, numbers, look_size, min(len(figures), panels // PANELS_A_BATCH + 1)))
    model = _seeded(_blank(tokens, labels, batches, topics), batches)
    for done, temperature in enumerate(np.geomspace(FIRST_TEMPERATURE, 1 / FIRST_TEMPERATURE, PASSES).clip(1), 1):
        totals = _Totals(model)
        for batch in batches:
            posterior = infer(batch, model.log_tokens, model.log_looks(batch), float(temperature))
            totals.add(batch, posterior.topics, posterior.explained)
        model = totals.model()
        progress(done, PASSES)
    used = [topic for topic in np.argsort(-model.shares, kind="stable") if model.shares[topic] * panels > 0.5]
    return replace(model, emissions=model.emissions[:, used], means=model.means[used], shares=model.shares[used])


def _vocabulary(figures: list[FigureBag]) -> list[str]:
    counts: Counter[str] = Counter()
    for figure in figures:
        counts.update(sorted({*figure.shared, *(token for panel in figure.panels for token in panel.tokens)}))
    return [token for token, count in counts.most_common(MAX_TOKENS) if count >= MIN_FIGURES_A_TOKEN]


def _blank(tokens: list[str], labels: Mapping[str, str], batches: list[Batch], topics: int) -> TopicModel:
    """All topics alike, with the image features as the looks' whitened principal components."""
    is_protein = np.array([token.startswith(PROTEIN) for token in tokens])
    occurrences = np.concatenate([runs.values for batch in batches for runs in (batch.scoped, batch.shared)])
    frequencies = _normalised(np.bincount(occurrences, minlength=len(tokens))[:, None].astype(np.float32), is_protein)
    looks = np.concatenate([batch.looks[batch.has_look] for batch in batches])
    centre = (looks.sum(axis=0) / max(1, len(looks))).astype(np.float32)
    spreads, axes = np.linalg.eigh((looks - centre).T @ (looks - centre) / max(1, len(looks)))
    kept = np.flatnonzero(spreads > 1e-6)[-IMAGE_FEATURES:]
    return TopicModel(
        tokens=np.array(tokens),
        labels=np.array([labels.get(token, token.removeprefix(PROTEIN)) for token in tokens]),
        is_protein=is_protein,
        emissions=np.repeat(frequencies, topics, axis=1),
        background=frequencies[:, 0],
        look_centre=centre,
        look_axes=(axes[:, kept] / np.sqrt(spreads[kept])).astype(np.float32),
        means=np.zeros((topics, len(kept)), np.float32),
        variances=np.ones(len(kept), np.float32),
        shares=np.full(topics, 1 / topics, np.float32),
        figures_seen=np.array(sum(len(batch.panel_counts) for batch in batches)),
    )


def _seeded(model: TopicModel, batches: list[Batch]) -> TopicModel:
    """Starts the topics from spherical k-means on TF-IDF, since EM stays close to where it starts."""
    batches = batches[:: 1 + sum(batch.size for batch in batches) // SEED_PANELS]
    counts = []
    for batch in batches:
        links = Links.of(batch)
        counts.append(links.matrix(np.zeros(len(links.panels), np.float32), (batch.size, len(model.tokens))))
    rows = sparse.csr_array(sparse.vstack(counts))
    rows = sparse.csr_array(rows.sqrt() * np.log((1 + rows.shape[0]) / (1 + rows.sum(axis=0))))
    rows = sparse.csr_array(rows / (1e-9 + np.sqrt(rows.power(2).sum(axis=1)))[:, None])
    chosen = np.eye(model.size, dtype=np.float32)[_clusters(rows, model.size)]
    totals = _Totals(model)
    ends = np.cumsum([batch.size for batch in batches])
    for batch, topics, matrix in zip(batches, np.split(chosen, ends[:-1]), counts, strict=True):
        totals.add(batch, topics, matrix)
    return totals.model()


def _clusters(rows: sparse.csr_array, count: int) -> np.ndarray:
    random = np.random.default_rng(0)
    size = rows.shape[0]
    closest, seeds = np.zeros(size), []
    for _ in range(count):
        distances = (1.001 - closest) ** 2
        candidates = random.choice(size, SEED_CANDIDATES, p=distances / distances.sum())
        gains = np.maximum(rows @ rows[candidates].toarray().T, closest[:, None])
        best = gains.sum(axis=0).argmax()
        closest = gains[:, best]
        seeds.append(candidates[best])
    centres = rows[np.array(seeds)].toarray().T
    for _ in range(SEED_ROUNDS):
        members: np.ndarray = (rows @ centres).argmax(axis=1)
        centres = rows.T @ np.eye(count)[members]
        centres /= 1e-9 + np.linalg.norm(centres, axis=0)
    return members


def _normalised(counts: Floats, is_protein: np.ndarray) -> Floats:
    smoothed = counts + np.float32(SMOOTHING)
    for block in (is_protein, ~is_protein):
        smoothed[block] /= smoothed[block].sum(axis=0)
    return smoothed


class _Totals:
    """The expected counts of one pass, and the model that they make most likely."""

    def __init__(self, model: TopicModel) -> None:
        self._model = model
        self._explained: list[sparse.csr_array] = []
        self._topics: list[Floats] = []
        self._panels = np.zeros(model.size)
        self._pictured = np.full(model.size, 1e-3)
        self._features = np.zeros(model.means.shape)
        self._squares = np.zeros(len(model.variances))

    def add(self, batch: Batch, topics: Floats, explained: sparse.csr_array) -> None:
        self._explained.append(explained)
        self._topics.append(topics)
        self._panels += topics.sum(axis=0)
        features, pictured = self._model.features(batch)[batch.has_look], topics[batch.has_look]
        self._pictured += pictured.sum(axis=0)
        self._features += pictured.T @ features
        self._squares += (features**2).sum(axis=0)

    def model(self) -> TopicModel:
        old = self._model
        counts = sparse.vstack(self._explained).T @ np.concatenate(self._topics)
        topical = counts * (1 - BACKGROUND_SHARE) * old.emissions / old.mixed
        filler = (counts - topical).sum(axis=1, keepdims=True)
        means = self._features / self._pictured[:, None]
        variances = (self._squares - (means * self._features).sum(axis=0)) / self._pictured.sum()
        return replace(
            old,
            emissions=_normalised(topical.astype(np.float32), old.is_protein),
            background=_normalised(filler.astype(np.float32), old.is_protein)[:, 0],
            means=means.astype(np.float32),
            variances=variances.clip(MIN_VARIANCE).astype(np.float32),
            shares=(self._panels / self._panels.sum()).astype(np.float32),
        )
