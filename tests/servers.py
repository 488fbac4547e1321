"""Real servers on loopback, from the programs that `deploy/install-tools.sh` installs. A pytest plugin."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psycopg
import pytest

TOOLS = Path(__file__).parents[1] / ".tools" / "bin"
# PostgreSQL refuses to run as root.
POSTGRES_USER = "nobody" if os.geteuid() == 0 else None
_ports = iter(secrets.SystemRandom().sample(range(20_000, 32_000), 2000))


def tool(name):
    if not (TOOLS / name).exists():
        pytest.fail(f"{name} is not installed: run deploy/install-tools.sh", pytrace=False)
    return str(TOOLS / name)


def free_port():
    """Below the range from which outgoing connections take theirs, so it is still free when a server restarts."""
    while True:
        with suppress(OSError), socket.create_server(("127.0.0.1", next(_ports))) as listener:
            return listener.getsockname()[1]


def wait_until(condition, what, seconds=120):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what}")
        time.sleep(0.1)
    return value


def answers(url, **options):
    try:
        return httpx.get(url, trust_env=False, **options).is_success
    except httpx.TransportError:
        return False


@contextmanager
def scratch_folder(user=None):
    """Not under pytest's own folder, which no other user may enter."""
    with tempfile.TemporaryDirectory(prefix="slif-") as folder:
        if user:
            shutil.chown(folder, user)
        yield Path(folder)


class Server:
    """A process that can be stopped, killed and started again."""

    def __init__(self, command, log, ready=lambda: True, stop_signal=signal.SIGTERM, **options):
        self.command, self.log, self.ready = [str(word) for word in command], Path(log), ready
        self._stop_signal, self._options = stop_signal, options
        self.process = None

    def launch(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(self.command, stdout=log, stderr=log, **self._options)
        return self

    def wait(self):
        wait_until(lambda: self.process.poll() is not None or self.ready(), f"{self.command[0]} (see {self.log})")
        assert self.process.poll() is None, f"{' '.join(self.command)} ended:\n{self.log.read_text()[-3000:]}"
        return self

    def start(self):
        return self.launch().wait()

    def stop(self, how=None):
        """Its exit status."""
        self.process.send_signal(how or self._stop_signal)
        try:
            return self.process.wait(60)
        finally:
            self.process.kill()

    def kill(self):
        return self.stop(signal.SIGKILL)

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.kill()
            raise

    def __exit__(self, *_):
        self.stop()


class Postgres(Server):
    def __init__(self, folder, *settings):
        self.port, self.password = free_port(), secrets.token_hex(12)
        (folder / "password").write_text(self.password)
        options = {"user": POSTGRES_USER, "cwd": folder}
        initdb = [tool("initdb"), "data", "-U", "slif", "--pwfile=password", "--auth=password", "--no-sync"]
        subprocess.run([*initdb, "--encoding=UTF8", "--locale=C"], check=True, capture_output=True, **options)
        settings = ("listen_addresses=127.0.0.1", "unix_socket_directories=", "fsync=off", *settings)
        command = [tool("postgres"), "-D", "data", "-p", self.port, *(f"--{setting}" for setting in settings)]
        super().__init__(command, folder / "log", self._accepts, signal.SIGINT, **options)

    def url(self, database):
        return f"postgresql://slif:{self.password}@127.0.0.1:{self.port}/{database}"

    def create_database(self, name=None):
        """The URL of a new, empty database."""
        name = name or f"slif_{secrets.token_hex(6)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def _accepts(self):
        return subprocess.run([tool("pg_isready"), "-q", "-h", "127.0.0.1", "-p", str(self.port)]).returncode == 0


class Minio(Server):
    """`endpoint` is host:port, without TLS unless `folder` holds certs/public.crt and certs/private.key."""

    def __init__(self, folder):
        self.endpoint = f"127.0.0.1:{free_port()}"
        self.url = f"{'https' if (folder / 'certs/public.crt').exists() else 'http'}://{self.endpoint}"
        self.access_key, self.secret_key = "slif", secrets.token_hex(12)
        environment = {
            "HOME": str(folder),
            "MINIO_ROOT_USER": self.access_key,
            "MINIO_ROOT_PASSWORD": self.secret_key,
            "MINIO_UPDATE": "off",
            "MINIO_BROWSER": "off",
        }
        command = [tool("minio"), "server", folder / "data", "--address", self.endpoint]
        command += ["--certs-dir", folder / "certs"]
        super().__init__(command, folder / "log", self._accepts, env=environment)

    def _accepts(self):
        return answers(f"{self.url}/minio/health/cluster", verify=False)


@pytest.fixture(scope="session")
def postgres():
    with scratch_folder(POSTGRES_USER) as folder, Postgres(folder) as server:
        yield server


@pytest.fixture
def postgres_url(postgres):
    """`postgresql://...` of a new, empty database."""
    return postgres.create_database()


@pytest.fixture(scope="session")
def minio():
    """Has `endpoint` (host:port), `url`, `access_key` and `secret_key`, and no bucket."""
    with scratch_folder() as folder, Minio(folder) as server:
        yield server
