"""Errors cross gRPC as themselves: a status code for any client, and their class and attributes for ours."""

import json
from collections.abc import Iterator

import grpc

from slif import errors

MAX_DETAILS_BYTES = 2000
"""Details travel in a header, escaped to three times their size at worst, and clients drop headers past 8 KiB."""

_CODES = {
    errors.LimitError: grpc.StatusCode.OUT_OF_RANGE,
    errors.InputError: grpc.StatusCode.INVALID_ARGUMENT,
    errors.NotFoundError: grpc.StatusCode.NOT_FOUND,
    errors.ForbiddenError: grpc.StatusCode.PERMISSION_DENIED,
    errors.OverloadedError: grpc.StatusCode.RESOURCE_EXHAUSTED,
    errors.UnavailableError: grpc.StatusCode.UNAVAILABLE,
    errors.SlifError: grpc.StatusCode.FAILED_PRECONDITION,
}


class RemoteError(Exception):
    """A fault in another service, whose log has the traceback."""


def status_of(error: Exception) -> tuple[grpc.StatusCode, str, str]:
    """The code, what `error_of` needs to know of the class, and the details."""
    lineage = type(error).__mro__
    code = next((_CODES[kind] for kind in lineage if kind in _CODES), grpc.StatusCode.INTERNAL)
    numbers = {name: value for name, value in vars(error).items() if isinstance(value, int | float)}
    kind = json.dumps({"classes": [kind.__name__ for kind in lineage], "attributes": numbers})
    message = str(error) or type(error).__name__
    return code, kind, message.encode(errors="replace")[:MAX_DETAILS_BYTES].decode(errors="ignore")


def error_of(kind: str, details: str) -> Exception:
    """Of the nearest class that this process knows."""
    sent = json.loads(kind)
    known = {subclass.__name__: subclass for subclass in _with_subclasses(errors.SlifError)}
    nearest = next((known[name] for name in sent["classes"] if name in known), RemoteError)
    error = nearest.__new__(nearest, details)
    vars(error).update(sent["attributes"])
    return error


def _with_subclasses(base: type[Exception]) -> Iterator[type[Exception]]:
    yield base
    for subclass in base.__subclasses__():
        yield from _with_subclasses(subclass)
