"""A Kubernetes control plane on loopback. It has no kubelet, so pods are made and checked but never run."""

import json
import secrets
import signal
import subprocess
from contextlib import ExitStack, contextmanager

from tests.cluster import certificates
from tests.cluster.chart import helm
from tests.servers import Server, answers, free_port, scratch_folder, tool

CONTROLLERS = "deployment,replicaset,statefulset,job,serviceaccount,disruption,garbagecollector"


class Kubernetes:
    def __init__(self, folder):
        self._env = {"KUBECONFIG": str(folder / "kubeconfig"), "HOME": str(folder)}

    def kubectl(self, *arguments):
        done = subprocess.run([tool("kubectl"), *arguments], env=self._env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def get(self, kinds, *options):
        return json.loads(self.kubectl("get", kinds, *options, "--output=json"))["items"]

    def helm(self, *arguments, values=None):
        return helm(*arguments, values=values, env=self._env)


@contextmanager
def control_plane():
    with ExitStack() as stack:
        folder = stack.enter_context(scratch_folder())
        certificates.issue(folder)
        etcd, port, token = f"http://127.0.0.1:{free_port()}", free_port(), secrets.token_hex()
        (folder / "tokens").write_text(f"{token},tests,tests,system:masters\n")
        (folder / "kubeconfig").write_text(_kubeconfig(port, token))

        def start(name, options, ready):
            server = Server([tool(name), *options.split()], folder / f"{name}.log", ready, signal.SIGKILL, cwd=folder)
            stack.enter_context(server)

        start(
            "etcd",
            f"--listen-client-urls={etcd} --advertise-client-urls={etcd}"
            f" --listen-peer-urls=http://127.0.0.1:{free_port()}",
            lambda: answers(f"{etcd}/health"),
        )
        start(
            "kube-apiserver",
            f"--etcd-servers={etcd} --bind-address=127.0.0.1 --advertise-address=127.0.0.1 --secure-port={port}"
            " --tls-cert-file=tls.crt --tls-private-key-file=tls.key --token-auth-file=tokens"
            " --service-account-issuer=tests --service-account-key-file=tls.crt"
            " --service-account-signing-key-file=tls.key --service-cluster-ip-range=10.0.0.0/24"
            " --endpoint-reconciler-type=none --disable-admission-plugins=StorageObjectInUseProtection",
            lambda: answers(
                f"https://127.0.0.1:{port}/readyz", verify=False, headers={"Authorization": f"Bearer {token}"}
            ),
        )
        options = f"--kubeconfig=kubeconfig --secure-port=0 --leader-elect=false --controllers={CONTROLLERS}"
        start("kube-controller-manager", options, lambda: True)
        yield Kubernetes(folder)


def _kubeconfig(port, token):
    cluster = {"server": f"https://127.0.0.1:{port}", "certificate-authority": "ca.crt"}
    return json.dumps(
        {
            "apiVersion": "v1",
            "kind": "Config",
            "clusters": [{"name": "tests", "cluster": cluster}],
            "users": [{"name": "tests", "user": {"token": token}}],
            "contexts": [{"name": "tests", "context": {"cluster": "tests", "user": "tests"}}],
            "current-context": "tests",
        }
    )
