"""Serves functions from record to record over gRPC."""

import hmac
import logging
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import grpc
from google.protobuf.message import DecodeError
from prometheus_client import Counter, Gauge, Histogram
from pydantic import ValidationError

from slif.errors import InputError, SlifError, UnavailableError
from slif.records.base import Record
from slif_services.observability.traces import span
from slif_services.rpc import contract
from slif_services.rpc.admission import Admission
from slif_services.rpc.contract import Method
from slif_services.rpc.convert import decode, encode
from slif_services.rpc.health import Health
from slif_services.rpc.settings import ServiceSettings
from slif_services.rpc.status import status_of

Functions = Mapping[Method, Callable[[Any], Record]]

SPARE_THREADS = 8
"""For the calls that take no place in the line: refusals, versions and health checks."""
OPTIONS = [
    ("grpc.max_receive_message_length", contract.MAX_MESSAGE_BYTES),
    ("grpc.so_reuseport", 0),
    ("grpc.http2.min_ping_interval_without_data_ms", 5000),
]

_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 120)
CALLS = Counter("slif_rpc_calls", "Calls answered, by status code", ["stage", "method", "code"])
WORK = Histogram("slif_rpc_work_seconds", "Time spent on a call, without its wait", ["stage"], buckets=_BUCKETS)
WAIT = Histogram("slif_rpc_wait_seconds", "Time that a call waited for its turn", ["stage", "lane"], buckets=_BUCKETS)
WAITING = Gauge("slif_rpc_waiting", "Calls waiting for their turn", ["stage"])

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Service:
    name: str
    functions: Functions
    at_once: int = 1
    fetch: Callable[[str], bytes] | None = None
    """Gives an image from its key."""
    version: Callable[[], str] = str
    """Sent with each answer."""


class RpcServer:
    def __init__(self, service: Service, health: Health, settings: ServiceSettings) -> None:
        settings.check_listener()
        self._service, self._settings = service, settings
        self._admission = Admission(service.at_once, settings.grpc_queue)
        WAITING.labels(service.name).set_function(lambda: self._admission.waiting)
        threads = self._admission.capacity + SPARE_THREADS
        handlers = [self._handler(method) for method in service.functions]
        self.grpc = grpc.server(ThreadPoolExecutor(threads), handlers, options=OPTIONS, maximum_concurrent_rpcs=threads)
        health.alive = self._check_progress
        health.add_to(self.grpc)
        self.port = _listen(self.grpc, settings)

    def _check_progress(self) -> None:
        if (seconds := self._admission.longest_running) > self._settings.grpc_deadline_seconds:
            raise UnavailableError(f"A call has been running for {seconds:.0f} s.")

    def _handler(self, method: Method) -> grpc.GenericRpcHandler:
        handler: grpc.RpcMethodHandler[bytes, bytes] = grpc.unary_unary_rpc_method_handler(partial(self._call, method))
        return grpc.method_handlers_generic_handler(method.proto_service, {method.proto_name: handler})

    def _call(self, method: Method, payload: bytes, context: grpc.ServicerContext) -> bytes:
        metadata = {key: str(value) for key, value in context.invocation_metadata()}
        expected = self._settings.authorization
        if expected and not hmac.compare_digest(metadata.get(contract.AUTHORIZATION, "").encode(), expected.encode()):
            CALLS.labels(method.service, method.name, "UNAUTHENTICATED").inc()
            context.abort(grpc.StatusCode.UNAUTHENTICATED, "SLIF_SERVICE_TOKEN is not that of this service")
        with _reported(method, context, metadata.get(contract.TRACEPARENT, "")):
            if method.name == "describe":
                return encode(self._service.functions[method](self._parse(method, payload)))
            return self._work(method, payload, context, contract.URGENT in metadata)
        return b""

    def _work(self, method: Method, payload: bytes, context: grpc.ServicerContext, urgent: bool) -> bytes:
        with self._admission.place(urgent):
            request = self._parse(method, payload)
            arrived = time.monotonic()
            with self._admission.turn(urgent), WORK.labels(method.service).time():
                WAIT.labels(method.service, "urgent" if urgent else "bulk").observe(time.monotonic() - arrived)
                if not context.is_active():
                    raise UnavailableError("The caller stopped waiting.")
                context.send_initial_metadata(((contract.STARTED, "1"),))
                context.set_trailing_metadata(((contract.VERSION, self._service.version().encode()),))
                return encode(self._service.functions[method](request))

    def _parse(self, method: Method, payload: bytes) -> Record:
        try:
            request = decode(payload, method.request_type, self._service.fetch)
        except (DecodeError, ValidationError) as error:
            raise InputError(f"Not a valid {method.request_type.__name__}: {error}") from error
        if image := getattr(request, "image", None):
            _ = image.data  # Fetched while another call has the processor.
        return request


@contextmanager
def _reported(method: Method, context: grpc.ServicerContext, traceparent: str) -> Iterator[None]:
    """Turns an exception into the call's status, and counts, logs and traces the call."""
    code, began = grpc.StatusCode.OK, time.monotonic()
    with span(f"{method.proto_service}/{method.proto_name}", traceparent) as outcome:
        try:
            yield
        except Exception as error:
            code, kind, details = status_of(error)
            if not isinstance(error, SlifError):
                log.exception("%s failed", method.name)
            context.set_trailing_metadata(((contract.ERROR, kind),))
            context.set_code(code)
            context.set_details(details)
        outcome.failed = code != grpc.StatusCode.OK
        CALLS.labels(method.service, method.name, code.name).inc()
        log.info(method.name, extra={"fields": {"code": code.name, "seconds": round(time.monotonic() - began, 4)}})


def _listen(server: grpc.Server, settings: ServiceSettings) -> int:
    address = settings.address(settings.grpc_port)
    try:
        if settings.grpc_tls_key and settings.grpc_tls_cert:
            return server.add_secure_port(address, _credentials(settings.grpc_tls_key, settings.grpc_tls_cert))
        return server.add_insecure_port(address)
    except RuntimeError as error:
        raise InputError(f"Cannot listen on {address}: the port is taken, or the certificate is not valid.") from error


def _credentials(key: Path, certificate: Path) -> grpc.ServerCredentials:
    def read() -> grpc.ServerCertificateConfiguration:
        return grpc.ssl_server_certificate_configuration([(key.read_bytes(), certificate.read_bytes())])

    return grpc.dynamic_ssl_server_credentials(read(), read)
