"""A figure on which panels are placed in pixels from the top left."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch, Rectangle

from examples.draw.cells import MICRONS_PER_PIXEL, SIZE, Plane, blur

DPI = 144
TILE, GUTTER = 300, 10
LANE, STRIP = 70, 56

rcParams.update({"font.family": "Liberation Sans", "font.size": 11, "legend.frameon": False, "axes.linewidth": 1})
rcParams.update({"axes.spines.top": False, "axes.spines.right": False})


class Sheet:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.figure = Figure((width / DPI, height / DPI), DPI)
        self.canvas = self.axes(0, 0, width, height)
        self.canvas.set(xlim=(0, width), ylim=(height, 0), zorder=1)
        self.canvas.axis("off")
        self.random = np.random.default_rng(width + height)

    def save(self, path: Path) -> None:
        options = {"quality": 85, "subsampling": 0} if path.suffix == ".jpg" else {"optimize": True}
        self.figure.savefig(path, pil_kwargs=options)

    def axes(self, x: float, y: float, width: float, height: float) -> Axes:
        place = (x / self.width, 1 - (y + height) / self.height, width / self.width, height / self.height)
        return self.figure.add_axes(place)

    def text(self, x: float, y: float, text: str, **style: Any) -> None:
        self.canvas.text(x, y, text, **{"ha": "center", "va": "center", **style})

    def letter(self, x: int, y: int, letter: str) -> None:
        self.text(x, y, letter, ha="left", va="top", size=20, weight="bold")

    def micrographs(self, x: int, y: int, rows: dict[str, list[Plane]], columns: Sequence[str]) -> None:
        """A grid with headings, and a scale bar of 10 µm in its last tile."""
        step = TILE + GUTTER
        for column, heading in enumerate(columns):
            self.text(x + column * step + TILE / 2, y - 18, heading, size=12)
        for row, (heading, tiles) in enumerate(rows.items()):
            self.text(x - 18, y + row * step + TILE / 2, heading, size=12, rotation=90)
            for column, tile in enumerate(tiles):
                axes = self.axes(x + column * step, y + row * step, TILE, TILE)
                axes.imshow(tile)
                axes.axis("off")
        bar = 10 / MICRONS_PER_PIXEL * TILE / SIZE
        right, bottom = x + len(columns) * step - GUTTER - 22, y + len(rows) * step - GUTTER - 16
        self.canvas.add_patch(Rectangle((right - bar, bottom), bar, 5, facecolor="white"))
        self.text(right - bar / 2, bottom - 13, "10 µm", color="white", size=9)

    def blot(self, x: int, y: int, title: str, lanes: list[str], strips: dict[str, tuple[int, list[float]]]) -> None:
        """`strips` gives each protein's mass in kDa and the strength of its bands."""
        width = LANE * len(lanes)
        self.text(x + width / 2, y - 52, title)
        self.canvas.plot([x + 8, x + width - 8], [y - 36] * 2, color="black", linewidth=1)
        self.text(x + width + 10, y - 16, "kDa", ha="left", size=9)
        for lane, name in enumerate(lanes):
            self.text(x + (lane + 0.5) * LANE, y - 16, name)
        for row, (protein, (mass, bands)) in enumerate(strips.items()):
            top = y + row * (STRIP + GUTTER)
            axes = self.axes(x, top, width, STRIP)
            axes.imshow(self._strip(bands), cmap="gray", vmin=0, vmax=1, aspect="auto")
            axes.set(xticks=[], yticks=[])
            axes.spines[:].set_visible(True)
            self.text(x - 10, top + STRIP / 2, protein, ha="right")
            self.text(x + width + 10, top + STRIP / 2, str(mass), ha="left", size=9)

    def bars(self, axes: Axes, means: dict[str, float], title: str) -> None:
        places, heights = np.arange(len(means)), np.array(list(means.values()))
        greys = [str(level) for level in np.linspace(0.92, 0.45, len(means))]
        axes.bar(places, heights, 0.6, yerr=0.09 * heights, color=greys, edgecolor="black", capsize=4)
        for shift in (-0.14, 0.05, 0.16):
            axes.plot(places + shift, heights * self.random.normal(1, 0.07, len(means)), "ko", markersize=3)
        axes.set(xticks=places, xticklabels=list(means), ylabel=title)

    def node(self, x: float, y: float, name: str, colour: str, width: float = 130) -> None:
        shape = FancyBboxPatch((x - width / 2, y - 26), width, 52, "round,pad=0,rounding_size=24", facecolor=colour)
        self.canvas.add_patch(shape)
        self.text(x, y, name, size=12)

    def arrow(self, start: tuple[float, float], end: tuple[float, float], inhibits: bool = False) -> None:
        style = "|-|,widthA=0,widthB=0.6" if inhibits else "-|>"
        self.canvas.annotate("", end, start, arrowprops={"arrowstyle": style, "color": "black", "linewidth": 1.5})

    def _strip(self, bands: list[float]) -> Plane:
        rows, columns = np.indices((STRIP, LANE * len(bands)))
        ink = 0.14 + 0.5 * blur(self.random.normal(size=rows.shape), 9)
        for lane, strength in enumerate(bands):
            across = (columns - (lane + 0.5) * LANE - self.random.normal(0, 1)) / (0.39 * LANE)
            middle = STRIP / 2 + self.random.normal(0, 1.2) - 2 * across**2 + self.random.normal(0, 1) * across
            depth = (3.5 + 3 * strength) * (1 + 0.2 * across**2)
            ink += 3.2 * strength * np.exp(-(across**8) - ((rows - middle) / depth) ** 2)
        return blur(np.exp(-ink) + self.random.normal(0, 0.02, rows.shape), 0.9)
