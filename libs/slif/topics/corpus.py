"""Figures as the topic model sees them."""

from array import array
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Ints = NDArray[np.int64]

PROTEIN = "protein:"
"""Begins a token that is a protein."""


class PanelBag(NamedTuple):
    tokens: list[str]
    """Its scoped words and proteins."""
    look: Floats | None = None


class FigureBag(NamedTuple):
    shared: list[str]
    panels: list[PanelBag]


class Runs(NamedTuple):
    """Lists of numbers laid end to end: list i is `values[starts[i] : starts[i + 1]]`."""

    values: Ints
    starts: Ints

    @classmethod
    def of(cls, lists: Iterable[Iterable[int]]) -> Self:
        values, starts = array("q"), array("q", [0])
        for numbers in lists:
            values.extend(numbers)
            starts.append(len(values))
        return cls(np.array(values, np.int64), np.array(starts, np.int64))

    @property
    def owners(self) -> Ints:
        """For each value, the list that holds it."""
        return np.repeat(np.arange(len(self.starts) - 1), np.diff(self.starts))


@dataclass
class Batch:
    """Some figures, with tokens as numbers. A panel's tokens and a figure's are each counted once."""

    panel_counts: Ints
    """By figure."""
    scoped: Runs
    """By panel."""
    shared: Runs
    """By figure."""
    looks: Floats
    """By panel; zero where `has_look` is false."""
    has_look: NDArray[np.bool_]

    @classmethod
    def of(cls, figures: list[FigureBag], numbers: Mapping[str, int], look_size: int) -> Self:
        def known(tokens: list[str]) -> list[int]:
            return sorted({numbers[token] for token in tokens if token in numbers})

        panels = [panel for figure in figures for panel in figure.panels]
        looks = np.zeros((len(panels), look_size), np.float32)
        for row, panel in enumerate(panels):
            if panel.look is not None and len(panel.look) == look_size:
                looks[row] = panel.look
        return cls(
            np.array([len(figure.panels) for figure in figures], np.int64),
            Runs.of(known(panel.tokens) for panel in panels),
            Runs.of(known(figure.shared) for figure in figures),
            looks,
            np.asarray(looks.any(axis=1)),
        )

    @property
    def size(self) -> int:
        return len(self.looks)

    @property
    def figure_of_panel(self) -> Ints:
        return np.repeat(np.arange(len(self.panel_counts)), self.panel_counts)

    @property
    def first_panels(self) -> Ints:
        return np.cumsum(self.panel_counts) - self.panel_counts


def batches_of(figures: list[FigureBag], numbers: Mapping[str, int], look_size: int, count: int) -> Iterator[Batch]:
    for start, end in pairwise(np.linspace(0, len(figures), count + 1).astype(int)):
        yield Batch.of(figures[start:end], numbers, look_size)
