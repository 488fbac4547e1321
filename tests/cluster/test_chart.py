"""What the chart and the Compose file render to."""

import json
import os
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from slif.settings import Environment
from slif_services.cli.commands.service import command
from tests.cluster.chart import CHART, IMAGE, ChartError, container_of, helm, render
from tests.cluster.installation import ANALYSERS, SERVICES
from tests.cluster.pods import secret_data
from tests.servers import tool
from tests.support import ROOT

pytestmark = pytest.mark.cluster

EXAMPLES = sorted((CHART / "examples").glob("*.yaml"))
OWN_STORES = {
    "database": {"bundled": False, "url": "postgresql://slif:secret@db/slif"},
    "s3": {"bundled": False, "endpoint": "s3", "accessKey": "access", "secretKey": "secret"},
}


@pytest.fixture(scope="module")
def default():
    return render()


@pytest.fixture(scope="module")
def everything():
    return render({}, *EXAMPLES)


def variables(workload):
    return {
        variable["name"]: variable.get("value", variable.get("valueFrom")) for variable in container_of(workload)["env"]
    }


def known_settings():
    for module in ("slif.inference", "slif.pool", "slif_services.gateway.settings", "slif_services.roles.parts"):
        import_module(module)
    return {f"SLIF_{name.upper()}" for kind in Environment.__subclasses__() for name in kind.model_fields}


def test_the_chart_lints():
    assert "0 chart(s) failed" in helm("lint", "--strict", CHART, values=IMAGE)


def test_there_is_a_deployment_for_every_service_that_the_command_knows(default):
    assert set(default["Deployment"]) == set(command.params[0].type.choices) == set(SERVICES)
    assert set(default["HorizontalPodAutoscaler"]) == {"ocr", "splitter", "panel-classifier"}


def test_every_variable_is_a_setting(default, everything):
    for manifests in (default, everything):
        rendered = {name for workload in manifests["Deployment"].values() for name in variables(workload)}
        assert {name for name in rendered if name.startswith("SLIF_")} <= known_settings()


def test_clients_reach_each_grpc_service_by_a_headless_name(default):
    for name in [*ANALYSERS, "query"]:
        service = default["Service"][name]
        address = f"{service['metadata']['name']}.default.svc.cluster.local:{service['spec']['ports'][0]['port']}"
        assert service["spec"]["clusterIP"] == "None"
        assert service["spec"]["selector"] == default["Deployment"][name]["spec"]["template"]["metadata"]["labels"]
        assert address in variables(default["Deployment"]["gateway"]).values()


def test_there_is_no_default_password(default):
    first, second = (secret_data(manifests["Secret"]["secrets"]) for manifests in (default, render()))
    assert [key for key in first if first[key] == second[key]] == ["s3-access-key"]


def test_credentials_are_in_the_secret_alone():
    manifests = render(OWN_STORES)
    assert "StatefulSet" not in manifests
    assert b":secret@" in secret_data(manifests.pop("Secret")["secrets"])["database-url"]
    assert ":secret@" not in json.dumps(manifests)
    assert '"secret"' not in json.dumps(manifests)


def test_only_grpc_servers_get_the_private_key_and_only_the_gateway_the_admin_key(everything):
    having = {
        word: {name for name, found in everything["Deployment"].items() if word in json.dumps(found)}
        for word in ("tls.key", "admin-key")
    }
    assert having == {"tls.key": {*ANALYSERS, "query"}, "admin-key": {"gateway"}}


def test_only_the_gateway_is_open_to_all(default):
    def callers(name):
        rule = default["NetworkPolicy"][name]["spec"]["ingress"][0]
        return [peer["podSelector"]["matchExpressions"][0]["values"] for peer in rule["from"]]

    policies = default["NetworkPolicy"]
    assert set(policies) == {*default["Deployment"], *default["StatefulSet"], *default["Job"]}
    unguarded = [
        (name, rule["ports"])
        for name in policies
        for rule in policies[name]["spec"].get("ingress", [])
        if not rule.get("from")
    ]
    assert unguarded == [("gateway", [{"port": 8000}])]
    assert (callers("query"), callers("ocr")) == ([["gateway"]], [["gateway", "worker"]])
    assert set(*callers("postgresql")) == set(*callers("minio")) == {*SERVICES, "migrate"}


def test_keda_takes_the_place_of_the_cpu_autoscaler_and_may_reach_the_database():
    manifests = render({}, CHART / "examples/bulk-ingest.yaml")
    assert set(manifests["ScaledObject"]) == {"worker"}
    assert set(manifests["HorizontalPodAutoscaler"]) == set(ANALYSERS)
    assert "keda" in json.dumps(manifests["NetworkPolicy"]["postgresql"])


def test_a_services_own_values_win_even_when_they_are_zero_or_false():
    own = {"replicas": 0, "autoscaling": {"enabled": False}, "settings": {"SLIF_THREADS": 3, "SLIF_S3_TLS": False}}
    shared = {"defaults": {"autoscaling": {"enabled": True}}, "settings": {"SLIF_THREADS": 2, "SLIF_GRPC_QUEUE": 10**6}}
    splitter = render({"services": {"splitter": own}} | shared | OWN_STORES)["Deployment"]["splitter"]
    assert splitter["spec"]["replicas"] == 0
    assert (
        variables(splitter).items()
        >= {"SLIF_THREADS": "3", "SLIF_S3_TLS": "false", "SLIF_GRPC_QUEUE": "1000000"}.items()
    )


def test_the_longest_release_name_gives_valid_and_distinct_names():
    names = [service["metadata"]["name"] for service in render(release="a" * 53)["Service"].values()]
    assert max(map(len, names)) <= 63
    assert len(set(names)) == len(names)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"image": {"repository": ""}}, "Set image.repository"),
        ({"database": {"url": "postgresql://db/slif"}}, "also set database.bundled=false"),
        ({"database": {"bundled": False}}, "set database.url"),
        ({"s3": {"endpoint": "s3"}}, "also set s3.bundled=false"),
        ({"s3": {"bundled": False, "endpoint": "s3"}}, "s3.secretKey"),
        ({"s3": OWN_STORES["s3"] | {"endpoint": "https://s3"}}, "host or host:port"),
        (OWN_STORES | {"existingSecret": "mine"}, "belong in that Secret"),
        ({"services": {"ocr": {"replicas": 99}}}, "autoscaling.maxReplicas"),
        ({"defaults": {"resources": {"limits": {"cpu": None}}}}, "needs resources.limits.cpu"),
        ({"services": {"orc": {}}}, "orc"),
        ({"services": {"ocr": {"replica": 2}}}, "replica"),
    ],
)
def test_a_wrong_value_is_named(values, message):
    with pytest.raises(ChartError, match=message):
        render(values)


def test_the_dockerfile_lints():
    hadolint = Path(sys.executable).with_name("hadolint")
    done = subprocess.run([hadolint, ROOT / "deploy/Dockerfile"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_compose_has_every_service_and_starts_only_with_secrets_of_its_own(tmp_path):
    deploy = shutil.copytree(ROOT / "deploy", tmp_path / "deploy", ignore=shutil.ignore_patterns(".env"))

    def config():
        arguments = [tool("docker-compose"), "--file", deploy / "compose.yaml", "config", "--format=json"]
        return subprocess.run(arguments, capture_output=True, text=True, env={"PATH": os.defpath})

    assert "run deploy/make-secrets.sh first" in config().stderr
    subprocess.run([deploy / "make-secrets.sh"], check=True, capture_output=True)
    first = config().stdout
    subprocess.run([deploy / "make-secrets.sh"], check=True, capture_output=True)
    assert config().stdout == first
    assert (deploy / ".env").stat().st_mode & 0o077 == 0

    services = json.loads(first)["services"]
    assert {name: services[name]["command"] for name in SERVICES} == {name: ["service", name] for name in SERVICES}
    assert {variable for name in SERVICES for variable in services[name]["environment"]} <= known_settings()
    assert [port["host_ip"] for service in services.values() for port in service.get("ports", [])] == ["127.0.0.1"]
