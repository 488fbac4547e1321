"""The HTTP meaning of every error, alike for REST, SOAP and the pages."""

from collections.abc import Iterable, Mapping
from http import HTTPStatus
from typing import Any

from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from slif.errors import (
    ForbiddenError,
    InputError,
    LimitError,
    NotFoundError,
    OverloadedError,
    SlifError,
    UnavailableError,
)

RETRY_SECONDS = 5
STATUSES: dict[type[SlifError], HTTPStatus] = {
    LimitError: HTTPStatus(413),
    InputError: HTTPStatus.BAD_REQUEST,
    NotFoundError: HTTPStatus.NOT_FOUND,
    ForbiddenError: HTTPStatus.FORBIDDEN,
}


def needs_key(detail: str) -> HTTPException:
    return HTTPException(HTTPStatus.UNAUTHORIZED, detail, {"WWW-Authenticate": "Bearer"})


def too_busy(detail: str, seconds: int = RETRY_SECONDS) -> HTTPException:
    return HTTPException(HTTPStatus.TOO_MANY_REQUESTS, detail, {"Retry-After": str(seconds)})


def refusal_for(error: Exception) -> HTTPException:
    """Faults of ours get a fixed text, since theirs may name hosts and paths."""
    if isinstance(error, HTTPException):
        return error
    if isinstance(error, RequestValidationError):
        return HTTPException(HTTPStatus.BAD_REQUEST, _describe(error.errors(), skip=1))
    if isinstance(error, ClientDisconnect):
        return HTTPException(HTTPStatus.BAD_REQUEST, "the request was cut short")
    if isinstance(error, OverloadedError):
        return too_busy(str(error))
    if isinstance(error, UnavailableError):
        detail = "a service behind the gateway is down or overloaded; try again shortly"
        return HTTPException(HTTPStatus.SERVICE_UNAVAILABLE, detail, {"Retry-After": str(RETRY_SECONDS)})
    for kind, status in STATUSES.items():
        if isinstance(error, kind):
            return HTTPException(status, str(error))
    return HTTPException(HTTPStatus.INTERNAL_SERVER_ERROR, "something went wrong here; the server's log has the cause")


def as_input_error(error: ValidationError) -> InputError:
    return InputError(_describe(error.errors()))


def _describe(errors: Iterable[Mapping[str, Any]], skip: int = 0) -> str:
    return "; ".join(f"{'.'.join(map(str, error['loc'][skip:])) or 'body'}: {error['msg']}" for error in errors)
