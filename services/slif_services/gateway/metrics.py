"""Counts and times requests by route."""

import time

from prometheus_client import Counter, Histogram
from starlette.types import ASGIApp, Message, Receive, Scope, Send

METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE")
REQUESTS = Counter("slif_http_requests", "HTTP requests", ["method", "route", "status"])
SECONDS = Histogram("slif_http_request_seconds", "Time to answer an HTTP request", ["route"])


class Measured:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        status, start = 500, time.perf_counter()

        async def sending(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            return await self._app(scope, receive, sending)
        finally:
            # Labels are routes' templates, never paths, which hold private ids.
            route = getattr(scope.get("route"), "path", "other")
            REQUESTS.labels(scope["method"] if scope["method"] in METHODS else "other", route, status).inc()
            SECONDS.labels(route).observe(time.perf_counter() - start)
