"""Ingests papers while every part of an installation is killed in turn."""

import signal
from itertools import islice

from slif.errors import UnavailableError
from slif.jobs.ingestion import Ingestion
from slif.jobs.queue import JobQueue
from slif.records.access import OPERATOR
from slif.store.settings import StoreSettings
from slif.store.store import Store
from slif.store.writer import images_of
from tests.cluster.installation import ANALYSERS
from tests.servers import scratch_folder, wait_until

VICTIMS = [*ANALYSERS, "query", "gateway", "postgresql", "minio", "worker"]
PATIENCE_SECONDS = 600


def ingest_under_fire(installation, documents, report=lambda victim, unfinished: None):
    """The jobs, once none is left. Killed parts are started again, as Kubernetes would, except the first worker."""
    queue, jobs, rest = JobQueue(installation.store), [], iter(documents)
    share = len(documents) // len(VICTIMS)
    for victim in VICTIMS:
        batch = [_submit(queue, document) for document in islice(rest, None if victim == VICTIMS[-1] else share)]
        jobs += batch
        ids = [job.id for job in batch]
        _wait(lambda ids=ids: any(job.state != "queued" for job in queue.these(ids)), "a job to start")
        _wait_for_a_call(installation, victim if victim in ANALYSERS else ANALYSERS[0], queue)
        report(victim, queue.depth())
        _kill_and_replace(installation, victim)
    _wait(lambda: queue.depth() == 0, "the jobs to end")
    return queue.these([job.id for job in jobs])


def calm_run(documents, pool):
    """What `stored_papers` gives when one machine ingests the same in peace."""
    with scratch_folder() as folder, Store(StoreSettings.in_folder(folder)) as store:
        for document in documents:
            store.holds.put("calm", {image.key: image.data for image in images_of(document)})
            Ingestion(store, pool).add(document, OPERATOR)
        return stored_papers(store)


def stored_papers(store):
    """All that analysis has made of each paper, by its id."""
    papers = store.papers.for_indexing(store.writer.all_ids())
    return {name: (paper, store.writer.load(name).analyses) for name, paper in papers.items()}


def _kill_and_replace(installation, victim):
    server = {"postgresql": installation.postgres, "minio": installation.minio, **installation.pods}[victim]
    # For PostgreSQL this ends every process without a checkpoint, as a killed container would.
    server.stop(signal.SIGQUIT if victim == "postgresql" else signal.SIGKILL)
    (installation.replica("worker", "127.0.0.2") if victim == "worker" else server).start()


def _wait_for_a_call(installation, analyser, queue):
    """So that the blow falls while figures are on their way through."""
    log = installation.pods[analyser].log
    size = log.stat().st_size
    _wait(lambda: log.stat().st_size > size or queue.depth() <= 1, f"a call to {analyser}")


def _submit(queue, document):
    return _wait(lambda: queue.submit_document(document), "a paper to be accepted")


def _wait(condition, what):
    def despite_outages():
        try:
            return condition()
        except UnavailableError:
            return None

    return wait_until(despite_outages, what, PATIENCE_SECONDS)
