"""The linear models between the encoder's features and a tile's embedding, and those of the figure's tags."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self, get_args

import cv2
import numpy as np
from numpy.typing import NDArray

from slif.classify.associations import Associations
from slif.classify.evidence import TYPES, Sources, Table, from_sources, opinions, tag_evidence, traits
from slif.decoding import Pixels
from slif.inference import Model
from slif.records.base import Box
from slif.records.classify import ClassifyRequest, Tag
from slif.records.layout import LOOK_SCALE

TAGS: tuple[Tag, ...] = get_args(Tag)
HEADS, ASSOCIATIONS = "heads.npz", "associations.npz"
MATRICES = ("probe", "witnesses", "traits", "blend")
SIDE = 112
EMBEDDING = 128
LOOKS = EMBEDDING - len(TYPES)
"""An embedding is the evidence for each type, then this many principal components of the tile's look."""
EVIDENCE_SCALE, LOOK_LENGTH = 8, 250
SOURCES: dict[str, Sources] = {
    "all": ("image", "ocr", "caption"),
    "uncaptioned": ("image", "ocr"),
    "unseen": ("caption",),
}


def encode(encoder: Model, pixels: Pixels, box: Box) -> NDArray[np.float32]:
    """One tile a call: the encoder's quantisation follows its input, so in a batch tiles would sway each other."""
    step = max(1, min(box.width, box.height) // (6 * SIDE))
    crop = cv2.resize(pixels[box.slices][::step, ::step], (SIDE, SIDE), interpolation=cv2.INTER_AREA)
    return np.asarray(encoder(crop.transpose(2, 0, 1)[None].astype(np.float32))[0][0])


def detector_logits(request: ClassifyRequest) -> Table:
    """Zero for a tile that did not come from the detector."""
    looks = [tile.look if len(tile.look) == len(TYPES) else bytes(len(TYPES)) for tile in request.tiles]
    return np.array([np.frombuffer(look, np.int8) / LOOK_SCALE for look in looks])


@dataclass(frozen=True)
class Heads:
    """Matrices whose last row is a bias, except for the witnesses' and the traits'."""

    associations: Associations
    probe: Table
    """From features to type logits, tag logits and principal components."""
    witnesses: Table
    traits: Table
    blend: Table
    """The weights of all of that, and of the detector's logits."""
    tags: dict[str, Table]
    """By tag and available sources. A figure has the tag when the sum is positive."""

    @classmethod
    def load(cls, folder: Path) -> Self:
        with np.load(folder / HEADS) as stored:
            arrays = {name: stored[name].astype(float) for name in stored}
        matrices = {name: arrays.pop(name) for name in MATRICES}
        return cls(Associations(folder / ASSOCIATIONS), **matrices, tags=arrays)

    def save(self, folder: Path) -> None:
        np.savez(folder / HEADS, allow_pickle=False, **{name: getattr(self, name) for name in MATRICES} | self.tags)

    def see(self, features: NDArray[np.float32]) -> list[Table]:
        """Type logits, tag logits and looks."""
        return np.split(features @ self.probe[:-1] + self.probe[-1], [len(TYPES), len(TYPES) + len(TAGS)], axis=1)

    def embed(self, request: ClassifyRequest, logits: Table, looks: Table) -> NDArray[np.int8]:
        weighed = opinions(request, logits, looks, self.associations) @ self.witnesses + traits(request) @ self.traits
        detected = detector_logits(request)
        blended = self.blend[0] * weighed + self.blend[1] * detected
        evidence = np.where(detected.any(axis=1, keepdims=True), blended, weighed)
        evidence = EVIDENCE_SCALE * (evidence - evidence.mean(axis=1, keepdims=True))
        looks = LOOK_LENGTH * looks / (np.linalg.norm(looks, axis=1, keepdims=True) + 1e-9)
        return np.hstack([evidence, looks]).round().clip(-127, 127).astype(np.int8)

    def tag(self, request: ClassifyRequest, chances: Table, tag_logits: Table) -> list[Tag]:
        known = "unseen" if not request.tiles else "all" if request.caption.strip() else "uncaptioned"

        def score(tag: Tag) -> float:
            evidence = tag_evidence(request, tag, chances, tag_logits[:, TAGS.index(tag)])
            return float(self.tags[f"{tag}.{known}"] @ [*from_sources(evidence, SOURCES[known]), 1])

        return [tag for tag in TAGS if score(tag) > 0]
