"""One index on disk, built with one lexicon and one topic model, and its committed states."""

import logging
import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
import tantivy
from pydantic import BaseModel

from slif.search import vectors
from slif.search.bags import LOOK_SIZE
from slif.search.entries import Entry, EntryMaker, PaperCard, topic_id
from slif.search.names import Names
from slif.search.schema import SCHEMA, among, fact
from slif.search.twins import Print, kinship_of, print_of
from slif.store.papers import StoredPaper
from slif.topics.model import TopicModel

MODEL_FILE = "topics.npz"
WRITER_BYTES = 400 << 20
MAX_KIN = 10

log = logging.getLogger(__name__)


class Mark(BaseModel):
    """An entry of the index, so that it is committed with the changes that it counts."""

    last_change: int = 0
    rows: int = 0
    model_version: int = 0
    titles: list[str] = []
    """Of the model's topics, so that a search need not load the model."""

    @property
    def topics(self) -> int:
        return len(self.titles)

    @property
    def topic_ids(self) -> list[str]:
        return [topic_id(self.model_version, topic) for topic in range(self.topics)]


class Snapshot:
    def __init__(self, generation: "Generation", searcher: tantivy.Searcher) -> None:
        self.generation = generation
        self.searcher = searcher
        marks = searcher.search(fact("mark"), 1).hits
        self.mark = Mark.model_validate_json(self.card(marks[0][1])) if marks else Mark()
        self.looks = vectors.read_rows(generation.folder / "looks", self.mark.rows, LOOK_SIZE)
        self.topics = vectors.read_rows(generation.folder / "topics", self.mark.rows, self.mark.topics)

    def card(self, address: tantivy.DocAddress) -> bytes:
        return bytes(self.searcher.doc(address)["card"][0])


class Generation:
    def __init__(self, folder: Path, *, new: bool = False) -> None:
        if not (new or tantivy.Index.exists(str(folder))):
            raise FileNotFoundError(folder)
        self.folder = folder
        self._index = tantivy.Index(SCHEMA, str(folder), sort_by_field="shuffle")
        self._index.config_reader("manual")
        self._model = (folder / MODEL_FILE).read_bytes() if (folder / MODEL_FILE).exists() else None
        self._reloading = threading.Lock()
        self.snapshot = Snapshot(self, self._index.searcher())

    @cached_property
    def model(self) -> TopicModel | None:
        return TopicModel.from_bytes(self._model) if self._model else None

    def reload(self) -> Snapshot:
        with self._reloading:
            self._index.reload()
            self.snapshot = Snapshot(self, self._index.searcher())
            return self.snapshot

    @contextmanager
    def writing(self, names: Names, memory: int = WRITER_BYTES) -> Iterator["Writer"]:
        """The caller holds the lock. What is not committed is lost."""
        raw = self._index.writer(memory, num_threads=1)
        try:
            yield Writer(self, raw, names)
        finally:
            raw.wait_merging_threads()


class _Rows(NamedTuple):
    looks: list[np.ndarray | None]
    topics: list[np.ndarray | None]


class Writer:
    def __init__(self, generation: Generation, raw: tantivy.IndexWriter, names: Names) -> None:
        self._generation = generation
        self._raw = raw
        self._names = names
        self.mark = generation.reload().mark.model_copy()
        self.unaware: set[str] = set()
        """Papers that were indexed before their twin was, and so must be indexed again."""
        self._rows = _Rows([], [])
        self._uncommitted_kin: defaultdict[str, list[list[Print]]] = defaultdict(list)

    @property
    def uncommitted(self) -> int:
        return len(self._rows.looks)

    def replace(self, paper_id: str, stored: StoredPaper | None) -> None:
        self._raw.delete_documents_by_term("facts", f"paper:{paper_id}")
        if stored:
            self._add_paper(stored)

    def _add_paper(self, stored: StoredPaper) -> None:
        """A record that cannot be indexed is left out, so that it does not stop the search for everyone."""
        maker = EntryMaker(self._names, self._generation.model, self.mark.model_version)
        try:
            kinship = kinship_of(stored.paper.reference.title, stored.figures)
            prints = self._prints(stored, kinship)
            entries = maker.entries(stored, prints, kinship)
        except (ValueError, LookupError, ArithmeticError):
            log.exception("the paper %s could not be indexed", stored.paper.id)
            return
        self.add(entries)
        own = list(prints.values())
        for kin in kinship:
            self._uncommitted_kin[kin].append(own)

    def add(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self._raw.add_document(entry.document(self.mark.rows + self.uncommitted))
            self._rows.looks.append(entry.look)
            # The cosine of the roots is the Bhattacharyya coefficient.
            self._rows.topics.append(None if entry.topics is None else np.sqrt(entry.topics))

    def commit(self, last_change: int) -> None:
        folder, mark = self._generation.folder, self.mark
        vectors.write_rows(folder / "looks", mark.rows, self._rows.looks, LOOK_SIZE)
        vectors.write_rows(folder / "topics", mark.rows, self._rows.topics, mark.topics)
        mark.rows += self.uncommitted
        mark.last_change = last_change
        self._raw.delete_documents_by_term("facts", "mark:")
        fields = {"facts": "mark:", "shuffle": 2**24, "card": mark.model_dump_json().encode()}
        self._raw.add_document(tantivy.Document.from_dict(fields, SCHEMA))
        self._raw.commit()
        self._rows = _Rows([], [])
        self._uncommitted_kin.clear()
        self._generation.reload()

    def _prints(self, stored: StoredPaper, kinship: list[str]) -> dict[str, Print]:
        """A figure takes the picture of a twin in another paper. No two figures of a paper take the same."""
        snapshot, paper_id = self._generation.snapshot, stored.paper.id
        kin = snapshot.searcher.search(among("facts", kinship), MAX_KIN, count=False).hits
        others = [other for _, at in kin for other in PaperCard.model_validate_json(snapshot.card(at)).prints]
        pending = {id(paper): paper for kin in kinship for paper in self._uncommitted_kin[kin][:MAX_KIN]}
        others += [other for paper in list(pending.values())[:MAX_KIN] for other in paper]
        prints: dict[str, Print] = {}
        for figure in stored.figures:
            if image_key := stored.image_keys.get(figure.id):
                own, taken = print_of(paper_id, figure, image_key), {print.picture for print in prints.values()}
                free = (other for other in others if other.paper_id != paper_id and other.picture not in taken)
                twin = next(filter(own.is_twin_of, free), None)
                prints[figure.id] = own._replace(picture=twin.picture, has_twin=True) if twin else own
                if twin and not twin.has_twin:
                    self.unaware.add(twin.paper_id)
        return prints
