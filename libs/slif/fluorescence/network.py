"""The convolutional network that turns a channel, beside its nuclei, into an embedding."""

from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from slif.fluorescence.planes import Plane, quantile
from slif.inference import Model

MODEL = Path(__file__).with_name("patterns.onnx")
WHOLE_SIDE = 128
DETAIL_SIDE = 208
LONGEST_ASPECT = 4.0
LEAST_RANGE = 24


class Network:
    def __init__(self, path: Path = MODEL) -> None:
        self._model = Model(path)

    def embed(self, plane: Plane, nuclei: Plane | None) -> NDArray[np.int8]:
        """The mean of a view of the whole and, where the tile has the pixels for it, a closer one."""
        sides = (WHOLE_SIDE, DETAIL_SIDE) if plane.size > (0.9 * DETAIL_SIDE) ** 2 else (WHOLE_SIDE,)
        views = [self._model(network_input(plane, nuclei, _size(plane, side))[None])[0][0] for side in sides]
        return np.asarray(np.mean(views, axis=0).round().clip(-127, 127), np.int8)


def network_input(plane: Plane, nuclei: Plane | None, size: tuple[int, int]) -> NDArray[np.float32]:
    """(2, height, width) in 0 to 1 for a `size` of (width, height); the second plane is blank without nuclei."""
    first = _stretched(plane, size)
    return np.stack([first, np.zeros_like(first) if nuclei is None else _stretched(nuclei, size)])


def _size(plane: Plane, side: int) -> tuple[int, int]:
    stretch = np.clip(plane.shape[1] / plane.shape[0], 1 / LONGEST_ASPECT, LONGEST_ASPECT) ** 0.5
    return 16 * round(side * stretch / 16), 16 * round(side / stretch / 16)


def _stretched(plane: Plane, size: tuple[int, int]) -> NDArray[np.float32]:
    method = cv2.INTER_AREA if plane.shape[1] > 1.3 * size[0] else cv2.INTER_LINEAR
    plane = np.asarray(cv2.resize(plane, size, interpolation=method))
    low, high = quantile(plane, 0.02), quantile(plane, 0.998)
    # The root lifts the faint haze that shows where the cell and its nucleus are.
    table = ((np.arange(256, dtype=np.float32) - low) / max(LEAST_RANGE, high - low)).clip(0, 1) ** 0.7
    return np.asarray(cv2.LUT(plane, table))
