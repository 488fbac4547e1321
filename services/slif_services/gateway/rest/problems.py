"""Errors as RFC 9457 problem documents."""

from http import HTTPStatus
from typing import Any

from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.responses import Response

MEDIA_TYPE = "application/problem+json"


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    detail: str
    position: int | None = None


_CONTENT = {MEDIA_TYPE: {"schema": Problem.model_json_schema()}}
DOCUMENTED: dict[int | str, dict[str, Any]] = {
    "4XX": {"description": "Refused. With 429, `Retry-After` says when to come again.", "content": _CONTENT},
    "503": {"description": "A service behind the gateway is down.", "content": _CONTENT},
}


def problem_response(refusal: HTTPException, position: int | None = None) -> Response:
    """`position` is where a query went wrong."""
    status = HTTPStatus(refusal.status_code)
    problem = Problem(title=status.phrase, status=status, detail=refusal.detail, position=position)
    return Response(problem.model_dump_json(exclude_none=True), status, refusal.headers, MEDIA_TYPE)
