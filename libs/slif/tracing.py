"""The request that the running code serves. It is one string, so that it can follow the work to any process."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_traceparent: ContextVar[str] = ContextVar("traceparent", default="")


def current() -> str:
    """A W3C `traceparent`, or "" outside any request."""
    return _traceparent.get()


def request_id() -> str:
    """The trace id: the same in every service that works for this request."""
    return current()[3:35]


@contextmanager
def resumed(traceparent: str) -> Iterator[None]:
    """Goes on with a request that began elsewhere, or begins one when given ""."""
    token = _traceparent.set(traceparent or f"00-{secrets.token_hex(16)}-{secrets.token_hex(8)}-00")
    try:
        yield
    finally:
        _traceparent.reset(token)
