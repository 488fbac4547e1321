"""The services as processes, started as the chart says, with TLS to each other, to PostgreSQL and to MinIO.

The tests share one installation, and each leaves it running. The last one replaces its worker.
"""

import io
import json
import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest
import yaml
from PIL import Image

from slif.errors import UnavailableError
from slif.fluorescence.layer import PATTERN_LAYER
from slif.records.access import Caller
from slif.records.search import SearchRequest
from slif.search.engine import Engine
from slif.sources.loose import read_image
from slif.tasks import figure_tasks
from slif_services.rpc.client import Client
from slif_services.rpc.remote import RemoteAnalyser, RemoteQuery
from slif_services.rpc.settings import ServiceSettings
from tests.cluster import certificates
from tests.cluster.chart import CHART
from tests.cluster.collector import collector
from tests.cluster.faults import VICTIMS, calm_run, ingest_under_fire, stored_papers
from tests.cluster.installation import ANALYSERS, installed
from tests.cluster.prometheus import prometheus
from tests.servers import wait_until
from tests.support import EXAMPLES

pytestmark = [pytest.mark.cluster, pytest.mark.skipif(sys.platform != "linux", reason="needs 127.0.0.2")]

FIGURE = EXAMPLES / "lysosomes/figure1.jpg"
CAPTION = "(A) LAMP1 (green) in HeLa cells. (B) Uptake over time."


@pytest.fixture(scope="module")
def traces():
    with collector() as received:
        yield received


@pytest.fixture(scope="module")
def cluster(traces):
    settings = {"SLIF_OTLP_ENDPOINT": traces[0], "OTEL_BSP_SCHEDULE_DELAY": 500, "SLIF_TAKEOVER_SECONDS": 8}
    with installed(settings, tls=True) as installation:
        installation.pods["worker"].exec("slif", "ingest", EXAMPLES)
        yield installation


def analyze(cluster, caption=CAPTION):
    return cluster.http.post(
        "/v1/analyze", files={"image": (FIGURE.name, FIGURE.read_bytes())}, data={"caption": caption}
    )


def search(cluster, q):
    return cluster.http.get("/v1/search", params={"q": q}).raise_for_status().json()


@contextmanager
def connected(cluster, pod, **changes):
    gateway = cluster.pods["gateway"].env
    settings = {"service_token": gateway["SLIF_SERVICE_TOKEN"], "grpc_tls_ca": gateway["SLIF_GRPC_TLS_CA"]}
    with closing(Client(pod.address("grpc"), ServiceSettings(**settings | changes), urgent=True)) as client:
        yield client


def test_the_records_are_those_of_a_run_in_one_process(cluster, examples_store):
    expected = stored_papers(examples_store)
    assert stored_papers(cluster.store) == expected
    assert {figure.status for paper, _ in expected.values() for figure in paper.figures} == {"complete"}
    for name in ANALYSERS:
        assert cluster.pods[name].metric("slif_rpc_calls_total", method="analyse", code="OK") > 0


def test_every_query_replica_answers_as_the_local_search_does(cluster, examples_store):
    request = SearchRequest(caller=Caller(), q="LAMP1 OR type:gel")
    expected = Engine(examples_store).search(request)
    with cluster.replica("query", "127.0.0.2") as newcomer:
        for pod in (cluster.pods["query"], newcomer):
            with connected(cluster, pod) as client:
                assert RemoteQuery(client).search(request) == expected
    assert search(cluster, request.q)["total"] == expected.total > 0


def test_a_bad_query_is_the_callers_error_at_the_gateway(cluster):
    answer = cluster.http.get("/v1/search", params={"q": "type:blot-of-ink"})
    assert answer.status_code == 400
    assert "fluorescence" in answer.json()["detail"]


def test_a_posted_figure_is_analysed_as_in_one_process_and_not_kept(cluster, pool):
    before = {item.key for item in cluster.store.objects}
    figure = analyze(cluster).raise_for_status().json()
    (task,) = figure_tasks(read_image(FIGURE.read_bytes(), FIGURE.name, CAPTION))
    expected = pool.analyze(task).figure
    assert figure["status"] == "complete"
    assert [(text["text"], tuple(text["box"])) for text in figure["texts"]] == [(t.text, t.box) for t in expected.texts]
    assert [panel["label"] for panel in figure["panels"]] == [panel.label for panel in expected.panels]
    assert {item.key for item in cluster.store.objects} == before


def test_a_labs_paper_reaches_only_that_lab_through_any_gateway(cluster):
    key = cluster.pods["gateway"].exec("slif", "keys", "create", "a-lab", "--role", "submit").strip()
    with cluster.replica("gateway", "127.0.0.2") as second, cluster.client(second, key) as lab:
        posted = lab.post(
            "/v1/papers", files={"file": ("a.jpg", FIGURE.read_bytes())}, data={"caption": "Unpublished."}
        )
        job = posted.raise_for_status().headers["Location"]
        wait_until(lambda: lab.get(job).json()["state"] == "done", "the job")
        assert lab.get("/v1/search", params={"q": "unpublished"}).json()["total"] > 0
        assert search(cluster, "unpublished")["total"] == 0
        lab.delete(f"/v1/papers/{lab.get(job).json()['outcomes'][0]['paper_id']}").raise_for_status()
    request_id = posted.headers["X-Request-Id"]
    assert any(line.get("request_id") == request_id for line in cluster.pods["ocr"].logged())


def test_one_request_id_is_in_every_services_log_and_names_one_trace(cluster, traces):
    request_id = analyze(cluster).headers["X-Request-Id"]
    involved = {"gateway", "ocr", "caption-ner", "splitter", "panel-classifier"}

    def logging():
        return {
            line["service"]
            for pod in cluster.pods.values()
            for line in pod.logged()
            if line.get("request_id") == request_id
        }

    def trace():
        return {name.removeprefix("slif-"): span for name, span in traces[1] if span.trace_id.hex() == request_id}

    wait_until(lambda: logging() >= involved and set(trace()) >= involved, "the lines and spans", 30)
    assert trace()["gateway"].name == "POST /v1/analyze"
    assert trace()["ocr"].parent_span_id == trace()["gateway"].span_id


def test_grpc_needs_tls_from_the_right_authority_and_takes_a_renewed_certificate(cluster, tmp_path):
    pod = cluster.pods["splitter"]
    certificates.issue(tmp_path)
    for ca in (None, tmp_path / "ca.crt"):
        with connected(cluster, pod, grpc_tls_ca=ca) as client, pytest.raises(UnavailableError):
            _ = RemoteAnalyser("splitter", client).version
    mounted = Path(pod.env["SLIF_GRPC_TLS_CERT"]).parent
    shutil.copytree(tmp_path, mounted, dirs_exist_ok=True)
    try:
        with connected(cluster, pod, grpc_tls_ca=tmp_path / "ca.crt") as client:
            assert RemoteAnalyser("splitter", client).version
    finally:
        shutil.copytree(cluster.folder / "tls", mounted, dirs_exist_ok=True)


def test_a_refitted_model_reaches_a_running_service(cluster):
    def patterns():
        tiles = [tile for panel in analyze(cluster).json()["panels"] for tile in panel["tiles"]]
        return [(channel["pattern"], channel["confidence"]) for tile in tiles for channel in tile["channels"]]

    shipped, layer = patterns(), PATTERN_LAYER.shipped
    cluster.store.artefacts.publish(PATTERN_LAYER.artefact, replace(layer, weights=-layer.weights).to_bytes())
    try:
        wait_until(lambda: patterns() != shipped, "the new model", 30)
    finally:
        cluster.store.artefacts.activate(PATTERN_LAYER.artefact, None)
    wait_until(lambda: patterns() == shipped, "the old model", 30)


def test_the_dashboard_and_the_alerts_use_metrics_that_exist(cluster):
    panels = json.loads((CHART / "files/dashboard.json").read_text())["panels"]
    expressions = [target["expr"] for panel in panels for target in panel["targets"]]
    (group,) = yaml.safe_load((CHART / "files/alerts.yaml").read_text())["groups"]
    with prometheus(cluster.pods) as query:
        for expression in expressions:
            filled = expression.replace("$namespace", "default").replace("$__rate_interval", "1m")
            wait_until(lambda filled=filled: query(filled), f"data for {filled}", 60)
        for rule in group["rules"]:
            assert query(rule["expr"]) == [], f"{rule['alert']} holds for a healthy installation"
            assert all(query(metric) for metric in re.findall(r"slif_\w+", rule["expr"]))
        cluster.pods["axis-detector"].kill()
        (down,) = wait_until(lambda: query(group["rules"][0]["expr"]), "the alert's condition")
        cluster.pods["axis-detector"].start()
    assert down["metric"]["component"] == "axis-detector"


def test_sigterm_drains_and_search_goes_on_without_the_analyser(cluster):
    ocr = cluster.pods["ocr"]
    with ThreadPoolExecutor() as threads:
        begun = ocr.metric("slif_rpc_wait_seconds_count")
        answer = threads.submit(analyze, cluster)
        while ocr.metric("slif_rpc_wait_seconds_count") == begun:
            assert not answer.done()
        assert ocr.stop() == 0
    assert answer.result().json()["status"] == "complete"
    refused = analyze(cluster)
    assert (refused.status_code, "Retry-After" in refused.headers) == (503, True)
    assert search(cluster, "LAMP1")["total"] > 0
    assert cluster.pods["gateway"].passes("readinessProbe")
    ocr.start()


def test_without_the_object_store_a_service_is_alive_but_not_ready(cluster):
    cluster.minio.stop()
    probes = {
        name: [cluster.pods[name].passes(f"{kind}Probe") for kind in ("liveness", "readiness")]
        for name in ("ocr", "worker")
    }
    cluster.minio.start()
    assert probes == {"ocr": [True, False], "worker": [True, False]}
    assert cluster.pods["ocr"].passes("readinessProbe")


def test_the_worker_the_query_service_and_the_gateway_stop_in_good_order(cluster):
    pods = [cluster.pods[name] for name in ("worker", "query", "gateway")]
    assert [pod.stop() for pod in pods] == [0, 0, 0]
    for pod in pods:
        pod.launch()
    for pod in pods:
        assert pod.wait().logged()


def test_papers_end_stored_once_and_unchanged_though_every_part_is_killed(cluster, pool):
    documents = [_small_paper(number) for number in range(3 * len(VICTIMS))]
    earlier, unfinished = set(cluster.store.writer.all_ids()), {}
    jobs = ingest_under_fire(cluster, documents, unfinished.__setitem__)
    expected = calm_run(documents, pool)
    assert [job.state for job in jobs] == ["done"] * len(documents)
    assert {name: paper for name, paper in stored_papers(cluster.store).items() if name not in earlier} == expected
    assert unfinished["worker"] > 0
    found = partial(cluster.http.get, "/v1/search", params={"q": "stormy", "group": "papers"})
    wait_until(lambda: found().json().get("total") == len(documents), "the index to have every paper", 60)


def _small_paper(number):
    """Captions begin differently, or search would take the papers for versions of one."""
    with Image.open(FIGURE) as image:
        image.resize((500 + number, 500 * image.height // image.width)).save(data := io.BytesIO(), "JPEG")
    return read_image(data.getvalue(), f"{number}.jpg", f"Stormy day {number}. {CAPTION}")
