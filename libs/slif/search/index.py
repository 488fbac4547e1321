"""Keeps the index in step with the database. Any process may write it, one at a time, under a file lock.

Each folder of the index holds a generation. A new lexicon or topic model needs a new one, which is built beside the
one that serves and takes over by a rename.
"""

import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from slif.errors import SlifError, UnavailableError
from slif.lexicon.lexicon import Lexicon
from slif.search.generation import MODEL_FILE, Generation, Snapshot, Writer
from slif.search.names import Names
from slif.search.schema import FORMAT, key_of
from slif.store.changes import Head
from slif.store.store import Store
from slif.topics.model import ARTEFACT

Progress = Callable[[int, int], None]
"""Is told how much is done, and of how much."""

PAPERS_A_READ = 50
ENTRIES_A_COMMIT = 60_000
WRITER_PATIENCE_SECONDS = 1.0
BUILDER_PATIENCE_SECONDS = 10.0
MAX_HIDDEN_PAPERS = 1000
# Replaced papers leave their vectors behind. Past this share of all rows, and this number, the index is rebuilt.
MAX_WASTE = 0.6
MIN_WASTED_ROWS = 100_000


class Index:
    def __init__(self, store: Store, progress: Progress | None = None) -> None:
        self._store = store
        self._progress = progress
        self._lexicon = Lexicon(store.artefacts)
        self._names = Names(self._lexicon)
        self._generation: Generation | None = None

    @property
    def names(self) -> Names:
        if self._names.version != self._lexicon.version:
            self._names = Names(self._lexicon)
        return self._names

    def catch_up(self, *, rebuild: bool = False) -> None:
        """Applies the change log. Builds a new generation if the index is missing or out of date."""
        head = self._store.changes.head()
        if generation := None if rebuild else self._open(head):
            self._follow(generation, head, patience=-1)
        if rebuild or not self._is_current(head):
            with self._lock("build", patience=-1):
                if rebuild or not self._is_current(head):
                    self._build(head)

    def current(self) -> tuple[Snapshot, list[str]]:
        """What a query reads, and the papers that it must hide since another writer has yet to apply their change."""
        head = self._store.changes.head()
        generation = self._open(head) or self._first_generation(head)
        with suppress(Timeout):
            self._follow(generation, head, WRITER_PATIENCE_SECONDS)
        if generation.snapshot.mark.last_change >= head.last_change:
            return generation.snapshot, []
        snapshot = generation.snapshot
        changes = self._store.changes.since(snapshot.mark.last_change, MAX_HIDDEN_PAPERS)
        if len(changes) == MAX_HIDDEN_PAPERS:
            raise UnavailableError("the search index is catching up with the database; try again shortly")
        return snapshot, [change.paper_id for change in changes]

    def _first_generation(self, head: Head) -> Generation:
        with suppress(Timeout), self._lock("build", BUILDER_PATIENCE_SECONDS):
            if self._open(head) is None:
                self._build(head)
        if generation := self._open(head):
            return generation
        raise UnavailableError("the search index is being built; try again shortly")

    def _open(self, head: Head) -> Generation | None:
        folder = max(self._store.index_dir.glob(f"{_lineage(head)}-*"), default=None)
        generation = self._generation
        if folder is None:
            return None
        if generation is None or generation.folder != folder:
            try:
                generation = self._generation = Generation(folder)
            except (ValueError, OSError):
                # It is damaged, or was replaced just now.
                return None
        # An index that knows changes which the database lacks has followed a later copy of it.
        ahead = generation.snapshot.mark.last_change
        return None if ahead > head.last_change and ahead > self._store.changes.head().last_change else generation

    def _is_current(self, head: Head) -> bool:
        generation = self._open(head)
        if generation is None or not generation.folder.name.endswith(self._recipe()):
            return False
        rows = generation.snapshot.mark.rows
        return rows - generation.snapshot.searcher.num_docs < max(MIN_WASTED_ROWS, MAX_WASTE * rows)

    def _recipe(self) -> str:
        model = self._store.artefacts.active(ARTEFACT)
        return f"{key_of(self._lexicon.version, model and model.version):x}"

    def _follow(self, generation: Generation, head: Head, patience: float) -> None:
        def is_behind(snapshot: Snapshot) -> bool:
            return snapshot.mark.last_change < head.last_change

        if is_behind(generation.snapshot):
            with self._lock("write", patience):
                # A generation that was replaced while we waited is gone; the caller hides what it lacks.
                if generation.folder.exists() and is_behind(generation.reload()):
                    with generation.writing(self.names) as writer:
                        self._apply(writer, head.last_change)

    def _apply(self, writer: Writer, until: int) -> None:
        first = position = writer.mark.last_change
        while position < until and (changes := self._store.changes.since(position, PAPERS_A_READ)):
            self._write(writer, [change.paper_id for change in changes])
            self._write(writer, sorted(writer.unaware))
            writer.unaware.clear()
            position = changes[-1].number
            if self._progress:
                self._progress(min(position, until) - first, until - first)
            if writer.uncommitted >= ENTRIES_A_COMMIT:
                writer.commit(position)
        writer.commit(max(position, until))

    def _write(self, writer: Writer, paper_ids: list[str]) -> None:
        papers = self._store.papers.for_indexing(paper_ids) if paper_ids else {}
        for paper_id in paper_ids:
            writer.replace(paper_id, papers.get(paper_id))

    def _build(self, head: Head) -> None:
        root, recipe = self._store.index_dir, self._recipe()
        folder = root / "building"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        if model := self._store.artefacts.active(ARTEFACT):
            (folder / MODEL_FILE).write_bytes(model.data)
        generation = Generation(folder, new=True)
        with generation.writing(self.names) as writer:
            if model and generation.model:
                writer.mark.model_version, writer.mark.titles = model.version, generation.model.titles()
            self._apply(writer, self._store.changes.head().last_change)
        with self._lock("write", patience=-1):
            older = [path for path in root.iterdir() if path.is_dir() and path != folder]
            folder.rename(root / f"{_lineage(head)}-{time.time_ns():020}-{recipe}")
            for path in older:
                shutil.rmtree(path, ignore_errors=True)

    @contextmanager
    def _lock(self, name: str, patience: float) -> Iterator[None]:
        folder: Path = self._store.index_dir
        try:
            with FileLock(folder / f"{name}.lock", timeout=patience):
                yield
        except Timeout:
            raise
        except OSError as error:
            raise SlifError(f"cannot write the search index in {folder}: {error.strerror or error}") from error


def _lineage(head: Head) -> str:
    return f"{key_of(FORMAT, head.store_id):x}"
