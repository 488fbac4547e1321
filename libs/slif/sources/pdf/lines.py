"""Runs to lines."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise

from slif.records.base import Box
from slif.sources.pdf.geometry import POINT
from slif.sources.pdf.glyphs import Run, Style

# In font sizes.
WIDEST_SPACE = 2.0
NARROWEST_SPACE = 0.45


class Line:
    def __init__(self, runs: list[Run]) -> None:
        self.runs = runs
        self.box = Box.around(run.box for run in runs)
        self.style = commonest_style(runs)
        self.size = self.style.size
        self.baseline = next(run.baseline for run in runs if run.style == self.style)

    @cached_property
    def text(self) -> str:
        return "".join(" " * run.spaced + run.text for run in self.runs).strip()

    @property
    def bold(self) -> bool:
        return all(run.style.bold for run in self.runs if run.text[0].isalpha())

    def is_raised(self, run: Run) -> bool:
        return run.style.size < 0.9 * self.size and run.baseline < self.baseline - 0.2 * self.size

    def split(self, gap: float) -> Iterator["Line"]:
        """At each space wider than `gap` font sizes."""
        cuts = [i for i, (a, b) in enumerate(pairwise(self.runs), 1) if b.box.x0 - a.box.x1 > gap * self.size]
        return (Line(self.runs[start:end]) for start, end in pairwise([0, *cuts, len(self.runs)]))


def commonest_style(runs: Iterable[Run]) -> Style:
    counts: Counter[Style] = Counter()
    for run in runs:
        counts[run.style] += len(run.text)
    return counts.most_common(1)[0][0]


def make_lines(runs: list[Run]) -> list[Line]:
    """`runs` have one direction, and the file's order, which keeps columns apart."""
    groups: list[list[Run]] = []
    for run in runs:
        if groups and _follows(groups[-1][-1], run):
            run.spaced |= run.box.x0 - groups[-1][-1].box.x1 > NARROWEST_SPACE * max(
                run.style.size, groups[-1][-1].style.size
            )
            groups[-1].append(run)
        else:
            run.spaced = True
            groups.append([run])
    return _rejoined([Line(group) for group in groups])


def _follows(last: Run, run: Run) -> bool:
    size = max(last.style.size, run.style.size)
    if size > 2.2 * min(last.style.size, run.style.size) or abs(run.baseline - last.baseline) > 0.65 * size:
        return False
    return last.box.x0 - size < run.box.x0 < last.box.x1 + WIDEST_SPACE * size


def _rejoined(lines: list[Line]) -> list[Line]:
    """Some files set a line's italics or symbols after the rest of it."""
    rows: dict[int, list[list[Line]]] = defaultdict(list)
    owner: dict[Line, list[Line]] = {}
    for line in sorted(lines, key=lambda line: line.box.x0):
        row = rows[line.baseline]
        if not (row and line.box.x0 - max(part.box.x1 for part in row[-1][-8:]) < 0.6 * line.size):
            row.append(owner.setdefault(line, []))
        row[-1].append(line)
    return [line if len(owner[line]) == 1 else _merged(owner[line]) for line in lines if line in owner]


def _merged(parts: list[Line]) -> Line:
    unique = {(run.text, run.box.x0 // POINT): run for part in parts for run in part.runs}  # Overprinted for bold.
    runs = sorted(unique.values(), key=lambda run: run.box.x0)
    for left, right in pairwise(runs):
        right.spaced = right.box.x0 - left.box.x1 > 0.17 * right.style.size
    return Line(runs)
