"""Training examples for the tagger, and the ways in which they are varied."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
import torch
from numpy.typing import NDArray

from slif.captions.features import Features, Featuriser, scaled, token_evidence
from slif.captions.knowledge import COUNTS
from slif.lexicon.names import normalise
from training.captions.corpora import Passage
from training.captions.labels import NO_PROTEIN_OR_CELL, PROTEIN, Labels, full_labels, protein_labels

CAPTION_COLUMNS = sum(column.startswith("caption") for column in COUNTS)
MOLECULAR = re.compile(
    r"protein|\bgenes?\b|genom|express|cell|cyte|neuron|antib|blot|[RD]NA|enzym|[a-z]{4}ase\b|recept|immun|serum|plasma|"
    r"mutan|residue|stain|peptid|insulin|hormon|marker|ELISA|blast|phage|\bIL|TNF|CRP|globin|sperm|allele|collagen|albumin",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Example:
    spellings: NDArray[np.int32]
    words: NDArray[np.int32]
    spaced: NDArray[np.bool_]
    lost_spaces: NDArray[np.bool_]
    """Where Bio-ID has lost the space beside a name, as in "DRGneurons"."""
    around: NDArray[np.float16]
    candidates: NDArray[np.int32]
    evidence: NDArray[np.float16]
    labels: Labels

    def __len__(self) -> int:
        return len(self.words)

    def with_spaces(self) -> "Example":
        return replace(self, spaced=self.spaced | self.lost_spaces)

    def part(self, start: int, end: int) -> "Example":
        inside = (self.candidates[:, 0] >= start) & (self.candidates[:, 1] < end)
        tokens = (a[start:end] for a in (self.spellings, self.words, self.spaced, self.lost_spaces, self.around))
        return Example(*tokens, self.candidates[inside] - (start, start, 0), self.evidence[inside], self.labels[inside])


def joined(parts: list[Example]) -> Example:
    starts = np.cumsum([0, *map(len, parts)])
    moved = [
        replace(part, candidates=np.add(part.candidates, (start, start, 0)))
        for part, start in zip(parts, starts, strict=False)
    ]
    return Example(*(np.concatenate([getattr(part, name) for part in moved]) for name in Example.__annotations__))


def example_of(features: Features, labels: Labels, lost_spaces: NDArray[np.bool_] | None = None) -> Example:
    around = token_evidence(features.evidence, features.candidates, len(features.tokens)).astype(np.float16)
    lost_spaces = np.zeros_like(features.spaced) if lost_spaces is None else lost_spaces
    tokens = features.spellings, features.words, features.spaced, lost_spaces, around
    return Example(*tokens, features.candidates, features.evidence.astype(np.float16), labels)


class Usage:
    """Which of Bio-ID's articles give each name each label."""

    def __init__(self, passages: list[Passage], features: list[Features]) -> None:
        labels = [full_labels(*pair) for pair in zip(passages, features, strict=True)]
        named = {found.keys[row] for found, true in zip(features, labels, strict=True) for row in np.flatnonzero(true)}
        self._articles: dict[str, list[set[str]]] = {key: [set() for _ in range(CAPTION_COLUMNS)] for key in named}
        for passage, found, true in zip(passages, features, labels, strict=True):
            for key, label in zip(found.keys, true.tolist(), strict=True):
                if key in named:
                    self._articles[key][min(label, CAPTION_COLUMNS - 1) - 1].add(passage.article)

    def counts(self) -> Counter[tuple[str, str]]:
        columns = ((key, enumerate(articles)) for key, articles in self._articles.items())
        return Counter({(key, COUNTS[index]): len(column) for key, numbered in columns for index, column in numbered})

    def example(self, passage: Passage, features: Features) -> Example:
        """Its evidence leaves its own article out of the counts, as it will be for a new article."""
        for row, key in enumerate(features.keys):
            if key in self._articles:
                counts = np.array([len(column) - (passage.article in column) for column in self._articles[key]])
                features.evidence[row, :CAPTION_COLUMNS] = scaled(counts.clip(max=255)) * counts[:-1].any()
        return example_of(features, full_labels(passage, features), _lost_spaces(passage, features))


def ordinary_examples(passages: list[Passage], featurise: Featuriser) -> Iterator[Example]:
    """Bio-ID's curators skip proteins that an experiment does not measure or change; these corpora's do not."""
    own = defaultdict(set)
    for passage in passages:
        own[passage.article] |= {
            normalise(passage.text[m.start : m.end]) for m in passage.mentions if m.type == "protein"
        }
    column = COUNTS.index("abstract protein")
    for passage in passages:
        features = featurise(passage.text)
        rows = [key in own[passage.article] for key in features.keys]
        features.evidence[rows, column] = np.log1p((np.expm1(features.evidence[rows, column]) - 1).round().clip(0))
        whole = example_of(features, protein_labels(passage, features))
        stops = [index + 1 for index, token in enumerate(features.tokens) if passage.text.startswith(". ", token.start)]
        cuts = sorted({0, *stops[2::3], len(whole)})
        yield from (whole.part(start, end) for start, end in pairwise(cuts))


def _lost_spaces(passage: Passage, features: Features) -> NDArray[np.bool_]:
    edges = {edge for mention in passage.mentions for edge in (mention.start, mention.end)}
    starts = {mention.start for mention in passage.mentions if mention.type != "protein"}
    ends = {mention.end for mention in passage.mentions}
    pieces = [token.of(passage.text) for token in features.tokens]
    lost = np.zeros(len(pieces), bool)
    for index, token in enumerate(features.tokens):
        before, piece = pieces[index - 1], pieces[index]
        if (
            index
            and token.start in edges
            and piece[0].isalpha()
            and not features.spaced[index]
            and before not in "-‐/(["
        ):
            word_after = piece.islower() and (
                len(piece) > 4 or piece in ["in", "and", "cell", "mice", "gene", "or", "was", "were", "with"]
            )
            word_before = (
                before.isalpha()
                and before[1:].islower()
                and len(before) > 3
                and before.lower() not in ("anti", "phospho")
            )
            is_rna = "".join(pieces[index : index + 2]) in ("siRNA", "shRNA", "mRNA") or piece in ("KO", "RNA")
            lost[index] = word_after or word_before or is_rna or token.start in starts & ends
    return lost


def unrelated_examples(passages: list[Passage], featurise: Featuriser, limit: int) -> Iterator[Example]:
    """Captions of radiology, ecology and the like, whose many abbreviations Bio-ID never shows."""
    by_article = defaultdict(list)
    for passage in passages:
        by_article[passage.article].append(passage.text)
    unrelated = (texts for texts in by_article.values() if len(texts) > 2 and not MOLECULAR.search(" ".join(texts)))
    captions = [text for texts in unrelated for text in texts if len(text) < 1500 and re.search("[A-Z][A-Z0-9]", text)]
    for caption in captions[:: max(1, len(captions) // limit)]:
        features = featurise(caption)
        yield example_of(features, np.full(len(features.keys), NO_PROTEIN_OR_CELL, np.int8))


def as_lines(examples: list[Example], line_break: Example, random: np.random.Generator) -> Example:
    """A few words from each example, one below the other, like the text inside a figure."""
    lines = []
    for example in map(Example.with_spaces, examples):
        cuts = example.spaced.copy()
        for first, last, _ in example.candidates[(example.labels > 0) & (example.labels < NO_PROTEIN_OR_CELL)]:
            cuts[first + 1 : last + 1] = False
        starts = [*np.flatnonzero(cuts), len(example)]
        named = example.candidates[example.labels == PROTEIN, 0]
        token = random.choice(named) if len(named) and random.random() < 0.25 else random.integers(len(example))
        word = np.searchsorted(starts, token, "right") - 1
        lines += [line_break, example.part(starts[word], starts[min(word + random.geometric(0.6), len(starts) - 1)])]
    return joined(lines)


def collate(examples: list[Example]) -> tuple[list[torch.Tensor], torch.Tensor]:
    """The network's inputs, and the labels."""

    def padded(name: str, dtype: torch.dtype) -> torch.Tensor:
        arrays = [torch.from_numpy(getattr(example, name)) for example in examples]
        return torch.nn.utils.rnn.pad_sequence(arrays).to(dtype)

    def stacked(name: str) -> torch.Tensor:
        return torch.from_numpy(np.concatenate([getattr(example, name) for example in examples]))

    first, last, word = stacked("candidates").long().T
    text = torch.repeat_interleave(torch.tensor([len(example.labels) for example in examples]))
    candidates = torch.stack([first * len(examples) + text, last * len(examples) + text, word, last - first], 1)
    tokens = [
        padded("spellings", torch.long),
        padded("words", torch.long),
        padded("spaced", torch.float),
        padded("around", torch.float),
    ]
    return [*tokens, candidates, stacked("evidence").float()], stacked("labels").long()
