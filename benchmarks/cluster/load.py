"""A posted figure during a bulk ingest, and the gateway under far more posts than it can analyse."""

import statistics
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from benchmarks.cluster.usage import megabytes
from slif.jobs.queue import JobQueue
from tests.cluster.installation import installed
from tests.servers import wait_until

POSTS = 5
CALLERS, WAVES = 64, 3


def run(documents):
    figure = documents[0].figures[0]
    with installed({"SLIF_REQUESTS_PER_MINUTE": 100_000}) as installation:

        def post(_=None):
            files, data = {"image": ("figure", figure.image.data)}, {"caption": figure.caption}
            return installation.http.post("/v1/analyze", files=files, data=data)

        post()
        print(f"A posted figure, idle: {_median_seconds(post):.2f} s")
        _during_ingest(installation, documents, post)
        for wave in range(1, WAVES + 1):
            with ThreadPoolExecutor(CALLERS) as threads:
                answers = list(threads.map(post, range(CALLERS)))
            assert all("Retry-After" in answer.headers for answer in answers if not answer.is_success)
            memory = {name: round(megabytes(installation.pods[name], "VmRSS")) for name in ("gateway", "ocr")}
            print(f"Wave {wave} of {CALLERS} posts: {dict(Counter(a.status_code for a in answers))}, MB: {memory}")


def _during_ingest(installation, documents, post):
    queue, ocr = JobQueue(installation.store), installation.pods["ocr"]
    for document in documents:
        queue.submit_document(document)
    wait_until(lambda: ocr.metric("slif_rpc_wait_seconds_count", lane="bulk"), "the ingest to start")
    seconds = _median_seconds(post)
    left, began = queue.depth(), time.monotonic()
    wait_until(lambda: queue.depth() == 0, "the jobs", 3600)
    print(f"During an ingest: {seconds:.2f} s, with {left} jobs and {time.monotonic() - began:.0f} s of it still to go")


def _median_seconds(post):
    return statistics.median(post().raise_for_status().elapsed.total_seconds() for _ in range(POSTS))
