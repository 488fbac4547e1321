"""Runs to lines, without the line numbers of a manuscript."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise

from slif.records.base import Box
from slif.sources.pdf.geometry import POINT
from slif.sources.pdf.glyphs import Run, Style

# In font sizes.
WIDEST_SPACE = 2.0
NARROWEST_SPACE = 0.3
MIN_NUMBERED_LINES = 3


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
    for run in _without_line_numbers(runs):
        if groups and _follows(groups[-1][-1], run):
            run.spaced |= run.box.x0 - groups[-1][-1].box.x1 > NARROWEST_SPACE * run.style.size and run.text.isalpha()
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


def _without_line_numbers(runs: list[Run]) -> list[Run]:
    """Line numbers count up in a margin that holds nothing else."""
    words = [run.box for run in runs if not run.text.isdecimal()]
    if not words:
        return runs
    spare = len(words) // 25  # Running heads may reach into the margin.
    left, right = sorted(box.x0 for box in words)[spare], sorted(box.x1 for box in words)[-1 - spare]
    dropped: set[int] = set()
    for margin in ([r for r in runs if r.box.x1 < left - 3 * POINT], [r for r in runs if r.box.x0 > right + 3 * POINT]):
        numbers = _numbers(margin)
        steps = Counter(below - above for (above, _), (below, _) in pairwise(numbers))
        if max(steps[1], steps[5]) >= max(MIN_NUMBERED_LINES - 1, 0.7 * steps.total()):
            column = Box.around(run.box for _, digits in numbers for run in digits)
            if sum(box.intersection(column).area > 0 for box in words) <= 1:
                dropped |= {id(run) for _, digits in numbers for run in digits}
    return [run for run in runs if id(run) not in dropped]


def _numbers(margin: list[Run]) -> list[tuple[int, list[Run]]]:
    """From the top; each digit may be a run of its own."""
    rows = defaultdict(list)
    for run in margin:
        rows[run.baseline].append(run)
    texts = (("".join(run.text for run in row), row) for _, row in sorted(rows.items()))
    return [(int(text), row) for text, row in texts if text.isdecimal() and len(text) < 6]
