"""The SLIF paper's location method (Sheikh et al. 2009): ghost detection, then an SVM on texture features."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchmarks.baselines.texture import haralick, ridler_calvard, threshold_adjacency
from slif.decoding import Pixels, decode
from slif.records.base import Box
from slif.records.captions import Colour
from slif.records.fluorescence import Channel
from training.fluorescence.corpus import fluorescence_tiles, is_held_out, read_lines

PRIMARIES: tuple[Colour, ...] = ("red", "green", "blue")
GHOST_SHARE = 0.1
LEAST_BRIGHT_PIXELS = 80
LEAST_CHROMA = 16


class PaperMethod:
    """Fitted to the training figures when it is made."""

    def __init__(self, data: Path, hold_out: bool = False) -> None:
        from sklearn.pipeline import make_pipeline
        from sklearn.preprocessing import StandardScaler
        from sklearn.svm import SVC

        examples = []
        for figure in read_lines(data / "figures/train.jsonl"):
            tiles = [tile for tile in fluorescence_tiles(figure) if tile["channels"]]
            if tiles and not (hold_out and is_held_out(figure["article"])):
                image = decode((data / figure["image"]).read_bytes())
                for tile in tiles:
                    planes = without_ghosts(image[Box(*tile["box"]).slices])
                    shown = [channel for channel in tile["channels"] if channel["colour"] in planes]
                    examples += [(_features(planes[channel["colour"]]), channel["pattern"]) for channel in shown]
        self._model = make_pipeline(StandardScaler(), SVC(C=10, class_weight="balanced"))
        self._model.fit(*zip(*examples, strict=True))

    def channels(self, tile: Pixels) -> list[Channel]:
        return [
            Channel(colour=colour, pattern=self._model.predict([_features(plane)])[0])
            if (plane > ridler_calvard(plane)).sum() >= LEAST_BRIGHT_PIXELS
            else Channel(colour=colour)
            for colour, plane in without_ghosts(tile).items()
        ]


def without_ghosts(tile: Pixels) -> dict[Colour, NDArray[np.uint8]]:
    """The paper's Algorithm 1. It has no answer for a grey image, which here is one grey channel."""
    white = tile.min(axis=2)
    residual = tile - white[..., None]
    if residual.max() < LEAST_CHROMA:
        return {"grey": white}
    kept = np.percentile(residual, 95, axis=(0, 1)) >= GHOST_SHARE * residual.max()
    planes = {colour: np.ascontiguousarray(tile[..., index]) for index, colour in enumerate(PRIMARIES) if kept[index]}
    return planes or {"grey": white}


def _features(plane: NDArray[np.uint8]) -> NDArray[np.float64]:
    return np.concatenate([haralick(plane), threshold_adjacency(plane)])
