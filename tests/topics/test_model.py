import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment

from slif.errors import InputError
from slif.topics.corpus import PROTEIN, FigureBag, PanelBag
from slif.topics.fitting import fit
from slif.topics.model import TopicModel

TOPICS, WORDS, FILLERS, PROTEINS = 8, 400, 30, 80


class Planted:
    """Draws figures as the model says that they arise. Topics overlap, and looks alone do not tell them apart."""

    def __init__(self):
        self.random = np.random.default_rng(0)
        self.words = self.random.dirichlet(np.full(WORDS, 0.1), TOPICS)
        self.proteins = self.random.dirichlet(np.full(PROTEINS, 0.05), TOPICS)
        self.looks = self.random.normal(size=(TOPICS, 16))

    def figures(self, count):
        truths = [
            self.random.choice(TOPICS, self.random.integers(1, 6), p=self.random.dirichlet(np.full(TOPICS, 0.2)))
            for _ in range(count)
        ]
        return [self.figure(topics) for topics in truths], np.concatenate(truths)

    def figure(self, topics):
        shared = [self.word(topic) for topic in self.random.choice(topics, 12)]
        shared += [
            f"{PROTEIN}{self.random.choice(PROTEINS, p=self.proteins[t])}" for t in self.random.choice(topics, 2)
        ]
        return FigureBag(shared, [PanelBag([self.word(topic) for _ in range(8)], self.look(topic)) for topic in topics])

    def word(self, topic):
        if self.random.random() < 0.5:
            return f"filler{self.random.integers(FILLERS)}"
        return f"w{self.random.choice(WORDS, p=self.words[topic])}"

    def look(self, topic):
        return (self.looks[topic] + 1.5 * self.random.normal(size=16)).astype(np.float32)


@pytest.fixture(scope="module")
def fitted():
    """The planted topics, the model, and the model's topic for each planted one."""
    planted = Planted()
    model = TopicModel.from_bytes(fit(planted.figures(700)[0], {}, TOPICS).to_bytes())
    return planted, model, linear_sum_assignment(-cosines(planted.words, model, "w"))[1]


def cosines(planted, model, prefix):
    rows = [model.numbers.get(f"{prefix}{number}") for number in range(planted.shape[1])]
    found = np.array([np.zeros(model.size) if row is None else model.emissions[row] for row in rows])
    return planted @ found / np.linalg.norm(planted, axis=1)[:, None] / np.linalg.norm(found, axis=0)


def test_planted_words_and_proteins_are_recovered(fitted):
    planted, model, match = fitted
    assert cosines(planted.words, model, "w")[range(TOPICS), match].min() > 0.9
    assert cosines(planted.proteins, model, PROTEIN)[range(TOPICS), match].min() > 0.9


def test_the_background_takes_the_fillers(fitted):
    _, model, _ = fitted
    is_filler = np.char.startswith(model.tokens, "filler")
    assert model.background[is_filler].sum() > 0.8
    assert model.emissions[is_filler].sum(axis=0).max() < 0.2
    assert "filler" not in " ".join(model.titles())


def test_new_figures_are_folded_in(fitted):
    planted, model, match = fitted
    figures, truth = planted.figures(200)
    assert (model.fold_in(figures).topics.argmax(axis=1) == match[truth]).mean() > 0.95


def test_shared_words_go_to_the_panel_that_they_suit(fitted):
    planted, model, match = fitted
    first, second = ([f"w{word}" for word in planted.words[topic].argsort()[-6:]] for topic in (0, 1))
    figure = FigureBag(first + second, [PanelBag(first[:2]), PanelBag([])])
    assert model.fold_in([figure]).topics.argmax(axis=1).tolist() == match[:2].tolist()


def test_a_panel_with_nothing_known_has_no_topic(fitted):
    assert not fitted[1].fold_in([FigureBag([], [PanelBag(["unheard"])])]).topics.any()


def test_too_little_to_fit():
    with pytest.raises(InputError, match="at least 4"):
        fit([FigureBag(["a"], [PanelBag([])])] * 2, {})
