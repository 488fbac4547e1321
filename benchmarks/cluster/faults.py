"""Ingests while every part is killed in turn, and compares each paper with a calm run's, whose cost it prints."""

import time
from collections import Counter

from benchmarks.cluster import cost
from tests.cluster.faults import ingest_under_fire, stored_papers
from tests.cluster.installation import installed


def run(documents):
    began = time.monotonic()

    def report(victim, unfinished):
        print(f"{time.monotonic() - began:4.0f} s: killing {victim} with {unfinished} jobs unfinished", flush=True)

    with installed() as installation:
        jobs = ingest_under_fire(installation, documents, report)
        stored = stored_papers(installation.store)
        found = installation.http.get("/v1/search", params={"group": "papers"}).json()["total"]
    print(f"{time.monotonic() - began:4.0f} s: jobs {dict(Counter(job.state for job in jobs))}", flush=True)

    calm = cost.run(documents)
    different = [name for name in calm.keys() | stored.keys() if calm.get(name) != stored.get(name)]
    figures = sum(len(paper.figures) for paper, _ in stored.values())
    print(f"{len(stored)} papers with {figures} figures stored, {found} found by search")
    print(f"{len(different)} differ from the calm run's {len(calm)}", *different)
    raise SystemExit(bool(different) or found != len(stored))
