"""What kind of plot a tile shows, if it is an axis diagram at all."""

import re
from pathlib import Path
from typing import get_args

import cv2
import numpy as np
from numpy.typing import NDArray

from slif.decoding import Pixels
from slif.inference import Model
from slif.records.axes import Axes, Axis, ChartKind

MODEL = Path(__file__).with_name("kinds.onnx")
KINDS: tuple[ChartKind, ...] = get_args(ChartKind)
"""The network's classes. One more, the last, stands for charts without axes: pies, heat maps, Venn diagrams, traces."""
SIDE = 224

_SURVIVAL = re.compile(
    r"surviv|\balive\b|(?:disease|event|progression|recurrence|relapse|tumou?r|metastasis)[- ]free"
    r"|(?-i:\b(?:OS|PFS|DFS|RFS)\b)",
    re.IGNORECASE,
)
_KAPLAN_MEIER = re.compile(r"kaplan|survival (?:curve|plot|analys)|log-?rank", re.IGNORECASE)
_CYTOMETRY = re.compile(
    r"(?i:cytometr|annexin|\b[FS]SC\b|\bgat(?:e|ed|ing)\b)|\b(?:FACS|CyTOF|FITC|APC|PerCP|FL\d|7-?AAD)\b"
)
_FREQUENCY = re.compile(r"^(?:no\.|#)|\b(?:number|counts?|frequency|probability|density|pdf|events)\b", re.IGNORECASE)
_NEED_A_SCALE: tuple[ChartKind, ...] = ("histogram", "flow_cytometry", "survival")
STRONG_HINT, WEAK_HINT = 8.0, 2.5
"""By how much words multiply the odds of a kind."""


class KindNetwork:
    def __init__(self) -> None:
        self._model = Model(MODEL)

    def __call__(self, tile: Pixels) -> NDArray[np.float32]:
        """The chance of each of `KINDS`. What is left to 1 is the chance that the tile has no axes."""
        chances: NDArray[np.float32] = self._model(squared(tile)[None])[0][0, :-1]
        return chances


def squared(tile: Pixels) -> Pixels:
    filtering = cv2.INTER_AREA if min(tile.shape[:2]) > SIDE else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(tile, (SIDE, SIDE), interpolation=filtering))


def kind_of(chances: NDArray[np.float32], axes: Axes, scope: str) -> ChartKind:
    """A survival curve looks like any line, and flow cytometry like a scatter plot or histogram, so words count too."""
    odds = dict(zip(KINDS, chances.tolist(), strict=True))
    x, y = axes.x or Axis(), axes.y or Axis()
    titles = f"{x.title or ''} {y.title or ''}"
    if _SURVIVAL.search(y.title or "") or _KAPLAN_MEIER.search(scope):
        odds["survival"] *= STRONG_HINT if x.content in ("time", None) else 1 / STRONG_HINT
    elif y.title:
        odds["survival"] /= STRONG_HINT**2
    if _CYTOMETRY.search(f"{titles} {scope}"):
        odds["flow_cytometry"] *= STRONG_HINT if _CYTOMETRY.search(titles) else WEAK_HINT
    elif x.title or y.title:
        odds["flow_cytometry"] /= STRONG_HINT if scope else WEAK_HINT
    if x.scale == "nominal":
        for kind in _NEED_A_SCALE:
            odds[kind] /= STRONG_HINT
        odds["line"] /= WEAK_HINT
    elif y.title and x.ticks:
        odds["histogram"] *= WEAK_HINT if _FREQUENCY.search(y.title) else 1 / WEAK_HINT
    return max(KINDS, key=odds.__getitem__)
