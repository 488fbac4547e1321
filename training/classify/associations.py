"""Learn from unlabelled captions which words foretell a type's cues, with the cues themselves hidden."""

import gzip
import json
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from slif.classify.associations import STEPS, distinct_words
from slif.classify.cues import TYPE_CUES

OPENING = 900
"""Characters of a caption: later ones are about other panels."""
LEAST_CAPTIONS = 20


def _without_cues(caption: str) -> tuple[str, list[bool]]:
    found = [list(cue.finditer(caption)) for cue in TYPE_CUES.values()]
    hidden = {word for matches in found for match in matches for word in distinct_words(match[0])}
    return " ".join(word for word in distinct_words(caption) if not word.startswith(tuple(hidden))), list(
        map(bool, found)
    )


def write_associations(data: Path, path: Path) -> None:
    with gzip.open(data / "captions.jsonl.gz") as lines:
        texts, cued = zip(*(_without_cues(json.loads(line)["caption"][:OPENING]) for line in lines), strict=True)
    vectoriser = TfidfVectorizer(analyzer=str.split, use_idf=False, min_df=LEAST_CAPTIONS)
    rows, model = (
        vectoriser.fit_transform(texts),
        LogisticRegression(C=6, solver="liblinear", dual=True, tol=0.05, random_state=0),
    )
    weights = np.column_stack([model.fit(rows, truth).coef_[0] for truth in np.transpose(cued)])
    words = vectoriser.get_feature_names_out().astype(str)
    np.savez_compressed(path, words=words, weights=(STEPS * weights).round().clip(-127, 127).astype(np.int8))
