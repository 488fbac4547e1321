import json
import logging

import pytest

from slif import tracing
from slif.jobs.queue import JobQueue
from slif_services.observability.backlog import Backlog
from slif_services.observability.logs import JsonFormatter
from slif_services.observability.traces import span

TRACE_ID = "0af7651916cd43dd8448eb211c80319c"


def test_a_callers_trace_id_becomes_the_request_id():
    with span("call", f"00-{TRACE_ID}-b7ad6b7169203331-01"):
        assert tracing.request_id() == TRACE_ID
    assert tracing.request_id() == ""


@pytest.mark.parametrize("traceparent", ["", "junk", f"00-{'0' * 32}-b7ad6b7169203331-01", f"00-{TRACE_ID}-b7-01\n"])
def test_a_malformed_one_is_replaced(traceparent):
    with span("call", traceparent):
        assert int(tracing.request_id(), 16) not in (0, int(TRACE_ID, 16))


def test_a_log_line_stays_one_line_whatever_a_file_is_called():
    record = logging.makeLogRecord({"msg": "cannot read %s", "args": ('a\n{"level": "x"}',), "levelname": "ERROR"})
    with span("call", f"00-{TRACE_ID}-b7ad6b7169203331-01"):
        (line,) = JsonFormatter("worker").format(record).splitlines()
    assert json.loads(line).items() >= {"level": "error", "service": "worker", "request_id": TRACE_ID}.items()


def test_the_backlog_counts_jobs_by_state(store):
    queue = JobQueue(store)
    jobs = [queue.submit_reanalysis(name) for name in "abc"]
    queue.fail(jobs[0].id, "no good")
    samples = [sample for family in Backlog(store).collect() for sample in family.samples]
    counts = {sample.labels["state"]: sample.value for sample in samples if sample.name == "slif_jobs"}
    assert counts == {"queued": 2, "running": 0, "failed": 1}
