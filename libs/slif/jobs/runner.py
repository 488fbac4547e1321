"""Does one job, waiting out any outage."""

import logging
import threading
from contextlib import suppress
from functools import partial

from slif import tracing
from slif.errors import SlifError, UnavailableError
from slif.jobs.ingestion import Ingestion
from slif.jobs.ledger import Ledger, Work
from slif.jobs.queue import Upload
from slif.pool import AnalysisPool
from slif.records.jobs import Outcome
from slif.sources.upload import read_upload
from slif.store.store import Store
from slif.store.writer import images_of

MAX_TRIES = 5
FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 0.5, 10.0

log = logging.getLogger(__name__)


class StoppingError(BaseException):
    """The worker is stopping. DBOS records only an Exception as a job's end, so the job stays for another worker."""


class Runner:
    def __init__(self, store: Store, pool: AnalysisPool, stopping: threading.Event) -> None:
        self._store = store
        self._pool = pool
        self._stopping = stopping
        self._ledger = Ledger(store)

    def run(self, job_id: str) -> None:
        ingestion = Ingestion(self._store, self._pool, partial(self._advance, job_id))
        work, pause = None, FIRST_PAUSE_SECONDS
        try:
            while not self._stopping.is_set():
                try:
                    work = work or self._ledger.start(job_id)
                    return self._attempt(job_id, work, ingestion) if work else None
                except UnavailableError as error:
                    log.info("job %s waits: %s", job_id, error)
                    with suppress(UnavailableError):
                        self._ledger.wait(job_id, str(error))
                self._stopping.wait(pause)
                pause = min(2 * pause, LONGEST_PAUSE_SECONDS)
            raise StoppingError
        except StoppingError:
            if work:
                with suppress(UnavailableError):
                    self._ledger.hand_back(job_id)
            raise

    def _attempt(self, job_id: str, work: Work, ingestion: Ingestion) -> None:
        if work.tries > MAX_TRIES:
            self._ledger.fail(job_id, f"set aside: its worker died {MAX_TRIES} times while working on it")
            return
        try:
            with tracing.resumed(work.trace):
                self._ledger.finish(job_id, self._outcomes(job_id, work, ingestion))
        except UnavailableError:
            raise
        except SlifError as error:
            self._ledger.fail(job_id, str(error))
        except Exception as error:
            log.exception("job %s failed", job_id)
            self._ledger.fail(job_id, f"internal error: {type(error).__name__}: {error}")

    def _outcomes(self, job_id: str, work: Work, ingestion: Ingestion) -> list[Outcome]:
        if work.kind == "reanalysis":
            return [ingestion.reanalyze(work.payload)]
        if work.kind == "document":
            return [ingestion.add(self._store.writer.parse(work.payload), work.owner)]
        upload = Upload.model_validate_json(work.payload)
        documents = self._pool.run(read_upload, upload.filename, self._store.objects.get(upload.key), upload.caption)
        self._store.holds.put(job_id, {image.key: image.data for item in documents for image in images_of(item)})
        return [ingestion.add(document, work.owner) for document in documents]

    def _advance(self, job_id: str, done: int, total: int) -> None:
        if self._stopping.is_set() and done < total:
            raise StoppingError
        self._ledger.advance(job_id, done, total)
