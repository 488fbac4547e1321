"""Runs the app under uvicorn."""

import gc
import os
import signal
import socket
import sys

import uvicorn
from starlette.types import ASGIApp

from slif.errors import SlifError
from slif_services.gateway.settings import GatewaySettings

DRAIN_SECONDS = 25
KEEP_ALIVE_SECONDS = 75
"""Longer than load balancers keep an idle connection, so that they close it first."""


def listen(settings: GatewaySettings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        listener = socket.create_server((settings.host, settings.port), family=family)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else str(error)
        raise SlifError(f"cannot listen on {settings.host} port {settings.port}: {cause}") from error
    # Connections inherit this; without it a reply's body can wait 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def make_server(app: ASGIApp, settings: GatewaySettings) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,  # Queries tell what a lab works on.
        server_header=False,
        ws="none",
        forwarded_allow_ips=settings.trusted_proxies,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=DRAIN_SECONDS,
    )
    return uvicorn.Server(config)


def run(app: ASGIApp, settings: GatewaySettings, *, announce: bool = False) -> None:
    """Returns after SIGINT or SIGTERM, once the requests in hand are answered."""
    server = make_server(app, settings)
    # Uvicorn raises the signal again when it is done, which would end the process before its parts are closed.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: setattr(server, "should_exit", True))
    with listen(settings) as listener:
        if announce:
            print(f"SLIF is at {url_of(listener)} (Ctrl+C stops it)", file=sys.stderr, flush=True)
        # What start-up made stays for good; a collection that went through it all would hold up a request.
        gc.freeze()
        server.run([listener])
