"""The labelled and unlabelled text that training may use. No article of a dev split is in it."""

import gzip
import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

Row = dict[str, Any]

TYPES = {
    "gene_protein": "protein", "gene_family": "protein", "protein": "protein",
    "cell_line": "cell", "cell_type": "cell", "cell": "cell",
    "subcellular": "location", "organism": "organism", "chemical": "chemical", "tissue": "tissue",
}  # fmt: skip
OTHER_CORPORA = ["nlmgene", "biored", "bc2gm", "bionlp13cg", "jnlpba", "craft_body", "craft_captions"]
HELD_OUT_ONE_IN = 10


class Mention(NamedTuple):
    start: int
    end: int
    type: str
    ids: list[str]


class Passage(NamedTuple):
    article: str
    text: str
    mentions: list[Mention]


def read_rows(path: Path) -> list[Row]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def is_held_out(article: str) -> bool:
    """The training articles on which models are compared."""
    return zlib.crc32(article.encode()) % HELD_OUT_ONE_IN == 0


@dataclass(frozen=True)
class Corpora:
    folder: Path

    def split(self, corpus: str, split: str) -> list[Passage]:
        return [
            Passage(row["doc"], row["text"], list(self._mentions(row)))
            for row in read_rows(self.folder / f"entities/{corpus}/{split}.jsonl.gz")
        ]

    def training(self, corpus: str) -> list[Passage]:
        return [passage for passage in self.split(corpus, "train") if passage.article not in self._scored_articles]

    def unlabelled(self) -> list[Passage]:
        rows = read_rows(self.folder / "captions.jsonl.gz")
        return [Passage(r["article"], r["caption"], []) for r in rows if r["article"] not in self._scored_articles]

    def _mentions(self, row: Row) -> Iterator[Mention]:
        for start, end, label, ids in row["entities"]:
            if label in TYPES:
                known = [f"Cellosaurus:{i}" if i.startswith("CVCL") else i for i in ids]
                yield Mention(start, end, TYPES[label], [same for i in known for same in self._equivalents.get(i, [i])])

    @cached_property
    def _equivalents(self) -> dict[str, list[str]]:
        """Bio-ID's table of which NCBI genes and UniProt entries are the same."""
        with gzip.open(self.folder / "entities/bioid/id_classes.json.gz") as file:
            return {identifier: group for group in json.load(file)["train"] for identifier in group}

    @cached_property
    def _scored_articles(self) -> set[str]:
        paths = [*self.folder.glob("*/*/dev.jsonl.gz"), *self.folder.glob("*/dev.jsonl")]
        paths.append(self.folder / "entities/craft_captions/test.jsonl.gz")
        return {row.get("doc") or row.get("article", "") for path in paths for row in read_rows(path)}
