import threading

import pytest

from slif.errors import NotFoundError, OverloadedError, UnavailableError
from slif.jobs.executors import Executors
from slif.jobs.queue import JobQueue
from slif.jobs.runner import MAX_TRIES, Runner, StoppingError
from slif.jobs.worker import Worker
from slif.records.access import Caller
from tests.documents import CAPTION, document, figure, picture
from tests.support import eventually

LAB = Caller(owner="lab")


def finished(queue, job):
    return eventually(lambda: next((job for job in queue.these([job.id]) if job.finished), None))


def run(store, pool, job):
    Runner(store, pool, threading.Event()).run(job.id)
    return JobQueue(store).these([job.id])[0]


def test_a_worker_stores_an_upload_privately_and_reports_a_bad_one(store, pool):
    queue = JobQueue(store)
    good = queue.submit_upload("cells.png", picture(10).data, CAPTION, LAB)
    bad = queue.submit_upload("cells.png", b"not a picture", "", LAB)
    with Worker(store, pool).in_background():
        good, bad = finished(queue, good), finished(queue, bad)
    stored = store.papers.paper(good.outcomes[0].paper_id, LAB)
    assert (stored.paper.public, stored.figures[0].caption, good.figures_done) == (False, CAPTION, 1)
    assert bad.state == "failed"
    assert "image" in bad.error
    with pytest.raises(NotFoundError):
        queue.job(good.id, Caller(owner="other"))
    queue.drop(bad.id)
    assert {item.key for item in store.objects} == {picture(10).key}


def test_a_stopped_workers_job_is_taken_over(store, pool, monkeypatch):
    def unreachable(tasks):
        raise UnavailableError("ocr is down")

    queue = JobQueue(store)
    job = queue.submit_document(document("jats", figure(1, shade=10)))
    with monkeypatch.context() as patch:
        patch.setattr(pool, "analyze_all", unreachable)
        with Worker(store, pool).in_background():
            eventually(lambda: queue.these([job.id])[0].error == "ocr is down")
    assert store.papers.counts(Caller()).papers == 0
    with Worker(store, pool).in_background():
        assert finished(queue, job).outcomes[0].change == "added"
        eventually(lambda: len(Executors(store.database).silent_for(-60)) == 1)


def test_a_paper_that_keeps_killing_workers_is_set_aside_until_retried(store, pool):
    queue = JobQueue(store)
    job = queue.submit_document(document("jats", figure(1)))
    for _ in range(MAX_TRIES):
        queue.start(job.id)
    assert "set aside" in run(store, pool, job).error
    assert run(store, pool, queue.retry(job.id)).state == "done"


def test_orderly_stops_do_not_count_against_a_paper(store, pool, monkeypatch):
    job = JobQueue(store).submit_document(document("jats", figure(1)))
    for _ in range(MAX_TRIES + 1):
        stopping = threading.Event()
        with monkeypatch.context() as patch, pytest.raises(StoppingError):
            patch.setattr("slif.jobs.ingestion.already_stored", lambda *_, stopping=stopping: stopping.set())
            Runner(store, pool, stopping).run(job.id)
    assert run(store, pool, job).state == "done"


def test_the_same_submission_twice_is_one_job_and_a_lab_has_a_limit(store, monkeypatch):
    monkeypatch.setenv("SLIF_MAX_QUEUED_UPLOADS", "2")
    queue = JobQueue(store)
    first, again, second = (queue.submit_upload("a.png", data, "", LAB) for data in (b"1", b"1", b"2"))
    assert first.id == again.id != second.id
    with pytest.raises(OverloadedError):
        queue.submit_upload("a.png", b"3", "", LAB)
    assert queue.submit_upload("a.png", b"1", "", Caller(owner="other")).id != first.id
