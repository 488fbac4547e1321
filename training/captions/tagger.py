"""Trains the tagger and writes it beside the analyser."""

import pickle
import time
from collections import Counter
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from slif.captions.decoding import TYPES, decode
from slif.captions.features import Features, Featuriser
from slif.captions.knowledge import Knowledge
from slif.lexicon.lexicon import Lexicon
from training.captions.corpora import Corpora, Passage, is_held_out
from training.captions.examples import Example, Usage, collate, example_of, ordinary_examples, unrelated_examples
from training.captions.fit import Material, fit
from training.captions.knowledge import general_knowledge, with_counts
from training.captions.network import Network
from training.captions.renaming import name_pools, renamed
from training.lexicon.sources import Sources

UNRELATED_CAPTIONS = 3000
RENAMED_CAPTIONS = 6000
ORDINARY_CORPORA = ["craft_captions", "nlmgene", "biored"]


class Prepared(NamedTuple):
    knowledge: Knowledge
    vectors: NDArray[np.float32]
    passages: list[Passage]
    material: Material
    """Its labelled examples are those of `passages`."""


def prepare(corpora: Corpora, sources: Sources, cache: Path) -> Prepared:
    if not cache.exists():
        cache.write_bytes(pickle.dumps(_prepare(corpora, sources)))
    prepared: Prepared = pickle.loads(cache.read_bytes())
    return prepared


def _prepare(corpora: Corpora, sources: Sources) -> Prepared:
    lexicon, random = Lexicon(), Random(0)
    knowledge, vectors = general_knowledge(corpora, sources)
    passages = [passage for passage in corpora.training("bioid") if any(map(str.isalnum, passage.text))]
    featurise = Featuriser(knowledge, lexicon)
    features = [featurise(passage.text) for passage in passages]
    usage = Usage(passages, features)
    labelled = list(map(usage.example, passages, features))
    pools = name_pools(sources, lexicon)
    chosen = random.sample([p for p in passages if p.mentions and not is_held_out(p.article)], RENAMED_CAPTIONS)
    copies = [usage.example(p, featurise(p.text)) for p in (renamed(passage, pools, random) for passage in chosen)]
    knowledge = with_counts(knowledge, usage.counts())
    featurise = Featuriser(knowledge, lexicon)
    ordinary = ordinary_examples([p for corpus in ORDINARY_CORPORA for p in corpora.training(corpus)], featurise)
    unrelated = unrelated_examples(corpora.unlabelled(), featurise, UNRELATED_CAPTIONS)
    line_break = example_of(featurise("\n"), np.zeros(0, np.int8))
    return Prepared(
        knowledge, vectors, passages, Material(labelled, copies, list(ordinary), list(unrelated), line_break)
    )


def train(prepared: Prepared, seconds: float, hold_out: bool, checkpoint: Path) -> Network:
    """With `hold_out`, a tenth of the articles is left out and scored after each epoch."""
    torch.manual_seed(0)
    featurise = Featuriser(prepared.knowledge, Lexicon())
    pairs = list(zip(prepared.passages, prepared.material.labelled, strict=True))
    held = [(p, featurise(p.text), example) for p, example in pairs if hold_out and is_held_out(p.article)]
    kept = [example for passage, example in pairs if not (hold_out and is_held_out(passage.article))]

    def report(network: Network) -> None:
        torch.save(network.state_dict(), checkpoint)
        print(f"{time.process_time():.0f} s", f1_scores(network, held), flush=True)

    network = fit(
        Network(torch.from_numpy(prepared.vectors)), prepared.material._replace(labelled=kept), seconds, report
    )
    report(network)
    return network


@torch.no_grad()
def f1_scores(network: Network, cases: list[tuple[Passage, Features, Example]]) -> dict[str, float]:
    right, total = Counter[str](), Counter[str]()
    cases = sorted(cases, key=lambda case: len(case[2]))
    for start in range(0, len(cases), 16):
        batch = cases[start : start + 16]
        inputs, _ = collate([example for _, _, example in batch])
        outputs = network(*inputs).softmax(-1).split([len(example.labels) for _, _, example in batch])
        for (passage, features, _), probabilities in zip(batch, outputs, strict=True):
            found = {(*name.span, name.type) for name in decode(features, probabilities.numpy())}
            true = {mention[:3] for mention in passage.mentions}
            right.update(name[2] for name in found & true)
            total.update(name[2] for name in [*found, *true])
    return {name: round(2 * right[name] / total[name], 4) for name in TYPES if total[name]}
