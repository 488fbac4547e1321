"""The jobs that are not done, as metrics. Every worker reports the same numbers."""

import time
from collections.abc import Iterator

from prometheus_client import REGISTRY, Metric
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector
from sqlalchemy import func, select

from slif.errors import UnavailableError
from slif.store.schema import jobs
from slif.store.store import Store

STATES = ("queued", "running", "failed")


class Backlog(Collector):
    def __init__(self, store: Store) -> None:
        self._store = store

    def collect(self) -> Iterator[Metric]:
        summary = select(jobs.c.state, func.count(), func.min(jobs.c.created)).group_by(jobs.c.state)
        try:
            with self._store.database.read() as connection:
                found = {state: rest for state, *rest in connection.execute(summary.where(jobs.c.state.in_(STATES)))}
        except UnavailableError:
            yield _database_up(False)
            return
        counts = GaugeMetricFamily("slif_jobs", "Jobs that are not done", labels=["state"])
        ages = GaugeMetricFamily("slif_oldest_job_seconds", "Age of the oldest such job", labels=["state"])
        now = time.time()
        for state in STATES:
            count, created = found.get(state, (0, now))
            counts.add_metric([state], count)
            ages.add_metric([state], now - created)
        yield from (_database_up(True), counts, ages)


def report_backlog(store: Store) -> None:
    REGISTRY.register(Backlog(store))


def _database_up(up: bool) -> Metric:
    return GaugeMetricFamily("slif_database_up", "Whether the database answers this worker", int(up))
