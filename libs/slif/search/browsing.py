"""Describes the topics of the collection, of a query's results, of marked panels or of an uploaded image."""

import numpy as np
from tantivy import Query

from slif.records.search import Hit
from slif.records.topics import Topic, TopicsRequest, TopicsResult, Weighted
from slif.search.compiler import Compiler, Wanted
from slif.search.facets import sample_of, value_counts
from slif.search.hits import hit_of
from slif.search.language import Term, condition, parse
from slif.search.marked import profiles_of
from slif.search.schema import every, term
from slif.search.view import View
from slif.topics.corpus import Floats
from slif.topics.model import TopicModel

MAX_PANELS = 24
WORDS = 10
PROTEINS = 8
MIN_SHARE_OF_MARKED = 0.05
CANDIDATES_A_PANEL = 12


def topics_for(view: View, request: TopicsRequest) -> TopicsResult:
    model, mark = view.snapshot.generation.model, view.snapshot.mark
    root, profiles = parse(request.q), profiles_of(view, request.ids, request.example)
    if model is None:
        return TopicsResult()
    result = TopicsResult(model=str(mark.model_version))
    query = Compiler(view, "panel").query(root)
    if profiles:
        mix = np.mean([profile.topics**2 for profile in profiles], axis=0)
        if mix.any():
            result.words, result.proteins = _described(model, mix / mix.sum())
        mix[mix < min(MIN_SHARE_OF_MARKED, mix.max())] = 0
    else:
        mix = _mix_of(view, query, mark.topic_ids)
    asked = [
        mark.topic_ids.index(part.value) for part in root.parts if isinstance(part, Term) and part.field == "topic"
    ]
    for topic in sorted(np.flatnonzero(mix).tolist(), key=lambda n: (n not in asked, -mix[n]))[: request.limit]:
        identifier = mark.topic_ids[topic]
        words, proteins = _described(model, np.eye(model.size, dtype=np.float32)[topic])
        result.topics.append(
            Topic(
                id=identifier,
                title=mark.titles[topic],
                weight=round(float(mix[topic]), 4),
                words=words,
                proteins=proteins,
                panels=_typical(view, every(term("facet_topic", identifier), query), request.panels),
            )
        )
    return result


def _mix_of(view: View, query: Query, topic_ids: list[str]) -> Floats:
    sample = sample_of(view, query)
    counts = value_counts(view, sample.query, {"topic": len(topic_ids)})["topic"]
    mix = np.array([counts.get(identifier, 0) for identifier in topic_ids], np.float32)
    return mix / max(1, float(mix.sum()))


def _described(model: TopicModel, mix: Floats) -> tuple[list[Weighted], list[Weighted]]:
    words, proteins = (
        [Weighted(text=text, weight=round(weight, 5), condition=condition(field, text)) for text, weight in found]
        for field, found in zip((None, "protein"), model.describe(mix, WORDS, PROTEINS), strict=True)
    )
    return words, proteins


def _typical(view: View, query: Query, count: int) -> list[Hit]:
    """From as many papers as there are."""
    addresses = view.first(query, CANDIDATES_A_PANEL * count, "typicality") if count else []
    papers = view.values("paper", addresses)
    order = sorted(range(len(addresses)), key=lambda place: papers[:place].count(papers[place]))
    return [hit_of(view, addresses[place], 0, "panels", Wanted()) for place in order[:count]]
