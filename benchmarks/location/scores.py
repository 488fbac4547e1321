"""Measures of channels, patterns, scales and proteins."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from benchmarks.location.true_tiles import Truth
from slif.lexicon.names import normalise
from slif.records.figure import Figure
from slif.records.fluorescence import Channel

SCALE_TOLERANCE = 0.1


@dataclass
class Tally:
    right: int = 0
    found: int = 0
    true: int = 0
    faults: list[str] = field(default_factory=list)

    def add(self, right: int, found: int, true: int, case: str = "") -> None:
        self.right, self.found, self.true = self.right + right, self.found + found, self.true + true
        if not right == found == true:
            self.faults.append(case)

    @property
    def f1(self) -> float:
        return 2 * self.right / max(1, self.found + self.true)

    def __str__(self) -> str:
        precision, recall = self.right / max(1, self.found), self.right / max(1, self.true)
        return f"precision {precision:.3f}, recall {recall:.3f}, n={self.true}"


def pattern_scores(cases: Iterable[tuple[str, Sequence[Channel], list[Truth]]]) -> str:
    """Cases are (article, found, true) for each tile. Accuracy is averaged by article; `unknown` counts as wrong."""
    articles, patterns, colours, abstained = defaultdict(list), defaultdict(Tally), Tally(), []
    for article, channels, truths in cases:
        found = {channel.colour: channel.pattern for channel in channels}
        if not truths:
            abstained.append(set(found.values()) <= {"unknown"})
            continue
        colours.add(sum(truth["colour"] in found for truth in truths), len(found), len(truths))
        for truth in truths:
            pattern = found.get(truth["colour"], "unknown")
            articles[article].append(pattern == truth["pattern"])
            patterns[truth["pattern"]].add(pattern == truth["pattern"], 0, 1)
            patterns[pattern].add(0, 1, 0)
    accuracy, macro = fmean(map(fmean, articles.values())), fmean(one.f1 for one in patterns.values() if one.true)
    return (
        f"accuracy {accuracy:.3f}, macro F1 {macro:.3f}, colour F1 {colours.f1:.3f}, abstention {fmean(abstained):.3f}"
    )


def add_scales(tally: Tally, figure: Figure, labels: Truth) -> None:
    true = {tile: one["microns"] / one["bar_pixels"] for one in labels["scales"] for tile in one["tiles"]}
    for number, tile in enumerate(figure.tiles):
        if tile.type == "fluorescence" and number not in labels["unclear_scale"]:
            found, wanted = tile.microns_per_pixel, true.get(number)
            right = bool(found and wanted and math.isclose(found, wanted, rel_tol=SCALE_TOLERANCE))
            tally.add(right, bool(found), bool(wanted), f"{figure.id} {number}: {found} for {wanted}")


def add_proteins(tally: Tally, figure: Figure, labels: Truth) -> None:
    """A name is right when it holds the labelled one: LC3B and LC3 agree, GFP and GFP-LC3's LC3 do not."""
    for number, tile in enumerate(figure.tiles):
        if number not in labels["unclear_protein"]:
            true = [one for one in labels["proteins"] if number in one["tiles"]]
            found = [(channel.colour, channel.protein) for channel in tile.channels if channel.protein]
            right = sum(any(_agrees(*channel, one) for channel in found) for one in true)
            tally.add(
                right, len(found), len(true), f"{figure.id} {number}: {found} for {[one['names'][0] for one in true]}"
            )


def _agrees(colour: str, protein: str, label: Truth) -> bool:
    return colour in (label["colours"] or [colour]) and any(
        normalise(name) in normalise(protein) for name in label["names"]
    )
