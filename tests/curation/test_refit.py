import numpy as np

from slif.curation.refit import held_out_accuracy, predict, refit
from slif.last_layer import LastLayer

CENTRES = np.random.default_rng(0).normal(0, 30, (3, 16))
NAMES = np.array(["a", "b", "c"])


def samples(count):
    rng = np.random.default_rng(count)
    classes = rng.integers(0, 3, count)
    return (CENTRES[classes] + rng.normal(0, 10, (count, 16))).clip(-127, 127).astype(np.int8), NAMES[classes]


def layer(weights, labels=NAMES):
    return LastLayer(weights.astype(np.float32), np.zeros(len(labels), np.float32), tuple(labels))


def accuracy(fitted, embeddings, labels):
    return np.mean(predict(fitted, embeddings)[0] == labels)


def test_labels_teach_a_class_that_the_layer_missed():
    blind = layer(CENTRES * [[1], [1], [-1]] / 10_000)
    embeddings, labels = samples(60)
    unseen = samples(300)
    assert accuracy(blind, *unseen) < 0.8
    assert accuracy(refit(blind, embeddings, labels), *unseen) > 0.95


def test_labels_of_one_class_do_not_make_it_forget_the_others():
    embeddings, labels = samples(90)
    fitted = refit(layer(CENTRES / 2000), embeddings[labels == "a"], labels[labels == "a"])
    assert accuracy(fitted, *samples(300)) > 0.95


def test_classes_that_share_a_label_count_together():
    shared = layer(np.zeros((3, 16)), ["x", "x", "y"])
    names, confidences = predict(shared, samples(1)[0])
    assert (names[0], round(confidences[0], 2)) == ("x", 0.67)


def test_held_out_accuracy_does_not_reward_learning_by_heart():
    rng = np.random.default_rng(1)
    papers = np.repeat(np.arange(30), 4)
    embeddings = rng.integers(-100, 100, (30, 64)).astype(np.int8)[papers]
    labels, ignorant = rng.choice(NAMES, 30)[papers], layer(np.zeros((3, 64)))
    assert accuracy(refit(ignorant, embeddings, labels), embeddings, labels) > 0.95
    assert held_out_accuracy(ignorant, embeddings, labels, papers) < 0.6
