"""The jobs table: who asked for what, and how far it has come. DBOS only decides which worker runs a job when."""

import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import Row, delete, func, select, update

from slif.errors import NotFoundError
from slif.records.access import Caller
from slif.records.jobs import Job, JobKind, JobState, Outcome
from slif.store.holds import set_holds
from slif.store.schema import jobs
from slif.store.store import Store

OUTCOMES = TypeAdapter(list[Outcome])
UNFINISHED = jobs.c.state.in_(["queued", "running"])
KEEP_SECONDS = 30 * 24 * 3600
_SHOWN = [jobs.c[name] for name in Job.model_fields]


class Work(NamedTuple):
    kind: JobKind
    owner: str
    payload: str
    trace: str
    tries: int


class Ledger:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._database = store.database

    def job(self, job_id: str, caller: Caller) -> Job:
        for job in self._select(jobs.c.id == job_id, jobs.c.owner == caller.owner):
            return job
        raise NotFoundError(f"there is no job {job_id}")

    def jobs(self, caller: Caller | None, states: Sequence[JobState] = (), limit: int | None = 100) -> list[Job]:
        """The newest first. Without a caller, every owner's: for the operator's command line."""
        conditions = [jobs.c.owner == caller.owner] if caller else []
        return self._select(*conditions, *([jobs.c.state.in_(states)] if states else []), limit=limit)

    def these(self, job_ids: Sequence[str]) -> list[Job]:
        return self._select(jobs.c.id.in_(job_ids))

    def depth(self, owner: str | None = None) -> int:
        """Jobs that wait or run."""
        query = select(func.count()).where(UNFINISHED, *([jobs.c.owner == owner] if owner else []))
        with self._database.read() as connection:
            return connection.scalar(query) or 0

    def start(self, job_id: str) -> Work | None:
        """Counts a try. None when the job is finished already."""
        started = update(jobs).where(jobs.c.id == job_id, UNFINISHED).values(state="running", tries=jobs.c.tries + 1)
        with self._database.write() as connection:
            row = connection.execute(started.returning(*(jobs.c[name] for name in Work._fields))).first()
        return Work(*row) if row else None

    def hand_back(self, job_id: str) -> None:
        """A worker that stops in good order does not count against the paper."""
        self._update(job_id, state="queued", tries=jobs.c.tries - 1)

    def advance(self, job_id: str, done: int, total: int) -> None:
        self._update(job_id, figures_done=done, figures_total=total, error=None)

    def wait(self, job_id: str, reason: str) -> None:
        self._update(job_id, error=reason)

    def fail(self, job_id: str, reason: str) -> None:
        """The job keeps its input, so that it can be retried."""
        self._update(job_id, state="failed", error=reason)

    def finish(self, job_id: str, outcomes: list[Outcome]) -> None:
        values = {"state": "done", "outcomes": OUTCOMES.dump_json(outcomes).decode(), "payload": "", "error": None}
        with self._database.write() as connection:
            connection.execute(update(jobs).where(jobs.c.id == job_id, UNFINISHED).values(values))
            released = set_holds(connection, job_id, set())
        self._store.holds.delete_unheld(released)

    def drop(self, job_id: str) -> None:
        with self._database.write() as connection:
            if not connection.execute(delete(jobs).where(jobs.c.id == job_id, jobs.c.state == "failed")).rowcount:
                raise NotFoundError(f"there is no failed job {job_id}")
            released = set_holds(connection, job_id, set())
        self._store.holds.delete_unheld(released)

    def forget_old(self) -> None:
        with self._database.write() as connection:
            connection.execute(delete(jobs).where(jobs.c.state == "done", jobs.c.created < time.time() - KEEP_SECONDS))

    def _update(self, job_id: str, **values: Any) -> None:
        with self._database.write() as connection:
            connection.execute(update(jobs).where(jobs.c.id == job_id, UNFINISHED).values(values))

    def _select(self, *conditions: Any, limit: int | None = None) -> list[Job]:
        query = select(*_SHOWN).where(*conditions).order_by(jobs.c.created.desc()).limit(limit)
        with self._database.read() as connection:
            return [_job(row) for row in connection.execute(query)]


def _job(row: Row[Any]) -> Job:
    return Job(**row._asdict() | {"outcomes": OUTCOMES.validate_json(row.outcomes)})
