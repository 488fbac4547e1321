"""A figure keeps its letters at one corner of their panels. That holds where the detector's votes for panels err."""

from collections.abc import Sequence

import numpy as np

from slif.layout.votes import Floats
from slif.records.base import Box

TOP_LEFT = (0.0, 0.0)
CORNERS = [TOP_LEFT, (0.0, 1.0), (1.0, 0.0), (1.0, 1.0), (0.5, 1.0), (0.5, 0.0)]
"""As shares of a tile's width and height."""
NEAR, RARER = 5, 1.6
"""Cells from a letter to the corner that it marks; how much nearer letters must be to any but the top left."""
ANCHORED, WRONG_SIDE, PASSED = 12, -8, -4
"""Logits: a letter at the tile's corner, one beyond the tile, and one with a nearer letter in between."""


class Corners:
    def __init__(self, tiles: Sequence[Box], letters: Sequence[Box], cell: float) -> None:
        self._tiles, self._letters, self._cell = np.array(tiles, np.float32).reshape(-1, 4), letters, cell
        self._centres = np.array([letter.centre for letter in letters], np.float32).reshape(-1, 2)
        self._corner = min(CORNERS, key=self._misfit) if tiles and letters else TOP_LEFT

    def _distances(self, corner: tuple[float, float]) -> Floats:
        """(tiles, letters), in cells."""
        points = self._tiles[:, :2] + corner * (self._tiles[:, 2:] - self._tiles[:, :2])
        return np.asarray(np.linalg.norm(points[:, None] - self._centres, axis=2) / self._cell)

    def _misfit(self, corner: tuple[float, float]) -> float:
        nearest = self._distances(corner).min(axis=0).clip(max=2 * NEAR)
        return float(nearest.mean()) * (1 if corner == TOP_LEFT else RARER)

    def prior(self) -> Floats:
        """(tiles, letters): logits that a tile is a letter's."""
        distances = self._distances(self._corner)
        mutual = (distances == distances.min(axis=0)) & (distances == distances.min(axis=1, keepdims=True))
        logits = ANCHORED * (mutual & (distances < NEAR))
        if self._corner == TOP_LEFT:
            middles = (self._tiles[:, :2] + self._tiles[:, 2:]) / 2
            before = (middles[:, None] - self._centres).min(axis=2) > 0
            later = (self._centres[:, None] - self._centres).min(axis=2) > -self._cell
            np.fill_diagonal(later, False)
            logits = logits + WRONG_SIDE * ~before + PASSED * (before @ later)
        return np.asarray(logits, np.float32)

    def trimmed(self, room: Box, letter: Box) -> Box:
        """The part of a voted panel that starts at its letter and stops at the next ones."""
        others = [other for other in self._letters if other != letter and other.share_inside(room) > 0.5]
        if self._corner != TOP_LEFT or not others:
            return room
        slack = round(self._cell)
        room = Box.around([letter, room.intersection(Box(letter.x0 - slack, letter.y0 - slack, room.x1, room.y1))])
        for other in others:
            right, down = other.x0 - letter.x0, other.y0 - letter.y0
            if other.share_inside(room) > 0.5 and max(right, down) > 2 * slack:
                room = room._replace(x1=other.x0) if right > down else room._replace(y1=other.y0)
        return room
