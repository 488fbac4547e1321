"""The chart's nine services as processes on loopback, with a PostgreSQL and a MinIO of their own."""

import shutil
import signal
from contextlib import ExitStack, contextmanager

import httpx

from slif.stages import STAGES
from slif.store.settings import StoreSettings
from slif.store.store import Store
from tests.cluster import certificates
from tests.cluster.chart import render
from tests.cluster.pods import Pod, secret_data
from tests.servers import POSTGRES_USER, Minio, Postgres, free_port, scratch_folder

ANALYSERS = [stage.name for stage in STAGES]
SERVICES = [*ANALYSERS, "query", "worker", "gateway"]
TLS_SECRET = "certificates"


class Installation:
    def __init__(self, stack, settings, tls, services):
        self._stack = stack
        self.folder = stack.enter_context(scratch_folder())
        files = certificates.issue(self.folder / "tls") if tls else {}
        self.postgres = stack.enter_context(_postgres(stack.enter_context(scratch_folder(POSTGRES_USER)), files))
        self.minio = stack.enter_context(_minio(self.folder / "minio", files))
        self.manifests = render(self._values(settings, tls))
        secret = self.manifests["Secret"]["secrets"]
        self._secrets = {secret["metadata"]["name"]: secret_data(secret), TLS_SECRET: files}
        migration = self._pod("Job", "migrate")
        migration.exec(*migration.command)
        self.pods = {name: self._pod("Deployment", name) for name in services}
        for pod in self.pods.values():
            stack.callback(_end, pod.launch())
        for pod in self.pods.values():
            pod.wait()
        if gateway := self.pods.get("gateway"):
            self.http = stack.enter_context(self.client(gateway, gateway.env["SLIF_ADMIN_KEY"]))
        self.worker_environment = self._pod("Deployment", "worker").env
        self.store = stack.enter_context(Store(self._store_settings()))

    def client(self, gateway, key):
        headers = {"Authorization": f"Bearer {key}"}
        return httpx.Client(base_url=f"http://{gateway.address('http')}", headers=headers, timeout=120, trust_env=False)

    def replica(self, name, host):
        """A further pod, not yet started."""
        self._stack.callback(_end, pod := self._pod("Deployment", name, host))
        return pod

    def _pod(self, kind, name, host=None):
        spec = self.manifests[kind][name]["spec"]["template"]["spec"]
        return Pod(spec, self._secrets, self.folder / f"{name}-{host or 'first'}", host)

    def _values(self, settings, tls):
        secret = TLS_SECRET if tls else ""
        keys = {"accessKey": self.minio.access_key, "secretKey": self.minio.secret_key}
        ports = {name: {"ports": {port: free_port() for port in ("main", "health", "metrics")}} for name in SERVICES}
        return {
            # Any name under .localhost is loopback, so the services' own names work without DNS.
            "clusterDomain": "localhost",
            "listenAddress": "127.0.0.1",
            "services": ports,
            "settings": settings,
            "grpcTlsSecret": secret,
            "database": {"bundled": False, "url": self.postgres.create_database(), "caSecret": secret},
            "s3": {"bundled": False, "endpoint": self.minio.endpoint, "tls": tls, "caSecret": secret, **keys},
        }

    def _store_settings(self):
        variables = self.worker_environment.items()
        given = {name.removeprefix("SLIF_").lower(): value for name, value in variables if value}
        known = {name: value for name, value in given.items() if name in StoreSettings.model_fields}
        return StoreSettings(**known | {"data_dir": self.folder / "observer"})


@contextmanager
def installed(settings=None, tls=False, services=SERVICES):
    with ExitStack() as stack:
        yield Installation(stack, settings or {}, tls, services)


def _end(pod):
    if pod.process:
        pod.stop(signal.SIGKILL)


def _postgres(folder, files):
    if not files:
        return Postgres(folder, "max_connections=300")
    for name in ("tls.crt", "tls.key"):
        (folder / name).touch(0o600)
        (folder / name).write_bytes(files[name])
        if POSTGRES_USER:
            shutil.chown(folder / name, POSTGRES_USER)
    (folder / "hba").write_text("hostssl all all 127.0.0.1/32 password\n")
    paths = {"ssl_cert_file": "tls.crt", "ssl_key_file": "tls.key", "hba_file": "hba"}
    return Postgres(folder, "max_connections=300", "ssl=on", *(f"{key}={folder / name}" for key, name in paths.items()))


def _minio(folder, files):
    (folder / "certs").mkdir(parents=True)
    if files:
        (folder / "certs/public.crt").write_bytes(files["tls.crt"])
        (folder / "certs/private.key").write_bytes(files["tls.key"])
    return Minio(folder)
