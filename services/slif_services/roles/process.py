"""What every service does besides its own work: logs, traces, metrics, probes, and stopping in good order."""

import logging
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

from prometheus_client import start_http_server

from slif.errors import InputError, UnavailableError
from slif_services.observability import traces
from slif_services.observability.logs import log_as_json
from slif_services.rpc.health import Health, health_server
from slif_services.rpc.server import RpcServer, Service
from slif_services.rpc.settings import Addresses, ServiceSettings

T = TypeVar("T")

DRAIN_SECONDS = 25
RETRY_SECONDS = 1

log = logging.getLogger(__name__)


class StoppedError(Exception):
    """Told to stop before it had started."""


@dataclass
class Process:
    settings: ServiceSettings
    addresses: Addresses
    """Read here so that a wrong one stops the service, rather than failing its jobs."""
    health: Health = field(default_factory=Health)
    stopping: threading.Event = field(default_factory=threading.Event)

    def patiently(self, step: Callable[[], T]) -> T:
        """Waits for the database and the object store, so that services may start in any order."""
        while not self.stopping.is_set():
            try:
                return step()
            except UnavailableError as error:
                log.warning("Waiting to start: %s", error)
                self.stopping.wait(RETRY_SECONDS)
        raise StoppedError

    def wait(self) -> None:
        """Reports itself ready until SIGTERM."""
        self.health.serving = True
        log.info("Ready")
        self.stopping.wait()
        self.health.serving = False
        log.info("Draining")

    def serve(self, service: Service) -> None:
        server = RpcServer(service, self.health, self.settings)
        server.grpc.start()
        self.wait()
        server.grpc.stop(DRAIN_SECONDS).wait()


@contextmanager
def running(name: str) -> Iterator[Process]:
    log_as_json(name)
    process = Process(ServiceSettings(), Addresses())
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: process.stopping.set())
    with ExitStack() as stack:
        stack.enter_context(traces.exported(name))
        _open_side_ports(process, stack)
        try:
            yield process
        except StoppedError:
            log.info("Stopped before it was ready")


def _open_side_ports(process: Process, stack: ExitStack) -> None:
    settings = process.settings
    try:
        if settings.health_port:
            server = health_server(process.health, settings.address(settings.health_port))
            server.start()
            stack.callback(server.stop, None)
        if settings.metrics_port:
            start_http_server(settings.metrics_port, settings.host)
    except (OSError, RuntimeError) as error:
        raise InputError(f"Cannot listen on SLIF_HEALTH_PORT or SLIF_METRICS_PORT: {error}") from error
