"""Reduces figures to what the topic model and the comparison of looks need."""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from slif.search.contents import Contents
from slif.search.words import STOP_WORDS, words_of
from slif.topics.corpus import PROTEIN, FigureBag, Floats, PanelBag

LOOK_SIZE = 128
MIN_WORD_LENGTH = 3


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
    words = words_of(" ".join(texts))
    return [word.whole for word in words if is_telling(word.plain)]


def is_telling(word: str) -> bool:
    return len(word) >= MIN_WORD_LENGTH and word[0].isalpha() and word not in STOP_WORDS


def look_of(embeddings: Sequence[bytes]) -> Floats | None:
    """The mean direction of some tiles, as a unit vector of `LOOK_SIZE`."""
    vectors = [np.frombuffer(embedding, np.int8).astype(np.float32) for embedding in embeddings if embedding]
    if not vectors:
        return None
    return unit(np.sum([unit(vector @ _projection(len(vector))) for vector in vectors], axis=0))


def unit(vector: Floats) -> Floats:
    return vector / max(float(np.linalg.norm(vector)), 1e-9)


@cache
def _projection(size: int) -> Floats:
    """Keeps cosines exactly for a short embedding, and nearly for a long one."""
    if size <= LOOK_SIZE:
        return np.eye(size, LOOK_SIZE, dtype=np.float32)
    # NumPy promises that RandomState's numbers never change, and stored vectors rely on that.
    return np.linalg.qr(np.random.RandomState(0).standard_normal((size, LOOK_SIZE)))[0].astype(np.float32)
