"""The labelled figures of a data folder, and the part of them that is held out."""

import hashlib
import json
from pathlib import Path
from typing import get_args

from slif.decoding import Pixels, decode
from slif.records.base import Box, Record
from slif.records.classify import Tag, TileType

TYPES: tuple[TileType, ...] = get_args(TileType)
FOLDS = 8
HELD_OUT_FOLD = 5
"""The smallest that has tiles of every type in some number."""


class LabelledTile(Record):
    box: Box
    type: TileType


class LabelledPanel(Record):
    label: str | None
    box: Box
    tiles: list[LabelledTile]
    label_box: Box | None = None
    """Not in the data: `glyphs.locate_letters` finds it."""


class LabelledFigure(Record):
    id: str
    article: str
    image: Path
    caption: str
    tags: list[Tag]
    panels: list[LabelledPanel]

    @property
    def tiles(self) -> list[LabelledTile]:
        return [tile for panel in self.panels for tile in panel.tiles]

    @property
    def fold(self) -> int:
        return hashlib.sha256(self.article.encode()).digest()[0] % FOLDS

    @property
    def held_out(self) -> bool:
        """The detector never sees these articles, so that later steps can be fitted to its real errors."""
        return self.fold == HELD_OUT_FOLD

    def pixels(self) -> Pixels:
        return decode(self.image.read_bytes())


def read_figures(data: Path, split: str = "train") -> list[LabelledFigure]:
    rows = map(json.loads, (data / f"figures/{split}.jsonl").read_bytes().splitlines())
    return [LabelledFigure.model_validate(row | {"image": data / row["image"]}) for row in rows]


def read_pictures(data: Path) -> list[tuple[Path, TileType]]:
    """Single blots, scans and micrographs."""
    rows = [
        json.loads(line)
        for folder in ("pictures", "patterns")
        for line in (data / folder / "train.jsonl").read_bytes().splitlines()
    ]
    return [(data / row["image"], row.get("type", "fluorescence")) for row in rows]
