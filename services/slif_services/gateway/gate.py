"""The middleware that every request passes before any of its body is read."""

from collections.abc import Callable
from contextlib import ExitStack

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from slif.errors import LimitError, SlifError
from slif.records.access import Caller
from slif.sources.limits import MB
from slif_services.gateway.access import Access, require
from slif_services.gateway.refusals import refusal_for
from slif_services.gateway.throttle import Slots

SMALL_BODY = 1 * MB
MAX_LARGE_BODIES = 8
UNCOUNTED = ("/healthz", "/readyz", "/static/")
SAFETY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "private, no-cache",
}


class Gate:
    def __init__(
        self, app: ASGIApp, access: Access, max_body: int, refuse: Callable[[Request, Exception], Response]
    ) -> None:
        self._app = app
        self._access = access
        self._max_body = max_body
        self._refuse = refuse
        self._large_bodies = Slots(MAX_LARGE_BODIES, "large uploads")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request, send = Request(scope), _with_safety_headers(send)
        request.state.caller = Caller(roles=[])
        with ExitStack() as held:
            try:
                self._access.check_source(request)
                if not scope["path"].startswith(UNCOUNTED):
                    request.state.caller = await run_in_threadpool(self._access.admit, request)
                receive = self._limited(request, receive, held)
            except (SlifError, HTTPException) as error:
                return await self._refuse(request, error)(scope, receive, send)
            return await self._app(scope, receive, send)

    def _limited(self, request: Request, receive: Receive, held: ExitStack) -> Receive:
        """Checks the stated length at once, and the true one as the body arrives."""
        received, has_slot = 0, False

        def check(size: int) -> None:
            nonlocal has_slot
            self._check_size(size, request.state.caller)
            if size > SMALL_BODY and not has_slot:
                held.enter_context(self._large_bodies.hold())
                has_slot = True

        async def counting() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            try:
                check(received)
            except SlifError as error:  # FastAPI lets only an HTTPException out of its body parser.
                raise refusal_for(error) from error
            return message

        check(int(request.headers.get("content-length", 0)))
        return counting

    def _check_size(self, size: int, caller: Caller) -> None:
        if size > SMALL_BODY:
            require(caller, "submit")
        if size > self._max_body:
            raise LimitError(f"the request is larger than the limit of {self._max_body // MB:,} MB")


def _with_safety_headers(send: Send) -> Send:
    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            for name, value in SAFETY_HEADERS.items():
                headers.setdefault(name, value)
        await send(message)

    return sending
