"""Puts the gateway together."""

import logging
from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from slif.errors import SlifError
from slif.search.language import QueryError
from slif.sources.limits import MB
from slif_services.gateway.backend import Backend
from slif_services.gateway.context import Gateway
from slif_services.gateway.gate import Gate
from slif_services.gateway.metrics import Measured
from slif_services.gateway.refusals import refusal_for
from slif_services.gateway.rest import analysis, curation, locations, probes, problems, records, search, submissions
from slif_services.gateway.settings import GatewaySettings
from slif_services.gateway.soap import routes as soap
from slif_services.gateway.soap.envelope import fault_response
from slif_services.gateway.web import routes as web
from slif_services.gateway.web.rendering import compile_templates, error_page

REST = (search, records, locations, analysis, submissions, curation, probes)
DESCRIPTION = "Search the figures of biomedical papers panel by panel. The SOAP service is described at `/soap?wsdl`."

log = logging.getLogger(__name__)


def create_app(backend: Backend, settings: GatewaySettings | None = None) -> FastAPI:
    settings = settings or GatewaySettings()
    gateway = Gateway(backend, settings)
    gateway.access.check_start()
    app = FastAPI(
        title="SLIF",
        version=version("slif"),
        description=DESCRIPTION,
        # FastAPI's own documentation pages load scripts from another site, and its own spans would hold the queries.
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.gateway = gateway
    for module in REST:
        app.include_router(module.router, responses=problems.DOCUMENTED)
    app.include_router(soap.router)
    app.include_router(web.router)
    app.mount("/static", StaticFiles(packages=[("slif_services.gateway.web", "static")]))
    compile_templates()
    for kind in (SlifError, HTTPException, RequestValidationError, ClientDisconnect, Exception):
        app.add_exception_handler(kind, refuse)
    app.add_middleware(Gate, access=gateway.access, max_body=settings.max_upload_mb * MB, refuse=refuse)
    app.add_middleware(Measured)
    return app


def refuse(request: Request, error: Exception) -> Response:
    """A SOAP fault, a page or a problem document: whichever the caller can read."""
    refusal = refusal_for(error)
    if refusal.status_code >= 500 and isinstance(error, SlifError):  # Uvicorn logs the others.
        log.error("%s", error)
    path, position = request.scope["path"], error.position if isinstance(error, QueryError) else None
    if path.rstrip("/") == "/soap":
        return fault_response(refusal)
    if "text/html" in request.headers.get("accept", "") and not path.startswith("/v1/"):
        return error_page(request, refusal, position)
    return problems.problem_response(refusal, position)
