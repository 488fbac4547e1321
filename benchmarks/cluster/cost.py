"""What a whole ingest costs each part of a cluster, and what it leaves in the stores, for each figure."""

import time
from pathlib import Path

from sqlalchemy import text

from benchmarks.cluster.usage import Meter, parts
from slif.jobs.queue import JobQueue
from tests.cluster.faults import stored_papers
from tests.cluster.installation import installed
from tests.servers import wait_until

WARM_UP = 2


def run(documents):
    """Returns the stored papers."""
    with installed() as installation:
        ingest(installation, documents[:WARM_UP])
        sizes = _sizes(installation)
        with Meter(parts(installation)) as meter:
            figures = ingest(installation, documents[WARM_UP:])
        print(f"{figures} figures of {len(documents) - WARM_UP} papers\n")
        print("| Part | CPU ms a figure | Idle millicores | Peak MB |\n|---|---|---|---|")
        for name, seconds in meter.above_idle.items():
            idle, memory = 1000 * meter.idle[name], meter.megabytes[name]
            print(f"| {name} | {1000 * seconds / figures:.1f} | {idle:.0f} | {memory:.0f} |")
        for name, size in _sizes(installation).items():
            print(f"{name}: {(size - sizes[name]) / figures / 1000:.1f} kB a figure", flush=True)
        return stored_papers(installation.store)


def ingest(installation, documents):
    """The number of figures, once they are stored and indexed."""
    queue = JobQueue(installation.store)
    for document in documents:
        queue.submit_document(document)
    wait_until(lambda: time.sleep(1) or queue.depth() == 0, "the jobs", 3600)
    installation.http.get("/v1/search").raise_for_status()
    return sum(len(document.figures) for document in documents)


def _sizes(installation):
    with installation.store.database.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        connection.execute(text("VACUUM FULL"))
        tables = "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables"
        database = int(connection.scalar(text(tables)))
    index = Path(installation.pods["query"].env["SLIF_DATA_DIR"])
    return {
        "objects": _bytes_in(installation.folder / "minio/data/slif"),
        "database": database,
        "index": _bytes_in(index),
    }


def _bytes_in(folder):
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
