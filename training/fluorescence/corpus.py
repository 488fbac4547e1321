"""The real and simulated images that both models learn from, cached as arrays."""

import functools
import json
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from slif.analyser import Analyser, NoArtefacts
from slif.decoding import Pixels
from slif.fluorescence.masking import clean
from slif.fluorescence.planes import Plane
from slif.images import FigureImage
from slif.records.base import Box
from slif.records.ocr import OcrRequest, OcrResult
from slif.stages import OCR

SCENES = 1800
HELD_OUT_ORIGINS = {
    "CellProfiler/examples",
    "Murphy lab (2D HeLa)",
    "NEUBIAS/training-resources",
    "UB-BioMedMicroscopy/ContactJ",
    "haesleinhuepf/BioImageAnalysisNotebooks",
    "polarityjam/polarityjam",
}


@dataclass
class LabelledTile:
    article: str
    pixels: Pixels
    channels: list[dict[str, Any]]
    """Empty where no cell is resolved."""


def read_lines(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def is_held_out(article: str) -> bool:
    """A third of the articles."""
    return zlib.crc32(article.encode()) % 3 == 2


def fluorescence_tiles(figure: dict[str, Any]) -> list[dict[str, Any]]:
    return [tile for panel in figure["panels"] for tile in panel["tiles"] if tile["type"] == "fluorescence"]


def figure_tiles(data: Path, cache: Path) -> Iterator[LabelledTile]:
    for figure in read_lines(data / "figures/train.jsonl"):
        if tiles := fluorescence_tiles(figure):
            image = FigureImage.from_bytes((data / figure["image"]).read_bytes())
            texts = [text.box for text in read_texts(image, cache).texts]
            for tile in tiles:
                pixels = clean(image.pixels, Box(*tile["box"]), texts).pixels
                yield LabelledTile(figure["article"], pixels, tile["channels"])


def read_texts(image: FigureImage, cache: Path) -> OcrResult:
    path = cache / "ocr" / f"{image.key}.json"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(_reader()(OcrRequest(image=image)).model_dump_json(), encoding="utf-8")
    return OcrResult.model_validate_json(path.read_bytes())


@functools.cache
def _reader() -> Analyser[OcrRequest, OcrResult]:
    return OCR.load(NoArtefacts())


def pictures(data: Path, collection: str) -> list[Plane]:
    rows = [row for row in read_lines(data / "pictures/train.jsonl") if row["collection"] == collection]
    return [cv2.imread(str(data / row["image"]), cv2.IMREAD_GRAYSCALE) for row in rows]


def simulated(cache: Path, draw: Callable[[], list[Plane]]) -> NDArray[np.uint8]:
    """(scene, plane, y, x)."""
    path = cache / f"{draw.__name__}.npy"
    if not path.exists():
        cache.mkdir(parents=True, exist_ok=True)
        np.save(path, [draw() for _ in range(SCENES)])
    return np.load(path, mmap_mode="r")
