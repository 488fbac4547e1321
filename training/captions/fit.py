"""The training loop. The learning rate follows the CPU time spent, so that a run ends when planned."""

import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
import torch
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from training import precision
from training.captions.examples import Example, as_lines, collate
from training.captions.labels import ALLOWED
from training.captions.network import Network

TOKENS_A_BATCH = 1600
LEARNING_RATE = 5e-3
RENAMED_AN_EPOCH = 2500
ORDINARY_AN_EPOCH = 1800
UNRELATED_AN_EPOCH = 700
LISTS_OF_LINES_AN_EPOCH = 350
LINES_A_LIST = 25


class Material(NamedTuple):
    labelled: list[Example]
    renamed: list[Example]
    ordinary: list[Example]
    unrelated: list[Example]
    line_break: Example


def fit(network: Network, material: Material, seconds: float, after_epoch: Callable[[Network], None]) -> Network:
    random = np.random.default_rng(0)
    trained = [parameter for parameter in network.parameters() if parameter.requires_grad]
    optimiser = torch.optim.AdamW(trained, betas=(0.9, 0.99), weight_decay=0.05, fused=True)
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(0.97))
    start = time.process_time()
    while True:
        for step, batch in enumerate(_batches(_epoch(material, random), random)):
            if (progress := (time.process_time() - start) / seconds) >= 1:
                return average.module.eval()
            optimiser.param_groups[0]["lr"] = LEARNING_RATE * min(progress * 50 + 0.02, 1.0, 1.4 * (1.03 - progress))
            inputs, labels = collate(batch)
            with precision.fastest():
                logits = network(*inputs)
            (_loss(logits.float(), labels) / TOKENS_A_BATCH).backward()
            torch.nn.utils.clip_grad_norm_(trained, 1.0)
            optimiser.step()
            optimiser.zero_grad()
            if step % 10 == 0:
                average.update_parameters(network)
        after_epoch(average.module.eval())


def _loss(logits: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    return -((logits.softmax(-1) * ALLOWED[labels]).sum(-1) + 1e-12).log().sum()


def _epoch(material: Material, random: np.random.Generator) -> list[Example]:
    def sample(examples: list[Example], count: int) -> list[Example]:
        return [examples[index] for index in random.integers(len(examples), size=count)]

    captions = [example.with_spaces() if random.random() < 0.5 else example for example in material.labelled]
    captions += sample(material.renamed, RENAMED_AN_EPOCH) + sample(material.unrelated, UNRELATED_AN_EPOCH)
    lists = (
        as_lines(sample(captions, LINES_A_LIST), material.line_break, random) for _ in range(LISTS_OF_LINES_AN_EPOCH)
    )
    return [*captions, *lists, *sample(material.ordinary, ORDINARY_AN_EPOCH)]


def _batches(examples: list[Example], random: np.random.Generator) -> Iterator[list[Example]]:
    """Examples of about one length, the batches in random order."""
    batches: list[list[Example]] = [[]]
    for example in sorted(examples, key=lambda example: len(example) + random.random()):
        if len(example) * len(batches[-1]) > TOKENS_A_BATCH:
            batches.append([])
        batches[-1].append(example)
    return (batches[index] for index in random.permutation(len(batches)))
