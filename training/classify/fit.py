"""Fit all heads, write them, and report how they do on articles that they have not seen."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.metrics import f1_score

from slif.classify.associations import Associations
from slif.classify.evidence import TYPES, Table, softmax
from slif.classify.heads import ASSOCIATIONS, EVIDENCE_SCALE, LOOKS, Heads
from slif.classify.layer import TYPE_LAYER
from slif.records.classify import ClassifyRequest
from training.classify.heads import Example, TypeHeads, by_figure, fit_types, last_layer, uncaptioned
from training.classify.tags import TagEvidence, fit_tag_probes


def write_heads(examples: list[Example], pictures: Table, picture_types: list[int], folder: Path) -> str:
    """`folder` has the associations already. Returns the report, as Markdown."""
    words = Associations(folder / ASSOCIATIONS)
    types = fit_types(examples, pictures, picture_types, words)
    tag_probes, tag_logits = fit_tag_probes(examples, types.components)
    over_components = np.hstack([types.probe, tag_probes, np.eye(len(types.probe), LOOKS)])
    probe = types.projection @ over_components[:-1]
    probe[-1] += over_components[-1]
    heads = Heads(words, probe.astype(np.float32), types.witnesses, types.traits, types.blend, {})
    chances = unseen_chances(heads, types, examples, [example.request for example in examples])
    tags = TagEvidence(examples, chances, tag_logits)
    replace(heads, tags=tags.weights()).save(folder)
    (folder / TYPE_LAYER.path.name).write_bytes(last_layer().to_bytes())
    bare = unseen_chances(heads, types, examples, [uncaptioned(example.request) for example in examples])
    rows = {"pixels": softmax(types.logits), "+ neighbours and OCR": bare, "+ caption": chances}
    return f"{_type_table(examples, rows)}\n\n{tags.table()}"


def unseen_chances(heads: Heads, types: TypeHeads, examples: list[Example], requests: list[ClassifyRequest]) -> Table:
    logits, looks = by_figure(examples, types.logits), by_figure(examples, types.components[:, :LOOKS])
    return softmax(np.concatenate(list(map(heads.embed, requests, logits, looks)))[:, : len(TYPES)] / EVIDENCE_SCALE)


def _type_table(examples: list[Example], rows: dict[str, Table]) -> str:
    truth = np.concatenate([example.types for example in examples])
    lines = ["| Evidence | Accuracy | Macro F1 | Calibration error |", "|---|---|---|---|"]
    for name, chances in rows.items():
        found, confidence = chances.argmax(axis=1), chances.max(axis=1)
        error = np.abs(np.bincount((confidence * 10).astype(int), confidence - (found == truth))).sum() / len(truth)
        scores = np.mean(found == truth), f1_score(truth, found, average="macro"), error
        lines.append(f"| {name} | " + " | ".join(f"{score:.3f}" for score in scores) + " |")
    return "\n".join(lines)
