import json
import random
from collections import Counter

import numpy as np
import pytest

from slif.curation.retraining import LAYERS, retrain, undo
from slif.curation.rounds import correct, next_round
from slif.errors import ForbiddenError, InputError, NotFoundError
from slif.jobs.ingestion import Ingestion
from slif.records.access import Caller
from slif.records.base import Box
from slif.records.figure import Figure, Panel, Tile
from slif.store.corrections import Corrections
from tests.documents import picture
from tests.support import put_paper, slif

CURATOR = Caller.operator()


def put_tiles(store, number, confidences=(0.9,), embedding=b"", owner=CURATOR.owner):
    tiles = [
        Tile(box=Box(place, 0, place + 1, 10), type="chart", confidence=confidence, embedding=embedding)
        for place, confidence in enumerate(confidences)
    ]
    figure = Figure(id=f"{owner}{number}-1", width=64, height=48, panels=[Panel(tiles=tiles)])
    put_paper(store, f"{owner}{number}", [figure], images=[picture(number)], owner=owner)
    return figure.id


def test_a_round_has_ten_doubtful_tiles_from_several_figures_and_ten_others(store):
    for number in range(8):
        put_tiles(store, number, [0.3 + number / 100] * 3 + [0.99] * 3)
    hidden = put_tiles(store, 9, [0.1], owner="lab")
    questions = next_round(store, CURATOR, "type", random.Random(0))
    informative = [question for question in questions if question.chosen == "informative"]
    assert len({(question.figure_id, question.tile) for question in questions}) == 20
    assert max(question.confidence for question in informative) < 0.35
    assert list(Counter(question.figure_id for question in informative).values()) == [2] * 5
    assert hidden not in {question.figure_id for question in questions}


def test_an_answered_tile_is_not_asked_again_and_the_last_word_counts(store):
    figure_id = put_tiles(store, 1)
    for label in ("gel", "photograph"):
        correct(store, CURATOR, figure_id, 0, None, label)
    figure = store.papers.figure(figure_id, Caller()).figure
    assert (figure.tiles[0].type, figure.tags) == ("photograph", [])
    assert next_round(store, CURATOR, "type") == []
    assert [item.label for item in Corrections(store.database).visible_to(Caller())] == ["photograph"]


def test_what_cannot_be_corrected(store):
    public, private = put_tiles(store, 1), put_tiles(store, 2, owner="lab")
    with pytest.raises(ForbiddenError):
        correct(store, Caller(owner="lab"), public, 0, None, "gel")
    with pytest.raises(NotFoundError):
        correct(store, CURATOR, private, 0, None, "gel")
    for tile, colour, label in [(1, None, "gel"), (0, "red", "nuclear"), (0, None, "nuclear")]:
        with pytest.raises(InputError):
            correct(store, CURATOR, public, tile, colour, label)


def test_a_labs_correction_of_its_copy_stays_its_own(store):
    public, private = put_tiles(store, 1), put_tiles(store, 1, owner="lab")
    correct(store, Caller(owner="lab", roles=["curate"]), private, 0, None, "gel")
    assert store.papers.figure(public, Caller()).figure.tiles[0].type == "chart"
    assert Corrections(store.database).visible_to(CURATOR) == []


def test_corrections_survive_reanalysis_and_are_exported(examples_store, pool):
    question = next_round(examples_store, CURATOR, "pattern")[0]
    label = "other" if question.predicted != "other" else "nuclear"
    correct(examples_store, CURATOR, question.figure_id, question.tile, question.colour, label)
    other = next(q for q in next_round(examples_store, CURATOR, "type") if q.predicted == "chart")
    correct(examples_store, CURATOR, other.figure_id, other.tile, None, "illustration")
    for paper_id in examples_store.writer.all_ids():
        Ingestion(examples_store, pool).reanalyze(paper_id)
    channels = examples_store.papers.figure(question.figure_id, Caller()).figure.tiles[question.tile].channels
    assert [(channel.colour, channel.pattern) for channel in channels if channel.corrected] == [
        (question.colour, label)
    ]
    tile = examples_store.papers.figure(other.figure_id, Caller()).figure.tiles[other.tile]
    assert (tile.type, tile.axes) == ("illustration", None)
    exported = slif("corrections", data_dir=examples_store.folder).stdout.splitlines()
    assert [json.loads(line)["label"] for line in exported] == [label, "illustration"]


def test_retraining_learns_from_public_labels_only_and_can_be_undone(store):
    layer = LAYERS["type"]
    embedding = np.random.default_rng(0).integers(-9, 9, layer.shipped.weights.shape[1]).astype(np.int8)

    def says():
        return layer.shipped.labels[layer.current(store.artefacts).logits(embedding).argmax()]

    before = says()
    taught = layer.shipped.labels[np.argsort(layer.shipped.logits(embedding))[-2]]

    def teach(curator):
        for number in range(5):
            figure_id = put_tiles(store, number, [0.5] * 4, embedding.tobytes(), curator.owner)
            for tile in range(4):
                correct(store, curator, figure_id, tile, None, taught)
        return retrain(store, "type")

    assert teach(Caller(owner="lab", roles=["curate"])).labels == 0
    report = teach(CURATOR)
    assert (report.accuracy_before, report.accuracy_after, report.version, says()) == (0, 1, 1, taught)
    assert (undo(store, "type"), says(), undo(store, "type")) == (0, before, None)
