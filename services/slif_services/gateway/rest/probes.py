"""For load balancers and monitoring. The two probes need no key and do not count against a rate limit."""

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from slif.records.access import Caller
from slif.records.search import SearchRequest
from slif_services.gateway.context import Admin, Visit

router = APIRouter(tags=["probes"])


@router.get("/healthz")
async def healthz() -> dict[str, str]:
    """The process answers."""
    return {"status": "ok"}


@router.get("/readyz")
def readyz(request: Request) -> dict[str, str]:
    """The database and the search answer. Analysers are not asked, since search goes on without them."""
    backend = Visit.of(request).gateway.backend
    backend.store.changes.head()
    backend.query.search(SearchRequest(caller=Caller(), q="paper:none", limit=1, facets=False))
    return {"status": "ok"}


@router.get("/metrics", response_class=Response, responses={200: {"content": {"text/plain": {}}}})
def metrics(_: Admin) -> Response:
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)
