"""Fits the linker's weights: a log-linear model over the proteins that a name may stand for."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from sklearn.feature_extraction import DictVectorizer

from slif.assemble.context import paper_context
from slif.captions.linker import WEIGHTS
from slif.captions.meanings import protein_meanings, term_meaning
from slif.captions.options import Evidence, Option, Options
from slif.captions.paper import Paper
from slif.lexicon.lexicon import Lexicon
from slif.lexicon.names import normalise
from slif.lexicon.tables import Kind, Match
from slif.records.captions import PaperContext
from slif.records.sources import Document
from training.captions.corpora import Passage

PENALTY = 0.3
CAPTIONS_AN_ARTICLE = 14


class Case(NamedTuple):
    options: list[Evidence]
    right: list[bool]
    weight: float


def cases(passages: list[Passage], lexicon: Lexicon) -> Iterator[Case]:
    """Every other caption is read with its article's other captions as the paper, and the rest alone."""
    by_article = defaultdict(list)
    for passage in passages:
        by_article[passage.article].append(passage)
    for article in by_article.values():
        context = paper_context(Document(form="jats", source="", body="\n".join(p.text for p in article)))
        own = _own_uses(article, lexicon)
        chosen = article[:: 1 + len(article) // CAPTIONS_AN_ARTICLE]
        for index, passage in enumerate(chosen):
            paper = Paper(passage.text, context if index % 2 else PaperContext(), lexicon)
            yield from _cases(passage, paper, own, lexicon, weight=len(chosen) ** -0.5)


def _own_uses(article: list[Passage], lexicon: Lexicon) -> set[tuple[str, str]]:
    return {
        (normalise(passage.text[mention.start : mention.end]), entry.human or entry.id)
        for passage in article
        for mention in passage.mentions
        for entry in lexicon.entries(" ".join(mention.ids))
    }


def _without_own_uses(matches: list[Match], own: set[tuple[str, str]]) -> list[Match]:
    """The lexicon counts this article's uses of a name, which it cannot do for a new article."""
    matches = [match._replace(uses=max(0, match.uses - ((match.key, match.entry.id) in own))) for match in matches]
    return [match for match in matches if match.uses or match.kind != Kind.USAGE]


def _cases(
    passage: Passage, paper: Paper, own: set[tuple[str, str]], lexicon: Lexicon, weight: float
) -> Iterator[Case]:
    true, cells = defaultdict(set), []
    for start, end, kind, ids in passage.mentions:
        text = passage.text[start:end]
        if kind == "protein":
            true[text].update(ids)
        elif kind == "cell" and (cell := term_meaning(text, "cell", paper, lexicon)):
            cells.append(cell)
    named = {text: _without_own_uses(protein_meanings(text, paper, lexicon), own) for text in true}
    weigher = Options(named, cells, paper, lexicon)
    # Curators leave loading controls unlinked, which does not say that a link would be wrong.
    for text in (text for text, found in named.items() if found and true[text]):
        options, for_none = weigher.of(text)
        right = [_is_right(option, true[text], lexicon) for option in options]
        yield Case([*(option.evidence for option in options), for_none], [*right, not any(right)], weight)


def _is_right(option: Option, true: set[str], lexicon: Lexicon) -> bool:
    first = option.proteins[0]
    return first.id in true or (first.is_family and any(first.id in lexicon.keys(identifier) for identifier in true))


def fit(found: list[Case]) -> dict[str, float]:
    """Maximises the probability of the right options, of which a name can have several."""
    vectoriser = DictVectorizer()
    evidence = vectoriser.fit_transform(option for case in found for option in case.options)
    right = np.array([is_right for case in found for is_right in case.right])
    case = np.repeat(np.arange(len(found)), [len(case.options) for case in found])
    weight = np.array([case.weight for case in found])

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        odds = np.exp(evidence @ weights)
        total, of_right = np.bincount(case, odds), np.bincount(case, odds * right)
        gradient = evidence.T @ (weight[case] * odds * (1 / total[case] - right / of_right[case]))
        return weight @ np.log(total / of_right) + PENALTY * weights @ weights / 2, gradient + PENALTY * weights

    best = minimize(loss, np.zeros(evidence.shape[1]), jac=True, method="L-BFGS-B").x
    return {name: round(float(value), 3) for name, value in zip(vectoriser.feature_names_, best, strict=True)}


def train(passages: list[Passage]) -> None:
    weights = fit(list(cases(passages, Lexicon())))
    WEIGHTS.write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8")
