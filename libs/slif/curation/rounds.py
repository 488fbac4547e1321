"""Chooses what a curator should look at, and takes the answers."""

import random
from collections.abc import Iterator, Sequence
from functools import partial
from typing import get_args

import numpy as np
from numpy.typing import ArrayLike

from slif.errors import ForbiddenError, InputError
from slif.jobs.queue import JobQueue
from slif.records.access import Caller
from slif.records.captions import Colour
from slif.records.classify import TileType
from slif.records.curation import Correction, Question, Subject
from slif.records.figure import Figure
from slif.records.fluorescence import Pattern
from slif.store.corrections import Corrections
from slif.store.store import Store

LABELS: dict[Subject, tuple[str, ...]] = {"type": get_args(TileType), "pattern": get_args(Pattern)}
INFORMATIVE = RANDOM = 10
SAMPLED_FIGURES = 1000
# The tiles of one figure are much alike, so a third one teaches little.
MOST_FROM_ONE_FIGURE = 2


def next_round(store: Store, caller: Caller, subject: Subject, rng: random.Random | None = None) -> list[Question]:
    """The ten most informative open questions and ten random ones, from a sample of the figures."""
    rng = rng or random.Random()
    sample = store.papers.sample(caller, SAMPLED_FIGURES, start=f"{rng.getrandbits(64):016x}")
    open_questions = [question for stored in sample for question in _questions(stored.figure, subject)]
    # `unknown` has no confidence because no pattern is claimed, not because the classifier is torn.
    confidences = [1.0 if question.predicted == "unknown" else question.confidence for question in open_questions]
    informative, others = choose(confidences, [question.figure_id for question in open_questions], rng)
    for index in informative:
        open_questions[index].chosen = "informative"
    return [open_questions[index] for index in (*informative, *others)]


def choose(confidences: ArrayLike, figures: Sequence[str], rng: random.Random) -> tuple[list[int], list[int]]:
    """Indices of the least confident candidates, and of random others, which find confident mistakes."""
    informative: list[int] = []
    for index in np.argsort(confidences, kind="stable").tolist():
        if len(informative) == INFORMATIVE:
            break
        if sum(figures[other] == figures[index] for other in informative) < MOST_FROM_ONE_FIGURE:
            informative.append(index)
    rest = [index for index in range(len(figures)) if index not in informative]
    return informative, rng.sample(rest, min(RANDOM, len(rest)))


def correct(store: Store, caller: Caller, figure_id: str, tile: int, colour: Colour | None, label: str) -> Correction:
    """Sets a tile's type or, given a colour, that channel's pattern. Confirming a prediction is a label too."""
    if "curate" not in caller.roles:
        raise ForbiddenError("correcting needs a curator's key")
    stored = store.papers.figure(figure_id, caller)
    tiles = stored.figure.tiles
    if stored.image is None or not 0 <= tile < len(tiles):
        raise InputError(f"the figure has no tile {tile}")
    predicted = {None: tiles[tile].type} | {channel.colour: channel.pattern for channel in tiles[tile].channels}
    if colour not in predicted:
        raise InputError(f"the tile has no {colour} channel")
    anchor = {"image_key": stored.image.key, "box": tiles[tile].box, "colour": colour, "figure_id": figure_id}
    correction = Correction.model_validate(anchor | {"label": label, "predicted": predicted[colour]})
    if label not in LABELS[correction.subject]:
        raise InputError(f"a {correction.subject} is one of: {', '.join(LABELS[correction.subject])}")
    papers = Corrections(store.database).add(correction, stored.paper.owner)
    if correction.subject == "type" and label != correction.predicted:
        # A tile of another type has channels or axes to be found.
        for paper_id in papers:
            JobQueue(store).submit_reanalysis(paper_id)
    return correction


def _questions(figure: Figure, subject: Subject) -> Iterator[Question]:
    placed = ((panel.id, tile) for panel in figure.panels for tile in panel.tiles)
    for number, (panel_id, tile) in enumerate(placed):
        question = partial(Question, figure_id=figure.id, panel_id=panel_id, tile=number, box=tile.box)
        if subject == "type" and tile.type and not tile.corrected:
            yield question(predicted=tile.type, confidence=tile.confidence)
        for channel in tile.channels if subject == "pattern" else ():
            if channel.embedding and not channel.corrected:
                yield question(colour=channel.colour, predicted=channel.pattern, confidence=channel.confidence)
