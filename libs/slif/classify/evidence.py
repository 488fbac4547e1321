"""What is known of a tile or a figure besides its pixels, as rows of numbers for the linear models."""

import math
import re
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from slif.classify.associations import Associations
from slif.classify.cues import CAPTION_CUES, FOOTER_CUES, IMAGE_CUES, SCALE_CUES, TYPE_CUES, count
from slif.records.classify import DRAWN_TYPES, ClassifyRequest, Tag, TileToClassify, TileType

Table = NDArray[np.float64]
Source = Literal["image", "ocr", "caption"]
Sources = tuple[Source, ...]
TYPES = tuple(TYPE_CUES)
TAGGED_TYPES: dict[Tag, list[TileType]] = {
    "gel": ["gel"],
    "pathway": ["illustration"],
    "structure": ["structure", "illustration"],
    "time": ["chart"],
}
"""The types of tile that can earn a figure each tag."""
LIKENESS_SHARPNESS, SAME_SIZE = 4, 0.06
NUMBER = re.compile(r"[-+]?[\d.,]+%?")


def softmax(logits: Table) -> Table:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


def opinions(request: ClassifyRequest, logits: Table, looks: Table, associations: Associations) -> Table:
    """Of shape (tiles, types, witnesses): how much each witness speaks for each type.

    The witnesses are the tile's pixels; the tiles that are like it in look, size and panel; and the words of its
    scope, of the caption and in the tile. Cues are heard twice, as they say less of drawings than of pictures.
    """
    seen, panels = np.log(softmax(logits) + 1e-3), np.array([tile.panel for tile in request.tiles])
    unit = looks / (np.linalg.norm(looks, axis=1, keepdims=True) + 1e-9)
    widths, heights = np.log1p([(tile.box.width, tile.box.height) for tile in request.tiles]).T
    same_size = np.maximum(abs(widths[:, None] - widths), abs(heights[:, None] - heights)) < SAME_SIZE
    alike = np.exp(LIKENESS_SHARPNESS * unit @ unit.T) * (1 + 2 * same_size) * (1 + 2 * (panels[:, None] == panels))
    words = [
        np.array([_type_words(scope) for scope in request.scopes])[panels],
        np.tile(_type_words(request.caption), (len(logits), 1)),
        np.array([_type_words("\n".join(tile.texts)) for tile in request.tiles]),
    ]
    hints = [
        np.array([associations(scope or request.caption) for scope in request.scopes])[panels],
        np.array([associations("\n".join(tile.texts)) for tile in request.tiles]),
    ]
    neighbours = alike @ seen / alike.sum(axis=1, keepdims=True)
    drawn = np.isin(TYPES, DRAWN_TYPES)
    return np.stack([seen, neighbours, *hints, *words, *(cues * drawn for cues in words)], axis=2)


def _type_words(text: str) -> Table:
    return np.sqrt(count(list(TYPE_CUES.values()), text))


def traits(request: ClassifyRequest) -> Table:
    """A row for each tile, of its shape, text and scale. Each type weighs them in its own way."""
    caption, *scopes = (np.sign(count(SCALE_CUES, text)) for text in (request.caption, *request.scopes))
    return np.array([[*_own_traits(tile), *scopes[tile.panel], *caption] for tile in request.tiles])


def _own_traits(tile: TileToClassify) -> list[float]:
    lines = "\n".join(tile.texts)
    numbers = sum(bool(NUMBER.fullmatch(text)) for text in tile.texts)
    return [
        1,
        abs(math.log(max(1, tile.box.width) / max(1, tile.box.height))),
        math.log1p(numbers),
        math.log1p(len(tile.texts) - numbers),
        *count(IMAGE_CUES["structure"] + SCALE_CUES, lines),
    ]


def tag_evidence(request: ClassifyRequest, tag: Tag, chances: Table, looks_like: Table) -> dict[Sources, list[float]]:
    """By the sources that each part needs.

    `chances` are the tiles' type probabilities, and `looks_like` the logits that their pixels give this tag.
    """
    fitting = chances[:, [TYPES.index(kind) for kind in TAGGED_TYPES[tag]]]
    areas, best = np.array([tile.box.area for tile in request.tiles]), fitting[:, 0].max(initial=0)
    image = [math.log(best + 0.02), math.log(1.02 - best), *fitting.max(axis=0, initial=0)]
    image += [fitting[:, 0] @ areas / max(1, areas.sum()), looks_like.max(initial=-6)]
    ocr = [*count(IMAGE_CUES[tag], "\n".join(request.texts)), math.log1p(request.proteins_in_image)]
    caption = [*count(CAPTION_CUES[tag], request.caption), math.log1p(request.proteins_in_caption)]
    scopes = [count(CAPTION_CUES[tag], scope) for scope in request.scopes]

    def in_fitting_tiles(counts: list[list[float]], width: int) -> list[float]:
        """A cue counts as far as its tile is of a type that can earn the tag."""
        weighed = np.sqrt(counts).reshape(-1, width, 1) * fitting[:, None]
        return list(weighed.max(axis=0, initial=0).ravel())

    printed = [_printed_cues(tag, tile) for tile in request.tiles]
    return {
        ("image",): image,
        ("ocr",): [*np.sqrt(ocr), math.log1p(len(request.texts))],
        ("caption",): [*np.sqrt(caption), math.log1p(len(request.caption) / 200)],
        ("image", "ocr"): in_fitting_tiles(printed, len(IMAGE_CUES[tag]) + len(FOOTER_CUES.get(tag, [])) + 1),
        ("image", "caption"): in_fitting_tiles([scopes[tile.panel] for tile in request.tiles], len(CAPTION_CUES[tag])),
    }


def _printed_cues(tag: Tag, tile: TileToClassify) -> list[float]:
    footer = count(FOOTER_CUES.get(tag, []), "\n".join(tile.footer))
    return [*count(IMAGE_CUES[tag], "\n".join(tile.texts)), *footer, math.log1p(tile.proteins) ** 2 / 2]


def from_sources(evidence: dict[Sources, list[float]], sources: Sources) -> list[float]:
    return [value for needed, values in evidence.items() if set(needed) <= set(sources) for value in values]
