"""What some panels or figures, or an uploaded example, are about and look like."""

from collections import Counter
from typing import NamedTuple

import numpy as np
from tantivy import DocAddress

from slif.errors import LimitError, NotFoundError
from slif.records.search import Example
from slif.search.bags import LOOK_SIZE, look_of, unit, word_tokens
from slif.search.schema import either, every, fact
from slif.search.view import View
from slif.topics.corpus import PROTEIN, FigureBag, Floats, PanelBag

MAX_MARKED = 100
MAX_PANELS_A_FIGURE = 200
MAX_EXAMPLE_PARTS = 20_000


class Profile(NamedTuple):
    look: Floats
    """A unit vector, or zeros."""
    topics: Floats
    """The roots of its mix of topics, so a unit vector too."""
    words: Counter[str]
    panels: list[DocAddress]


def profiles_of(view: View, ids: list[str], example: Example | None = None) -> list[Profile]:
    if len(ids) > MAX_MARKED:
        raise LimitError(f"at most {MAX_MARKED} panels or figures can be marked")
    return [_stored(view, identifier) for identifier in dict.fromkeys(ids)] + (
        [_uploaded(view, example)] if example else []
    )


def _stored(view: View, identifier: str) -> Profile:
    named = either(fact(kind, identifier.encode(errors="replace").decode()) for kind in ("panel", "figure"))
    panels = view.first(every(named, view.visible("panel")), MAX_PANELS_A_FIGURE)
    if not panels:
        raise NotFoundError(f"there is no panel or figure {identifier}")
    rows, snapshot = view.values("row", panels), view.snapshot
    texts = {text for card in map(view.card, panels) for text in (card.hit.scope.text, *card.lines)}
    look = unit(snapshot.looks[rows].astype(np.float32).sum(axis=0))
    topics = unit(np.sqrt((snapshot.topics[rows].astype(np.float32) ** 2).sum(axis=0)))
    return Profile(look, topics, Counter(word_tokens(sorted(texts))), panels)


def _uploaded(view: View, example: Example) -> Profile:
    if len(example.looks) + len(example.words) + len(example.proteins) > MAX_EXAMPLE_PARTS:
        raise LimitError(f"an example can have at most {MAX_EXAMPLE_PARTS} tiles, words and proteins")
    look, words, model = look_of(example.looks), word_tokens(example.words), view.snapshot.generation.model
    proteins = [PROTEIN + view.names.label_of(name) for name in example.proteins]
    bag = FigureBag([], [PanelBag(words + proteins, look)])
    topics = np.sqrt(model.fold_in([bag]).topics[0]) if model else np.zeros(0, np.float32)
    return Profile(np.zeros(LOOK_SIZE, np.float32) if look is None else look, topics, Counter(words), [])
