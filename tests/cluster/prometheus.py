"""A real Prometheus that scrapes an installation as the chart's PodMonitor would, and loads the chart's alerts."""

import json
import signal
from contextlib import contextmanager

import httpx

from tests.cluster.chart import CHART
from tests.servers import Server, answers, free_port, scratch_folder, tool


@contextmanager
def prometheus(pods):
    """A function from a PromQL expression to its series."""
    targets = [
        {"targets": [pod.address("metrics")], "labels": {"component": name, "namespace": "default"}}
        for name, pod in pods.items()
    ]
    config = {
        "global": {"scrape_interval": "1s"},
        "rule_files": [str(CHART / "files/alerts.yaml")],
        "scrape_configs": [{"job_name": "slif", "static_configs": targets}],
    }
    address = f"127.0.0.1:{free_port()}"

    def query(expression):
        answer = httpx.get(f"http://{address}/api/v1/query", params={"query": expression}, trust_env=False)
        return answer.raise_for_status().json()["data"]["result"]

    with scratch_folder() as folder:
        (folder / "prometheus.yml").write_text(json.dumps(config))
        command = [tool("prometheus"), f"--web.listen-address={address}"]
        with Server(command, folder / "log", lambda: answers(f"http://{address}/-/ready"), signal.SIGKILL, cwd=folder):
            yield query
