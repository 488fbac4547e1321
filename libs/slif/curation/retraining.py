"""Refits a store's type and pattern layers on the corrections of its public figures."""

from collections.abc import Iterator

import numpy as np

from slif.assemble.corrections import corrected_tile
from slif.classify.layer import TYPE_LAYER
from slif.curation.refit import held_out_accuracy, predict, refit
from slif.fluorescence.layer import PATTERN_LAYER
from slif.last_layer import RefittableLayer
from slif.records.access import Caller
from slif.records.curation import Retraining, Subject
from slif.store.corrections import Corrections
from slif.store.store import Store

LAYERS: dict[Subject, RefittableLayer] = {"type": TYPE_LAYER, "pattern": PATTERN_LAYER}
LEAST_LABELS, LEAST_PAPERS = 20, 3


def retrain(store: Store, subject: Subject) -> Retraining:
    """Always starts from the package's layer, and takes the new one into use only if it does better."""
    shipped = LAYERS[subject].shipped
    examples = [example for example in _examples(store, subject) if len(example[0]) == shipped.weights.shape[1]]
    report = Retraining(subject=subject, labels=len(examples), papers=len({paper for _, _, paper in examples}))
    if report.labels < LEAST_LABELS or report.papers < LEAST_PAPERS:
        report.note = f"it takes {LEAST_LABELS} labels from {LEAST_PAPERS} public papers"
        return report
    vectors, labels, papers = zip(*examples, strict=True)
    embeddings = np.stack([np.frombuffer(vector, np.int8) for vector in vectors])
    report.accuracy_before = float(np.mean(predict(shipped, embeddings)[0] == np.array(labels)))
    report.accuracy_after = held_out_accuracy(shipped, embeddings, labels, papers)
    if report.accuracy_after <= report.accuracy_before:
        report.note = "the refitted layer is no better"
        return report
    report.version = store.artefacts.publish(LAYERS[subject].artefact, refit(shipped, embeddings, labels).to_bytes())
    return report


def undo(store: Store, subject: Subject) -> int | None:
    """Goes back one version, and returns it: 0 is the package's own layer. None when that was in use already."""
    name = LAYERS[subject].artefact
    active = store.artefacts.active(name)
    if active is None:
        return None
    store.artefacts.activate(name, active.version - 1)
    return active.version - 1


def _examples(store: Store, subject: Subject) -> Iterator[tuple[bytes, str, str]]:
    """Embedding, label and paper. The embedding is the figure's present one, which fits the present model."""
    anyone = Caller()
    for correction in Corrections(store.database).visible_to(anyone):
        if correction.subject != subject:
            continue
        for stored in store.papers.figures([correction.figure_id], anyone).values():
            if tile := corrected_tile(stored.figure, correction):
                embeddings = {None: tile.embedding} | {channel.colour: channel.embedding for channel in tile.channels}
                yield embeddings.get(correction.colour, b""), correction.label, stored.paper.id
