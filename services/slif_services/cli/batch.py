"""Follows a command's jobs to their end, with a progress bar and a closing count."""

import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress
from functools import partial

import click
from tqdm import tqdm

from slif.errors import UnavailableError
from slif.jobs.executors import Executors
from slif.jobs.queue import JobQueue
from slif.jobs.worker import Worker, WorkerSettings
from slif.pool import AnalysisPool
from slif.records.jobs import Job, Outcome
from slif.search.engine import Engine
from slif.search.refitting import fit_topics_if_due
from slif.store.analysers import analysers_for
from slif.store.store import Store
from slif_services.cli.reading import tell
from slif_services.cli.searching import progress_bar

POLL_SECONDS = 0.1
# Enough to keep every process busy, and few enough that an interrupted command leaves little behind.
LOCAL_JOBS_A_PROCESS = 8
CLUSTER_JOBS = 1000


class Batch:
    def __init__(self, store: Store, pool: AnalysisPool, total: int, worker: Future[None] | None) -> None:
        self.store = store
        self.pool = pool
        self.queue = JobQueue(store)
        self._worker = worker
        self._window = LOCAL_JOBS_A_PROCESS * pool.size if store.database.is_local else CLUSTER_JOBS
        self._pending: dict[str, Job] = {}
        self._counts: Counter[str] = Counter()
        self._skipped: Counter[str] = Counter()
        self._failures: list[str] = []
        self._bar = tqdm(total=total, unit="paper", dynamic_ncols=True, smoothing=0.02, mininterval=0.5)

    def expect(self, more: int) -> None:
        self._bar.total = (self._bar.total or 0) + more

    def follow(self, job: Job) -> None:
        """Returns when there is room for another job."""
        if job.id in self._pending:
            self.count(job.name, [Outcome(paper_id="", change="skipped", reason="given twice")])
        self._pending[job.id] = job
        self.wait_until(self._window - 1)

    def count(self, name: str, outcomes: list[Outcome]) -> None:
        for outcome in outcomes:
            self._counts.update({outcome.change: 1, "figures": outcome.figures})
            if outcome.change == "skipped":
                self._skipped[outcome.reason] += 1
            for warning in outcome.warnings:
                tell(f"warning: {name}: {warning}")
        self._bar.update()

    def fail(self, name: str, reason: str) -> None:
        self._failures.append(f"{name}: {reason}")
        self._bar.update()

    def wait_until(self, pending: int) -> None:
        while len(self._pending) > pending:
            time.sleep(POLL_SECONDS)
            if self._worker and self._worker.done():
                self._worker.result()
            with suppress(UnavailableError):
                self._poll()

    def close(self) -> None:
        self._bar.close()

    def report(self) -> None:
        for failure in self._failures:
            tell(f"failed: {failure}")
        reasons = "; ".join(f"{count} {reason}" for reason, count in self._skipped.most_common())
        counts = self._counts
        tell(
            f"{counts['added']} added, {counts['updated']} updated (together {counts['figures']} figures), "
            f"{counts['skipped']} skipped{f' ({reasons})' if reasons else ''}, {len(self._failures)} failed"
        )
        if self._failures:
            raise click.exceptions.Exit(1)

    def _poll(self) -> None:
        for job in self.queue.these(list(self._pending)):
            before = self._pending.pop(job.id)
            if job.state == "done":
                self.count(job.name, job.outcomes)
            elif job.state == "failed":
                self.fail(job.name, job.error or "")
            else:
                self._pending[job.id] = job
                if job.error and not before.error:
                    tell(f"waiting: {job.name}: {job.error}")
        figures = self._counts["figures"] + sum(job.figures_done for job in self._pending.values())
        self._bar.set_postfix_str(f"{figures} figures", refresh=False)
        self._bar.update(0)


@contextmanager
def running_batch(store: Store, total: int) -> Iterator[Batch]:
    """On one machine this process works on the jobs itself, unless or until another, such as `slif serve`, does."""
    with ExitStack() as stack:
        pool = stack.enter_context(AnalysisPool(partial(analysers_for, store.settings)))
        worker = stack.enter_context(Worker(store, pool).in_background()) if store.database.is_local else None
        if worker is None and not Executors(store.database).heard_within(WorkerSettings().takeover_seconds):
            tell("no worker is running; the jobs wait for `slif service worker`")
        batch = Batch(store, pool, total, worker)
        stack.callback(batch.close)
        yield batch
        batch.wait_until(0)
    fit_topics_if_due(store)
    update_index(store)
    batch.report()


def update_index(store: Store) -> None:
    """Spares the next search the wait. In a cluster the query service keeps the index."""
    if store.database.is_local:
        with progress_bar("indexing") as progress:
            Engine(store, progress).catch_up()
