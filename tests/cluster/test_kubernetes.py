"""The chart against a real API server and its controllers."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.cluster.chart import CHART, IMAGE, by_kind
from tests.cluster.installation import SERVICES
from tests.cluster.kubernetes import control_plane
from tests.cluster.pods import secret_data
from tests.servers import wait_until

pytestmark = pytest.mark.cluster

OURS = "--selector=app.kubernetes.io/instance=trial"
KINDS = "deployments,statefulsets,services,jobs,hpa,pdb,networkpolicies,ingresses,secrets,pvc,pods"


def with_hook(kubernetes, *arguments, values=IMAGE):
    """Runs Helm, which waits for the migration, and reports that pod as done in the kubelet's place."""
    with ThreadPoolExecutor() as threads:
        running = threads.submit(kubernetes.helm, *arguments, "trial", CHART, "--timeout=2m", values=values)

        def hook():
            if running.done():
                pytest.fail(f"Helm did not wait for a migration:\n{running.result()}")
            return kubernetes.get(
                "pods", f"{OURS},app.kubernetes.io/component=migrate", "--field-selector=status.phase=Pending"
            )

        (pod,) = wait_until(hook, "the migration's pod")
        done = json.dumps({"status": {"phase": "Succeeded"}})
        kubernetes.kubectl("patch", "pod", pod["metadata"]["name"], "--subresource=status", "--patch", done)
        return running.result()


def test_install_upgrade_uninstall_and_install_again():
    with control_plane() as kubernetes:

        def ours():
            return by_kind(kubernetes.get(KINDS, OURS))

        kubernetes.kubectl("label", "namespace", "default", "pod-security.kubernetes.io/enforce=restricted")
        with pytest.raises(AssertionError, match="violates PodSecurity"):
            wait_until(lambda: kubernetes.get("serviceaccounts"), "the namespace's account")
            kubernetes.kubectl("run", "unrestricted", "--image=localhost/slif")

        notes = with_hook(kubernetes, "install")
        assert "deployment/trial-slif-gateway -- slif keys create" in notes
        # A pod exists only if it has passed the restricted level.
        wait_until(lambda: set(ours().get("Pod", ())) >= {*SERVICES, "postgresql", "minio"}, "a pod of everything")
        secrets = secret_data(ours()["Secret"]["secrets"])

        kubernetes.kubectl("scale", "deployment/trial-slif-ocr", "--replicas=3")
        changes = {
            "ingress": {"host": "slif.example.org"},
            "grpcTlsSecret": "tls",
            "services": {"caption-ner": {"replicas": 2}},
        }
        with_hook(kubernetes, "upgrade", values=IMAGE | changes)
        upgraded = ours()
        assert secret_data(upgraded["Secret"]["secrets"]) == secrets
        assert upgraded["Ingress"]["gateway"]["spec"]["tls"][0]["hosts"] == ["slif.example.org"]
        assert upgraded["Deployment"]["caption-ner"]["spec"]["replicas"] == 2
        assert upgraded["Deployment"]["ocr"]["spec"]["replicas"] == 3, "the autoscaler's number must stay"

        kubernetes.helm("uninstall", "trial")
        wait_until(lambda: set(ours()) == {"Secret", "PersistentVolumeClaim"}, "all but the data to go")

        kubernetes.helm("install", "trial", CHART, "--no-hooks", values=IMAGE)
        assert secret_data(ours()["Secret"]["secrets"]) == secrets
