"""Takes jobs from the queues, and takes over those of workers that have died."""

import logging
import threading
import uuid
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress

from dbos import DBOS, DBOSConfig, DBOSPortableJSONSerializer
from filelock import FileLock, Timeout
from pydantic import PositiveFloat
from sqlalchemy.exc import OperationalError

from slif.errors import UnavailableError
from slif.jobs.executors import Executors
from slif.jobs.ledger import Ledger
from slif.jobs.queue import APPLICATION, APPLICATION_VERSION, BULK, POSTED, WORKFLOW
from slif.jobs.runner import Runner
from slif.pool import AnalysisPool
from slif.settings import Environment
from slif.store.store import Store

POLL_SECONDS = 0.1
HEARTBEAT_SECONDS = 2.0
SWEEP_SECONDS = 6 * 3600

log = logging.getLogger(__name__)


class WorkerSettings(Environment):
    takeover_seconds: PositiveFloat = 20
    """How long a cluster's worker may be silent before others take over its jobs."""
    drain_seconds: PositiveFloat = 20
    """How long a stopping worker waits for the figures that it is analysing."""


class Worker:
    """At most one runs in a process, because DBOS is a singleton."""

    def __init__(self, store: Store, pool: AnalysisPool) -> None:
        self._store = store
        self._pool = pool
        self._settings = WorkerSettings()
        self._executors = Executors(store.database)
        # DBOS's default id is the same in every process, and would run a living process's jobs a second time.
        self._id = uuid.uuid4().hex
        self._stopping = threading.Event()
        self.working = threading.Event()
        """Set while this worker takes jobs. On one machine only one does; the others stand by."""

    def run(self) -> None:
        """Until `stop` is called."""
        if not self._store.database.is_local:
            self._work()
            return
        while not self._stopping.is_set():
            with suppress(Timeout), FileLock(self._store.folder / "pool.lock", timeout=POLL_SECONDS):
                self._work()

    def stop(self) -> None:
        """Unfinished jobs go back to the queue."""
        self._stopping.set()

    @contextmanager
    def in_background(self) -> Iterator[Future[None]]:
        """The future ends early only if the worker fails."""
        with ThreadPoolExecutor(1, "worker") as thread:
            running = thread.submit(self.run)
            try:
                yield running
            finally:
                self.stop()
        running.result()

    def _work(self) -> None:
        self._executors.beat(self._id)
        try:
            self._launch()
            self.working.set()
            threading.Thread(target=self._sweep, name="sweep", daemon=True).start()
            self._keep_watch()
        finally:
            self.working.clear()
            self.stop()
            DBOS.destroy(destroy_registry=True, workflow_completion_timeout_sec=round(self._settings.drain_seconds))
            with suppress(UnavailableError):
                self._executors.retire(self._id)

    def _launch(self) -> None:
        config = DBOSConfig(
            name=APPLICATION,
            system_database_url=self._store.database.url.render_as_string(hide_password=False),
            application_version=APPLICATION_VERSION,
            executor_id=self._id,
            serializer=DBOSPortableJSONSerializer(),
            log_level="ERROR",
        )
        DBOS(config=config)
        runner = Runner(self._store, self._pool, self._stopping)

        @DBOS.workflow(name=WORKFLOW, max_recovery_attempts=None)
        def run_job(job_id: str) -> None:
            runner.run(job_id)

        DBOS.launch()
        for queue in (POSTED, BULK):
            # More jobs than processes, so that the pool stays busy while some jobs write.
            DBOS.register_queue(queue, worker_concurrency=2 * self._pool.size, polling_interval_sec=POLL_SECONDS)

    def _keep_watch(self) -> None:
        # On one machine, holding the pool's lock proves that every other worker is dead.
        patience = 0 if self._store.database.is_local else self._settings.takeover_seconds
        while not self._stopping.is_set():
            try:
                self._executors.beat(self._id)
                if dead := [other for other in self._executors.silent_for(patience) if other != self._id]:
                    DBOS.recover_workflows(dead)
                    self._executors.forget(dead)
            except (UnavailableError, OperationalError) as error:
                log.warning("no heartbeat: %s", error)
            self._stopping.wait(HEARTBEAT_SECONDS)

    def _sweep(self) -> None:
        while not self._stopping.wait(SWEEP_SECONDS):
            with suppress(UnavailableError):
                Ledger(self._store).forget_old()
                self._store.holds.sweep()
