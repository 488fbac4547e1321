import json
import socket
import subprocess
from contextlib import contextmanager, suppress

import httpx

from slif.jobs.ledger import Ledger
from slif.records.access import Caller
from slif.store.settings import StoreSettings
from slif.store.store import Store
from tests.support import EXAMPLES, SLIF, eventually, slif


def everything(folder):
    with Store(StoreSettings.in_folder(folder)) as store:
        return store.papers.for_indexing(store.writer.all_ids())


@contextmanager
def started(*arguments):
    with subprocess.Popen([*SLIF, *map(str, arguments)], stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.terminate()


def test_ingesting_again_changes_nothing_and_a_bad_input_is_counted(examples_store, tmp_path):
    head, papers = examples_store.changes.head(), examples_store.papers.counts(Caller()).papers
    (tmp_path / "broken.xml").write_text("<html>Service unavailable</html>")
    report = slif("ingest", EXAMPLES, tmp_path / "broken.xml", data_dir=examples_store.folder, status=1).stderr
    assert f"0 added, 0 updated (together 0 figures), {papers} skipped ({papers} already stored), 1 failed" in report
    assert "broken.xml: " in report
    assert examples_store.changes.head() == head


def test_after_kill_9_the_same_command_finishes_the_job(examples_folder, tmp_path):
    calm = everything(examples_folder)
    with Store(StoreSettings.in_folder(tmp_path)) as store:
        with started("ingest", EXAMPLES, "--data-dir", tmp_path) as ingest:
            eventually(lambda: any(job.figures_done for job in Ledger(store).jobs(None, ["running"])))
            ingest.kill()
        assert Ledger(store).depth() > 0
        assert all(paper == calm[paper_id] for paper_id, paper in everything(tmp_path).items())
        slif("ingest", EXAMPLES, data_dir=tmp_path)
        assert everything(tmp_path) == calm
        assert Ledger(store).depth() == 0


def test_ingest_and_search_work_while_serve_runs(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]

    def get(path, **parameters):
        with suppress(httpx.TransportError):
            return httpx.get(f"http://127.0.0.1:{port}{path}", params=parameters, timeout=60)

    with started("serve", "--port", port, "--data-dir", tmp_path):
        eventually(lambda: get("/readyz"))
        slif("ingest", EXAMPLES / "lysosomes", data_dir=tmp_path)
        printed = json.loads(slif("search", "LAMP1", "--json", data_dir=tmp_path).stdout)
        assert printed["total"] > 0
        assert get("/v1/search", q="LAMP1").json() == printed
