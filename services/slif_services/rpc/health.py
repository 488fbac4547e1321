"""The standard gRPC health check, answered by looking rather than from a stored flag."""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from threading import Lock
from typing import Any

import grpc
from grpc_health.v1 import health_pb2, health_pb2_grpc

from slif.errors import UnavailableError

LIVENESS = "liveness"
"""The service name that asks whether a restart would help. Any other name asks whether calls would succeed."""
CHECK_WAIT_SECONDS = 2

log = logging.getLogger(__name__)


def _nothing() -> None:
    pass


@dataclass
class Health:
    """Each check raises `UnavailableError` with the reason."""

    ready: Callable[[], object] = _nothing
    alive: Callable[[], object] = _nothing
    serving: bool = False
    """False while the service starts or drains."""
    _checking: Lock = field(default_factory=Lock)

    def check(self, request: Any, _: grpc.ServicerContext) -> Any:
        response = health_pb2.HealthCheckResponse
        return response(status=response.SERVING if self._passes(request.service) else response.NOT_SERVING)

    def _passes(self, service: str) -> bool:
        if service != LIVENESS and not self.serving:
            return False
        try:
            self.alive()
            if service != LIVENESS:
                self._check_ready()
        except UnavailableError as error:
            log.warning("A health check failed: %s", error)
            return False
        return True

    def _check_ready(self) -> None:
        """One at a time: checks that hang on a silent database must leave threads to answer for liveness."""
        if not self._checking.acquire(timeout=CHECK_WAIT_SECONDS):
            raise UnavailableError("An earlier check has not returned.")
        try:
            self.ready()
        finally:
            self._checking.release()

    def add_to(self, server: grpc.Server) -> None:
        servicer = health_pb2_grpc.HealthServicer()
        servicer.Check = self.check
        health_pb2_grpc.add_HealthServicer_to_server(servicer, server)


def health_server(health: Health, address: str) -> grpc.Server:
    """With threads of its own, so that a busy service still answers its probes."""
    server = grpc.server(ThreadPoolExecutor(8), options=[("grpc.so_reuseport", 0)], maximum_concurrent_rpcs=8)
    health.add_to(server)
    server.add_insecure_port(address)
    return server
