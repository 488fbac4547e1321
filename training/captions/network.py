"""The tagger's network: a two-layer BiLSTM over the tokens, then a class for each candidate run of tokens."""

import torch
from torch import Tensor, nn

from slif.captions.features import BUCKETS, EVIDENCE, LONGEST_NAME

CLASSES = ("none", "protein", "cell", "location", "organism", "chemical", "tissue")
SPELLING = 48
HIDDEN = 128
SPAN = 96


class Network(nn.Module):
    def __init__(self, vectors: Tensor) -> None:
        super().__init__()
        self.vectors = nn.Embedding.from_pretrained(vectors)
        self.spellings = nn.Embedding(BUCKETS, SPELLING)
        nn.init.normal_(self.spellings.weight, std=0.03)
        self.mix = nn.Linear(SPELLING + vectors.shape[1] + 4 * EVIDENCE + 2, HIDDEN)
        self.lower = nn.LSTM(HIDDEN, HIDDEN, bidirectional=True)
        self.upper = nn.LSTM(2 * HIDDEN, HIDDEN * 3 // 4, bidirectional=True)
        self.edges = nn.Linear(HIDDEN * 3 // 2 + HIDDEN, 2 * SPAN)
        self.known = nn.Linear(EVIDENCE + vectors.shape[1], SPAN)
        self.lengths = nn.Embedding(LONGEST_NAME, SPAN)
        nn.init.normal_(self.lengths.weight, std=0.1)
        self.classes = nn.Linear(SPAN, len(CLASSES))
        nn.init.constant_(self.classes.bias[:1], 5.0)

    def forward(
        self, spellings: Tensor, words: Tensor, spaced: Tensor, around: Tensor, candidates: Tensor, evidence: Tensor
    ) -> Tensor:
        """Token inputs are (tokens, texts, ...). `candidates` count tokens in that order: position * texts + text."""
        spelled = self.spellings(spellings)
        if self.training:
            spelled = spelled * (torch.rand(spellings.shape)[..., None] > 0.2) / 0.8
        spaces = torch.stack([spaced, torch.cat([spaced[1:], torch.ones_like(spaced[:1])])], -1)
        tokens = torch.cat([spelled.sum(-2), self._dropped(self.vectors(words), 0.1), around, spaces], -1)
        tokens = self._dropped(torch.relu(self.mix(tokens)), 0.15)
        context = self.upper(self._dropped(self.lower(tokens)[0], 0.25))[0]
        edges = self.edges(torch.cat([self._dropped(context, 0.25), tokens], -1)).reshape(-1, SPAN)
        first, last, word = candidates[:, 0], candidates[:, 1], candidates[:, 2]
        hidden = edges.index_select(0, 2 * first) + edges.index_select(0, 2 * last + 1)
        hidden = hidden + self.known(torch.cat([evidence, self.vectors(word)], -1)) + self.lengths(candidates[:, 3])
        logits: Tensor = self.classes(torch.relu(hidden))
        return logits

    def _dropped(self, values: Tensor, share: float) -> Tensor:
        """One mask for all the tokens of a text, which is cheaper than one each and suits recurrent layers."""
        if not self.training:
            return values
        return values * ((torch.rand(values.shape[1:]) > share) / (1 - share)).to(values.dtype)
