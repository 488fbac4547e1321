"""Finds each figure's siblings from the same paper: `python -m benchmarks.search.similarity STORE`.

Needs scikit-learn, and a store of real articles with fitted topics. The baselines read whole captions. Papers are
split in two by their id; the product's weights were chosen on the half that `--tuning` reports.
"""

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import get_args

import click
import numpy as np
from sklearn.decomposition import LatentDirichletAllocation
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer

from benchmarks.search.ranking import pictured_figures
from slif.lexicon.lexicon import Lexicon
from slif.records.access import Caller
from slif.records.figure import Figure
from slif.records.search import Likeness, SimilarRequest
from slif.search.bags import bag_of
from slif.search.contents import contents_of
from slif.search.engine import Engine
from slif.search.names import Names
from slif.search.schema import key_of
from slif.store.settings import StoreSettings
from slif.store.store import Store
from slif.topics.model import ARTEFACT, TopicModel

Nearest = Callable[[int], list[int]]
MIN_SIBLINGS = 2


def by_cosine(similarities: np.ndarray) -> Nearest:
    return lambda asked: [found for found in np.argsort(-similarities[asked], kind="stable") if found != asked]


def by_mix(mixes: np.ndarray) -> Nearest:
    return by_cosine(np.sqrt(mixes) @ np.sqrt(mixes).T)


def systems_for(store: Store, figures: list[Figure]) -> dict[str, Nearest]:
    artefact = store.artefacts.active(ARTEFACT)
    assert artefact, "run `slif topics fit` first"
    model, names, engine = TopicModel.from_bytes(artefact.data), Names(Lexicon()), Engine(store)
    captions, places = [figure.caption for figure in figures], {f.id: place for place, f in enumerate(figures)}
    tfidf = TfidfVectorizer(stop_words="english", sublinear_tf=True).fit_transform(captions)
    counts = CountVectorizer(stop_words="english", min_df=2).fit_transform(captions)
    lda = LatentDirichletAllocation(model.size, max_iter=30, random_state=0).fit_transform(counts)
    mixes = np.array([model.fold_in([bag_of(contents_of(figure, names))]).topics.mean(axis=0) for figure in figures])

    def product(by: Likeness) -> Nearest:
        def nearest(asked: int) -> list[int]:
            like = [figures[asked].id]
            request = SimilarRequest(caller=Caller(), like=like, by=by, group="figures", limit=40, facets=False)
            return [places[hit.id] for hit in engine.similar(request).hits if hit.id in places]

        return nearest

    baselines = {"TF-IDF": by_cosine((tfidf @ tfidf.T).toarray()), "LDA": by_mix(lda)}
    return baselines | {"the topic model alone": by_mix(mixes)} | {f"by {by}": product(by) for by in get_args(Likeness)}


@click.command()
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@click.option("--tuning", is_flag=True)
def main(folder: Path, tuning: bool) -> None:
    with Store(StoreSettings.in_folder(folder)) as store:
        # A loose image may be a sibling of others without the store knowing.
        found = [(stored.paper.id, f) for _, stored, f in pictured_figures(store) if stored.paper.reference.title]
        papers, figures = map(list, zip(*found, strict=True))
        sizes = Counter(papers)
        asked = [n for n, paper in enumerate(papers) if sizes[paper] > MIN_SIBLINGS and key_of(paper) % 2 == tuning]
        print(f"{len(asked)} figures asked among {len(figures)}")
        for name, nearest in systems_for(store, figures).items():
            rights = [[papers[other] == papers[n] for other in nearest(n)] for n in asked]
            first = np.mean([any(right[:1]) for right in rights])
            siblings = [sizes[papers[n]] - 1 for n in asked]
            share = np.mean([sum(right[:count]) / count for right, count in zip(rights, siblings, strict=True)])
            print(f"{name:24} first is a sibling {first:.3f}   R-precision {share:.3f}")


if __name__ == "__main__":
    main()
