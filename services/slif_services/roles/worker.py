"""A worker: takes jobs, reads their files, calls the analysers and stores the papers."""

from functools import partial

from slif.errors import UnavailableError
from slif.jobs.worker import Worker
from slif.pool import AnalysisPool
from slif.store.store import Store
from slif_services.observability.backlog import report_backlog
from slif_services.roles.parts import check_objects, pool_analysers
from slif_services.roles.process import Process


def run(process: Process) -> None:
    with process.patiently(Store) as store, AnalysisPool(partial(pool_analysers, "worker", urgent=False)) as pool:
        worker = Worker(store, pool)

        def check() -> None:
            if not worker.working.is_set():
                raise UnavailableError("The worker is not taking jobs.")
            store.changes.head()
            check_objects(store.objects)

        process.health.ready = check
        report_backlog(store)
        with worker.in_background() as working:
            # A worker that has failed ends its process, which is then restarted.
            working.add_done_callback(lambda _: process.stopping.set())
            process.wait()
