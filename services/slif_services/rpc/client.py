"""Calls a service's replicas in turn, with a deadline, and raises what the function over there raised."""

import logging
import random
import time
from collections import Counter
from typing import Any, NamedTuple

import grpc

from slif import tracing
from slif.errors import LimitError, SlifError, UnavailableError
from slif.records.base import Record
from slif_services.rpc import contract
from slif_services.rpc.contract import Method
from slif_services.rpc.convert import decode, encode
from slif_services.rpc.replicas import Replicas
from slif_services.rpc.settings import ServiceSettings
from slif_services.rpc.status import error_of

URGENT_PATIENCE_SECONDS = 2
BULK_PATIENCE_SECONDS = 15
FIRST_PAUSE_SECONDS = 0.02
LONGEST_PAUSE_SECONDS = 1.0
MAX_CASUALTIES = 3
"""A request is blamed once so many replicas have died or hung while they worked on it."""

log = logging.getLogger(__name__)


class Answer(NamedTuple):
    result: Any
    version: str


class Client:
    """Thread-safe. An urgent client has a person waiting: its calls go first, and it gives up sooner."""

    def __init__(self, address: str, settings: ServiceSettings, urgent: bool) -> None:
        self._replicas, self._settings, self._urgent = Replicas(address, settings), settings, urgent
        self._casualties: Counter[int] = Counter()

    def close(self) -> None:
        self._replicas.close()

    def call(self, method: Method, request: Record, deadline: float | None = None) -> Answer:
        """Every call is free of side effects, so one that finds a replica down or busy goes on to the next."""
        payload = encode(request)
        if len(payload) > contract.MAX_MESSAGE_BYTES:
            raise LimitError(f"The request to {method.service} is over {contract.MAX_MESSAGE_BYTES >> 20} MiB.")
        give_up = time.monotonic() + (URGENT_PATIENCE_SECONDS if self._urgent else BULK_PATIENCE_SECONDS)
        pause = FIRST_PAUSE_SECONDS
        while True:
            try:
                return self._attempt(method, payload, deadline or self._settings.grpc_deadline_seconds)
            except UnavailableError as error:
                if time.monotonic() + pause > give_up:
                    log.warning("%s %s", error, " ".join(getattr(error, "__notes__", [])))
                    raise
            time.sleep(random.uniform(pause / 2, pause))
            pause = min(2 * pause, LONGEST_PAUSE_SECONDS)

    def _attempt(self, method: Method, payload: bytes, deadline: float) -> Answer:
        if (channel := self._replicas.channel()) is None:
            raise self._unavailable(method, "no replica is ready", "the name has no address")
        stub: grpc.UnaryUnaryMultiCallable[bytes, bytes]
        stub = channel.unary_unary(f"/{method.proto_service}/{method.proto_name}")
        try:
            data, call = stub.with_call(payload, deadline, self._metadata())
        except grpc.RpcError as failure:
            raise self._error(method, payload, failure) from None
        version = _table(call.trailing_metadata()).get(contract.VERSION, b"")
        return Answer(decode(data, method.result_type), version.decode())

    def _metadata(self) -> tuple[tuple[str, str], ...]:
        values = {
            contract.AUTHORIZATION: self._settings.authorization,
            contract.TRACEPARENT: tracing.current(),
            contract.URGENT: "1" if self._urgent else "",
        }
        return tuple((key, value) for key, value in values.items() if value)

    def _error(self, method: Method, payload: bytes, failure: Any) -> Exception:
        if kind := _table(failure.trailing_metadata()).get(contract.ERROR):
            return error_of(kind, failure.details())
        if contract.STARTED in _table(failure.initial_metadata()):
            self._casualties[hash(payload)] += 1
            if self._casualties[hash(payload)] >= MAX_CASUALTIES:
                return SlifError(f"The {method.service} service died or hung {MAX_CASUALTIES} times on this input.")
        return self._unavailable(method, failure.code().name, failure.details())

    def _unavailable(self, method: Method, cause: str, details: str) -> UnavailableError:
        """The message may reach a user; addresses are for the log alone."""
        error = UnavailableError(f"The {method.service} service did not answer ({cause}).")
        error.add_note(f"{self._replicas.address}: {details}")
        return error


def _table(metadata: Any) -> dict[str, Any]:
    return dict(metadata or ())
