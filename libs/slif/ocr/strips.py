"""The turned rectangle that a line of text fills."""

import math
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from slif.decoding import Pixels
from slif.records.base import Box

SIDE_MARGIN, END_MARGIN = 0.17, 0.3
"""Shares of a line's thickness that are cut out with it."""


class Strip(NamedTuple):
    """Tight around the ink. `x` and `y` are its centre, with pixel edges at whole numbers."""

    x: float
    y: float
    length: float
    thickness: float
    angle: float
    """Degrees anticlockwise from horizontal, in the direction of reading."""

    @property
    def frame(self) -> NDArray[np.float64]:
        """Unit vectors along the line, and from the top of its letters to their foot."""
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        return np.array([[cos, -sin], [sin, cos]])

    @property
    def corners(self) -> NDArray[np.float64]:
        halves = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * (self.length / 2, self.thickness / 2)
        return np.asarray(halves @ self.frame + (self.x, self.y))

    def box(self, width: int, height: int) -> Box:
        """The upright box around it, within an image of this size."""
        corners = np.clip(self.corners.round(), 0, (width, height)).astype(int)
        return Box(*corners.min(axis=0).tolist(), *corners.max(axis=0).tolist())

    def turned(self, degrees: int) -> "Strip":
        """The same rectangle, read in a direction that is a multiple of a right angle away."""
        length, thickness = (self.thickness, self.length) if degrees % 180 else (self.length, self.thickness)
        return Strip(self.x, self.y, length, thickness, (self.angle + degrees + 135) % 360 - 135)

    def part(self, start: float, end: float) -> "Strip":
        """What lies between two distances from the line's beginning."""
        x, y = self.frame[0] * (start + end - self.length) / 2 + (self.x, self.y)
        return self._replace(x=float(x), y=float(y), length=end - start)

    def with_margins(self) -> "Strip":
        return self._replace(
            length=self.length + 2 * END_MARGIN * self.thickness, thickness=self.thickness * (1 + 2 * SIDE_MARGIN)
        )

    def cut(self, pixels: Pixels, width: int, height: int) -> Pixels:
        """Its pixels, upright and resized."""
        # A warp only samples, so large text is cut at a larger size and then averaged down.
        excess = max(1, min(4, round(self.thickness / height)))
        steps = self.frame * [[self.length / width / excess], [self.thickness / height / excess]]
        origin = self.corners[0] + steps.sum(axis=0) / 2 - 0.5
        size, flags = (width * excess, height * excess), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        warp = np.column_stack([*steps, origin])
        line = cv2.warpAffine(pixels, warp, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
        return np.asarray(cv2.resize(line, (width, height), interpolation=cv2.INTER_AREA) if excess > 1 else line)
