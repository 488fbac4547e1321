"""Gives each HTTP request its id, its span and its line in the log."""

import logging
import time

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from slif import tracing
from slif_services.observability.traces import span

PROBES = frozenset({"/healthz", "/readyz", "/metrics"})

log = logging.getLogger(__name__)


class RequestLog:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"] in PROBES:
            return await self._app(scope, receive, send)
        status, began = 500, time.monotonic()

        async def send_with_id(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                MutableHeaders(scope=message)["X-Request-Id"] = tracing.request_id()
            await send(message)

        with span(scope["method"], Headers(scope=scope).get("traceparent", "")) as outcome:
            try:
                return await self._app(scope, receive, send_with_id)
            finally:
                # The route, not the URL: what a lab searches for is its own affair.
                outcome.name = f"{scope['method']} {getattr(scope.get('route'), 'path', 'other')}"
                outcome.failed = status >= 500
                seconds = round(time.monotonic() - began, 4)
                log.info(outcome.name, extra={"fields": {"status": status, "seconds": seconds}})
