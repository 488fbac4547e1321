"""Labels of candidates. Beside the network's classes there are partial ones, which allow several."""

import numpy as np
import torch
from numpy.typing import NDArray

from slif.captions.features import Features
from slif.captions.knowledge import COUNTS
from training.captions.corpora import Passage
from training.captions.network import CLASSES

Labels = NDArray[np.int8]

PROTEIN = CLASSES.index("protein")
NO_PROTEIN_OR_CELL, NO_PROTEIN, ANY = range(len(CLASSES), len(CLASSES) + 3)
_PARTIAL = [[name not in excluded for name in CLASSES] for excluded in [("protein", "cell"), ("protein",), ()]]
ALLOWED = torch.cat([torch.eye(len(CLASSES), dtype=torch.bool), torch.tensor(_PARTIAL)])


def full_labels(passage: Passage, features: Features) -> Labels:
    types = {(mention.start, mention.end): CLASSES.index(mention.type) for mention in passage.mentions}
    tokens = features.tokens
    return np.array(
        [types.get((tokens[a].start, tokens[b].end), 0) for a, b, _ in features.candidates.tolist()], np.int8
    )


def protein_labels(passage: Passage, features: Features) -> Labels:
    """For a corpus with other guidelines than Bio-ID's: only where the two agree is anything learnt."""
    labels = np.full(len(features.keys), NO_PROTEIN, np.int8)
    labels[features.evidence[:, COUNTS.index("caption protein")] > 1] = ANY
    starts, ends = np.array(features.tokens)[features.candidates[:, :2], [0, 1]].T
    for start, end, kind, _ in passage.mentions:
        if kind == "protein":
            name = passage.text[start:end]
            is_one_name = " " not in name and not (name.islower() and name.endswith("s"))
            if not (is_one_name and name.isalnum()):
                labels[(starts < end) & (ends > start)] = ANY
            labels[(starts == start) & (ends == end)] = PROTEIN if is_one_name else ANY
    return labels
