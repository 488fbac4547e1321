"""Renders the Helm chart."""

import json
import subprocess

import yaml

from tests.servers import tool
from tests.support import ROOT

CHART = ROOT / "helm/slif"
IMAGE = {"image": {"repository": "localhost/slif"}}


class ChartError(Exception):
    pass


def helm(*arguments, values=None, env=None):
    given = ["--values", "-"] if values is not None else []
    command = [tool("helm"), *map(str, arguments), *given]
    done = subprocess.run(command, input=json.dumps(values), capture_output=True, text=True, env=env)
    if done.returncode:
        raise ChartError(done.stderr)
    return done.stdout


def render(values=None, *files, release="slif"):
    """The manifests, by kind and then by component."""
    options = [word for file in files for word in ("--values", file)]
    text = helm("template", release, CHART, *options, values=IMAGE | (values or {}))
    return by_kind(filter(None, yaml.safe_load_all(text)))


def by_kind(manifests):
    found = {}
    for manifest in manifests:
        found.setdefault(manifest["kind"], {})[manifest["metadata"]["labels"]["app.kubernetes.io/component"]] = manifest
    return found


def container_of(workload):
    return workload["spec"]["template"]["spec"]["containers"][0]
