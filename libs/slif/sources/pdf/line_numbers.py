"""The line numbers of a manuscript: they count up in a margin that holds nothing else."""

from collections import Counter, defaultdict
from itertools import pairwise

from slif.records.base import Box
from slif.sources.pdf.geometry import POINT
from slif.sources.pdf.glyphs import Run

CLEARANCE = 3 * POINT
# Running heads and stamps may reach into the margin with this share of the words.
STRAY_SHARE = 0.04


def line_numbers(runs: list[Run]) -> set[Run]:
    words = [run.box for run in runs if not run.text.isdecimal()]
    if not words:
        return set()
    stray = int(STRAY_SHARE * len(words))
    left, right = sorted(box.x0 for box in words)[stray], sorted(box.x1 for box in words)[-1 - stray]
    digits = [run for run in runs if run.text.isdecimal()]
    left_margin = [run for run in digits if run.box.x1 < left - CLEARANCE]
    right_margin = [run for run in digits if run.box.x0 > right + CLEARANCE]
    return {run for margin in (left_margin, right_margin) if _counts_up(margin, words) for run in margin}


def _counts_up(margin: list[Run], words: list[Box]) -> bool:
    """Every line may be numbered, or every fifth. Each digit may be a run of its own."""
    rows: dict[int, str] = defaultdict(str)
    for run in margin:
        rows[run.baseline] += run.text
    steps = Counter(int(below[:9]) - int(above[:9]) for (_, above), (_, below) in pairwise(sorted(rows.items())))
    if max(steps[1], steps[5]) < max(1, 0.7 * steps.total()):
        return False
    column = Box.around(run.box for run in margin)
    return sum(box.intersection(column).area > 0 for box in words) <= 1
