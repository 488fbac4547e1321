"""Recognises the same picture in two versions of a paper, such as a preprint and its article."""

import math
from typing import NamedTuple

import numpy as np

from slif.records.figure import Figure
from slif.search.bags import look_of, unit, word_tokens
from slif.search.schema import key_of
from slif.search.vectors import quantised
from slif.search.words import words_of

OPENING_WORDS = 12
OPENING_CHARACTERS = 200
MIN_OPENING_WORDS = 4
MIN_COSINE = 0.97
MIN_SHARED_WORDS = 0.7
SHAPE_TOLERANCE = 0.05


class Print(NamedTuple):
    """Enough of a figure's image to know it again after it was resized or compressed."""

    picture: int
    """The same for all twins."""
    paper_id: str
    image_key: str
    aspect: float
    look: bytes
    words: list[str]
    has_twin: bool = False

    def is_twin_of(self, other: "Print") -> bool:
        if self.image_key == other.image_key:
            return True
        if not (self.look and other.look and math.isclose(self.aspect, other.aspect, rel_tol=SHAPE_TOLERANCE)):
            return False
        cosine = unit(np.frombuffer(self.look, np.int8).astype(np.float32)) @ unit(
            np.frombuffer(other.look, np.int8).astype(np.float32)
        )
        words, others = set(self.words), set(other.words)
        return bool(cosine >= MIN_COSINE) and len(words & others) >= MIN_SHARED_WORDS * len(words | others)


def print_of(paper_id: str, figure: Figure, image_key: str) -> Print:
    look = look_of([tile.embedding for tile in figure.tiles])
    return Print(
        picture=key_of(figure.id),
        paper_id=paper_id,
        image_key=image_key,
        aspect=(figure.width or 1) / (figure.height or 1),
        look=b"" if look is None else quantised(look).tobytes(),
        words=sorted(set(word_tokens(line.text for line in figure.texts))),
    )


def kinship_of(title: str, figures: list[Figure]) -> list[str]:
    """Facts of which two versions of a paper share at least one: its title, or how a caption begins."""
    openings = (
        [word.whole for word in words_of(text[:OPENING_CHARACTERS])[:OPENING_WORDS]]
        for text in (title, *(f.caption for f in figures))
    )
    return sorted({f"kin:{key_of(opening)}" for opening in openings if len(opening) >= MIN_OPENING_WORDS})
