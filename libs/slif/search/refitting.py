"""Fits topics on a store's public papers, and makes them the active model."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from slif.errors import InputError
from slif.lexicon.lexicon import Lexicon
from slif.records.access import Caller
from slif.search.bags import bag_of
from slif.search.contents import contents_of
from slif.search.index import PAPERS_A_READ, Progress
from slif.search.names import Names
from slif.search.schema import key_of
from slif.search.words import words_of, written_words
from slif.store.papers import StoredPaper
from slif.store.store import Store
from slif.topics.corpus import FigureBag
from slif.topics.fitting import fit
from slif.topics.model import ARTEFACT, TopicModel

MAX_PANELS = 100_000
LABELLED_FIGURES = 20_000
# While a collection is small, a model that saw only a part of it is poor, and a new one is cheap.
SMALL_COLLECTION_FIGURES = 5000
GROWTH = 2


def _unwatched(done: int, total: int) -> None:
    pass


def fit_topics(
    store: Store, topics: int | None = None, reading: Progress = _unwatched, fitting: Progress = _unwatched
) -> TopicModel:
    """A larger collection is sampled by paper. The index takes the model up at its next `catch_up`."""
    names = Names(Lexicon(store.artefacts))
    figures: list[FigureBag] = []
    spellings: Counter[str] = Counter()
    panels = 0
    for stored in _public_papers(store, reading):
        for figure in stored.figures:
            figures.append(bag_of(contents_of(figure, names)))
            panels += len(figures[-1].panels)
            if len(figures) <= LABELLED_FIGURES:
                spellings.update(written_words(" ".join([figure.caption, *(line.text for line in figure.texts)])))
        if panels >= MAX_PANELS:
            break
    labels = {words_of(written)[0].whole: written for written, _ in reversed(spellings.most_common())}
    model = fit(figures, labels, topics, fitting)
    store.artefacts.publish(ARTEFACT, model.to_bytes())
    return model


def fit_topics_if_due(store: Store) -> None:
    """Fits the first model, and a new one each time that a small collection has doubled."""
    active = store.artefacts.active(ARTEFACT)
    seen = int(TopicModel.from_bytes(active.data).figures_seen) if active else 0
    if seen < SMALL_COLLECTION_FIGURES and store.papers.counts(Caller()).figures >= GROWTH * seen:
        with suppress(InputError):
            fit_topics(store)


def _public_papers(store: Store, progress: Progress) -> Iterator[StoredPaper]:
    everything = store.changes.since(0, max(1, store.changes.head().last_change))
    ids = sorted((change.paper_id for change in everything), key=key_of)
    for start in range(0, len(ids), PAPERS_A_READ):
        progress(start, len(ids))
        papers = store.papers.for_indexing(ids[start : start + PAPERS_A_READ])
        yield from (papers[paper_id] for paper_id in sorted(papers) if papers[paper_id].paper.public)
