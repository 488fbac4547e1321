"""Stands in for the kubelet: runs a pod's container as a process, with the arguments and variables of its manifest."""

import base64
import json
import math
import os
import subprocess
import sys
from pathlib import Path

import httpx
from prometheus_client.parser import text_string_to_metric_families

from tests.servers import Server, answers
from tests.services.probes import is_serving

# What deploy/Dockerfile sets.
ENTRYPOINT = ["slif"]
IMAGE_ENVIRONMENT = {
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.defpath}",
    "OMP_NUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "2",
}


def secret_data(manifest):
    return {key: base64.b64decode(value) for key, value in manifest["data"].items()}


class Pod(Server):
    """Volumes become folders under `folder`, and a variable that names a mounted path is changed to match."""

    def __init__(self, spec, secrets, folder, host=None):
        """A further replica needs a `host` of its own, such as 127.0.0.2, as it would have in a cluster."""
        (self.container,), self._secrets = spec["containers"], secrets
        volumes = {volume["name"]: volume for volume in spec["volumes"]}
        mounts = {mount["mountPath"]: volumes[mount["name"]] for mount in self.container["volumeMounts"]}
        for path, volume in mounts.items():
            self._mount(volume, Path(f"{folder}{path}"))
        values = {variable["name"]: self._value(variable) for variable in self.container["env"]}
        self.env = {
            name: f"{folder}{value}" if value.startswith(tuple(mounts)) else value for name, value in values.items()
        }
        self.env |= IMAGE_ENVIRONMENT | ({"SLIF_HOST": host} if host else {})
        command = [*ENTRYPOINT, *self.container["args"]]
        super().__init__(command, folder / "log", lambda: self.passes("readinessProbe"), env=self.env, cwd=folder)

    def address(self, port_name):
        port = next(port["containerPort"] for port in self.container["ports"] if port["name"] == port_name)
        return f"{self.env['SLIF_HOST']}:{port}"

    def passes(self, probe_name):
        probe, host = self.container[probe_name], self.env["SLIF_HOST"]
        if check := probe.get("grpc"):
            return is_serving(f"{host}:{check['port']}", check.get("service", ""))
        return answers(f"http://{host}:{probe['httpGet']['port']}{probe['httpGet']['path']}")

    def exec(self, *command):
        """As `kubectl exec` would."""
        done = subprocess.run(list(map(str, command)), env=self.env, capture_output=True, text=True, timeout=900)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def logged(self):
        return [json.loads(line) for line in self.log.read_text().splitlines()]

    def metric(self, name, **labels):
        """The sum of the samples that have these labels."""
        text = httpx.get(f"http://{self.address('metrics')}/metrics", trust_env=False, timeout=30).text
        samples = (sample for family in text_string_to_metric_families(text) for sample in family.samples)
        return sum(
            sample.value for sample in samples if sample.name == name and labels.items() <= sample.labels.items()
        )

    def _mount(self, volume, target):
        target.mkdir(parents=True, exist_ok=True)
        for item in volume.get("secret", {}).get("items", []):
            (target / item["path"]).write_bytes(self._secrets[volume["secret"]["secretName"]][item["key"]])

    def _value(self, variable):
        match variable.get("valueFrom"):
            case {"secretKeyRef": {"name": name, "key": key}}:
                return self._secrets[name][key].decode()
            case {"resourceFieldRef": {"resource": "limits.cpu"}}:
                limit = str(self.container["resources"]["limits"]["cpu"])
                return str(math.ceil(float(limit.replace("m", "e-3"))))
            case None:
                return variable.get("value", "")
        raise ValueError(f"No kubelet here knows {variable}")
