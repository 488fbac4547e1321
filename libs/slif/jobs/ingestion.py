"""Merges a document into its paper, analyses what has changed, and stores the paper whole.

Running it again after a crash at any point gives the same paper, which is why jobs need no finer checkpoints.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce

from slif.errors import SlifError, UnavailableError
from slif.identity import aliases_of, content_alias, new_paper_id, part_ids
from slif.merging import merged, with_form
from slif.pipeline import Analysis
from slif.pool import AnalysisPool
from slif.records.access import OPERATOR
from slif.records.jobs import Change, Outcome
from slif.records.paper import Paper, Table
from slif.records.sources import Document, SourceTable
from slif.store.corrections import Corrections
from slif.store.store import Store
from slif.store.writer import ConflictError, Known, Revision, images_of
from slif.tasks import figure_tasks

Progress = Callable[[int, int], None]
"""Told the figures that are done, and the paper's total."""


def already_stored(store: Store, document: Document, owner: str) -> Outcome | None:
    for paper_id in store.writer.ids_of(owner, [content_alias(document)]):
        return Outcome(paper_id=paper_id, change="skipped", reason="already stored")
    return None


class Ingestion:
    """One job's work. It remembers finished figures, so trying again after an outage does not repeat them."""

    def __init__(self, store: Store, pool: AnalysisPool, progress: Progress = lambda done, total: None) -> None:
        self._store = store
        self._pool = pool
        self._progress = progress
        self._finished: dict[str, Analysis] = {}

    def add(self, document: Document, owner: str) -> Outcome:
        return _until_no_conflict(lambda: already_stored(self._store, document, owner) or self._add(document, owner))

    def reanalyze(self, paper_id: str) -> Outcome:
        return _until_no_conflict(lambda: self._reanalyze(paper_id))

    def _add(self, document: Document, owner: str) -> Outcome:
        writer, names = self._store.writer, aliases_of(document)
        candidates = [known for paper_id in writer.ids_of(owner, names) if (known := writer.load(paper_id))]
        same = [known for known in candidates if not _has_other_pmcid(known, document)]
        paper_id = same[0].id if same else new_paper_id(owner, document)
        public = all(known.public for known in same) if same else owner == OPERATOR
        forms = reduce(with_form, [*(form for known in same for form in known.forms), document], list[Document]())
        aliases = {*names, *(f"id:{known.id}" for known in same[1:])}
        for known in same:
            # A single image forgets its earlier captions, so that an edit can be taken back.
            aliases |= {name for name in known.aliases if document.form != "image" or not name.startswith("sha256:")}
        revision = self._revise(Known(paper_id, owner, public, aliases=aliases, forms=forms), same)
        writer.commit(revision, same, apart=[known.id for known in candidates if known not in same])
        if len(same) == 1 and content_alias(merged(same[0].forms)) == content_alias(merged(forms)):
            return Outcome(paper_id=paper_id, change="skipped", reason="stored already in a better or newer form")
        return _outcome(revision, "updated" if same else "added", document.warnings)

    def _reanalyze(self, paper_id: str) -> Outcome:
        known = self._store.writer.load(paper_id)
        if known is None:
            return Outcome(paper_id=paper_id, change="skipped", reason="removed meanwhile")
        revision = self._revise(known, [known])
        if {analysis.figure.id: analysis for analysis in revision.analyses} == known.analyses:
            return Outcome(paper_id=paper_id, change="skipped", reason="up to date")
        self._store.writer.commit(revision, [known])
        return _outcome(revision, "updated", [])

    def _revise(self, target: Known, earlier: Sequence[Known]) -> Revision:
        document = merged(target.forms)
        previous = {name: analysis for known in earlier for name, analysis in known.analyses.items()}
        paper = Paper(
            id=target.id,
            owner=target.owner,
            public=target.public,
            # A loose image has no title, and its file's name is how people know it.
            reference=document.reference.model_copy(update={"title": document.reference.title or document.source}),
            abstract=document.abstract,
            body=document.body,
        )
        table_ids = part_ids(target.id, [source.table.label for source in document.tables], "table")
        revision = Revision(paper, target.aliases, target.forms, images=[figure.image for figure in document.figures])
        revision.analyses = self._analyze(document, target, previous | self._finished)
        for source, table_id in zip(document.tables, table_ids, strict=True):
            revision.tables.append(self._read_table(source, revision.warnings).model_copy(update={"id": table_id}))
        return revision

    def _analyze(self, document: Document, target: Known, previous: dict[str, Analysis]) -> list[Analysis]:
        corrections = Corrections(self._store.database).by_image((i.key for i in images_of(document)), target.owner)
        tasks = [
            replace(
                task,
                previous=previous[task.id].steps if task.id in previous else (),
                corrections=corrections.get(task.source.image.key, ()) if task.source.image else (),
            )
            for task in figure_tasks(document, target.id)
        ]
        analyses: list[Analysis] = []
        self._progress(0, len(tasks))
        for task, future in self._pool.analyze_all(tasks):
            self._finished[task.id] = future.result()
            analyses.append(future.result())
            self._progress(len(analyses), len(tasks))
        return analyses

    def _read_table(self, source: SourceTable, warnings: list[str]) -> Table:
        try:
            return self._pool.read_table(source) if source.image else source.table
        except UnavailableError:
            raise
        except SlifError as error:
            warnings.append(f"{source.table.label or 'a table'}: its picture could not be read: {error}")
            return source.table


def _until_no_conflict(attempt: Callable[[], Outcome]) -> Outcome:
    while True:
        try:
            return attempt()
        except ConflictError:
            continue


def _has_other_pmcid(known: Known, document: Document) -> bool:
    """The abstracts of one meeting can share a DOI; their PMCIDs tell them apart."""
    pmcids = {form.reference.pmcid for form in known.forms} - {None}
    return bool(document.reference.pmcid and pmcids and document.reference.pmcid not in pmcids)


def _outcome(revision: Revision, change: Change, warnings: list[str]) -> Outcome:
    problems = [
        f"{analysis.figure.label or 'figure'}: {problem}"
        for analysis in revision.analyses
        for problem in analysis.figure.problems
    ]
    notes = list(dict.fromkeys([*warnings, *problems, *revision.warnings]))
    return Outcome(paper_id=revision.paper.id, change=change, figures=len(revision.analyses), warnings=notes)
