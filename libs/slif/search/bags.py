"""Reduces figures to what the topic model and the comparison of looks need."""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from slif.search.contents import Contents
from slif.search.words import words_of
from slif.topics.corpus import PROTEIN, FigureBag, Floats, PanelBag

LOOK_SIZE = 128


def bag_of(contents: list[Contents]) -> FigureBag:
    """Text that several panels share is the figure's."""
    shared = word_tokens(dict.fromkeys(text for item in contents for text in item.shared))
    panels = []
    for item in contents:
        proteins = item.named["protein"]
        shared += [PROTEIN + name.label for name, evidence in proteins.items() if evidence == "caption"]
        own = [PROTEIN + name.label for name, evidence in proteins.items() if evidence != "caption"]
        look = look_of([tile.embedding for tile in item.panel.tiles])
        panels.append(PanelBag(word_tokens(item.own + item.lines) + own, look))
    return FigureBag(shared, panels)


def word_tokens(texts: Iterable[str]) -> list[str]:
    return [word.whole for word in words_of(" ".join(texts)) if word.is_telling]


def look_of(embeddings: Sequence[bytes]) -> Floats | None:
    """The mean direction of some tiles, as a unit vector of `LOOK_SIZE`."""
    size = max(map(len, embeddings), default=0)
    if not size:
        return None
    rows = np.frombuffer(b"".join(embedding for embedding in embeddings if len(embedding) == size), np.int8)
    vectors = rows.reshape(-1, size).astype(np.float32)
    lengths = np.sqrt((vectors * vectors).sum(axis=1)) + np.float32(1e-9)
    return unit((1 / lengths) @ vectors @ _projection(size))


def unit(vector: Floats) -> Floats:
    return vector / max(float(vector @ vector) ** 0.5, 1e-9)


@cache
def _projection(size: int) -> Floats:
    """Keeps cosines exactly for a short embedding, and nearly for a long one."""
    if size <= LOOK_SIZE:
        return np.eye(size, LOOK_SIZE, dtype=np.float32)
    # NumPy promises that RandomState's numbers never change, and stored vectors rely on that.
    return np.linalg.qr(np.random.RandomState(0).standard_normal((size, LOOK_SIZE)))[0].astype(np.float32)
