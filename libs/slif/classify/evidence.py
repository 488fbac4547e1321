"""What is known of a tile or a figure besides its pixels, as rows of numbers for the linear models."""

import math
import re
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from slif.classify.cues import CAPTION_CUES, IMAGE_CUES, TYPE_CUES, count
from slif.records.classify import ClassifyRequest, Tag, TileToClassify, TileType

Table = NDArray[np.float64]
Source = Literal["image", "ocr", "caption"]
TYPES = tuple(TYPE_CUES)
TAGGED_TYPES: dict[Tag, list[TileType]] = {
    "gel": ["gel"],
    "pathway": ["illustration"],
    "structure": ["structure", "illustration"],
    "time": ["chart"],
}
"""The types of tile that can earn a figure each tag."""
LIKENESS_SHARPNESS = 6
NUMBER = re.compile(r"[-+]?[\d.,]+%?")


def softmax(logits: Table) -> Table:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


def opinions(request: ClassifyRequest, logits: Table, looks: Table) -> Table:
    """Of shape (tiles, types, 7): how much each witness speaks for each type.

    The witnesses are the tile's pixels, the tiles that look like it, its panel, the figure, and the words of its
    scope, the caption and the tile.
    """
    chances, panels = softmax(logits), np.array([tile.panel for tile in request.tiles])
    unit = looks / (np.linalg.norm(looks, axis=1, keepdims=True) + 1e-9)
    others = 1 - np.eye(len(logits))
    alike = np.exp(LIKENESS_SHARPNESS * (unit @ unit.T - 0.6))
    # A tile counts as its own neighbour, so that the witnesses of a lone tile repeat its pixels.
    neighbours = [weights * others + 1 - others for weights in (alike, panels[:, None] == panels, others)]
    seen = [np.log(weights @ chances / weights.sum(axis=1, keepdims=True) + 1e-3) for weights in neighbours]
    caption = np.tile(_type_words(request.caption), (len(logits), 1))
    scopes = np.array([_type_words(scope) for scope in request.scopes])[panels]
    printed = np.array([_type_words("\n".join(tile.texts)) for tile in request.tiles])
    return np.stack([np.log(chances + 1e-4), *seen, scopes, caption, printed], axis=2)


def _type_words(text: str) -> Table:
    return np.sqrt(count(list(TYPE_CUES.values()), text))


def traits(tile: TileToClassify) -> list[float]:
    """Of the tile's shape and text. Each type weighs them in its own way."""
    lines = "\n".join(tile.texts)
    numbers = sum(bool(NUMBER.fullmatch(text)) for text in tile.texts)
    return [
        1,
        abs(math.log(max(1, tile.box.width) / max(1, tile.box.height))),
        math.log1p(numbers),
        math.log1p(len(tile.texts) - numbers),
        *count(IMAGE_CUES["structure"], lines),
    ]


def tag_evidence(request: ClassifyRequest, tag: Tag, chances: Table, looks_like: Table) -> dict[Source, list[float]]:
    """`chances` are the tiles' type probabilities, and `looks_like` the logits that their pixels give this tag."""
    main, *further = (chances[:, TYPES.index(kind)] for kind in TAGGED_TYPES[tag])
    areas = np.array([tile.box.area for tile in request.tiles])
    best = main.max(initial=0)
    image = [
        best,
        math.log(best + 0.02),
        math.log(1.02 - best),
        float(main @ areas) / max(1, areas.sum()),
        *(other.max(initial=0) for other in further),
        looks_like.max(initial=-6),
    ]
    lines = "\n".join(request.texts)
    words = sum(not NUMBER.fullmatch(text) for text in request.texts)
    ocr = [*count(IMAGE_CUES[tag], lines), math.log1p(request.proteins_in_image), math.log1p(words)]
    caption = [
        *count(CAPTION_CUES[tag], request.caption),
        math.log1p(request.proteins_in_caption),
        math.log1p(len(request.caption) / 200),
    ]
    return {"image": image, "ocr": _with_presence(ocr), "caption": _with_presence(caption)}


def _with_presence(counts: list[float]) -> list[float]:
    return counts + [float(value > 0) for value in counts[:-1]]
