"""What a route may ask for in its signature."""

from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, Request, Security
from fastapi.security import HTTPBearer

from slif.records.access import Caller, Role
from slif.store.keys import Keys
from slif_services.gateway.access import Access, require
from slif_services.gateway.analyst import Analyst
from slif_services.gateway.backend import Backend
from slif_services.gateway.library import Library
from slif_services.gateway.licences import Licences
from slif_services.gateway.pictures import Pictures
from slif_services.gateway.settings import GatewaySettings
from slif_services.gateway.throttle import Slots

# Only describes the scheme in OpenAPI: the gate has read the key already.
BEARER = HTTPBearer(auto_error=False, description="A key from `slif keys create`. Public papers are read without one.")


class Gateway:
    """What all requests share."""

    def __init__(self, backend: Backend, settings: GatewaySettings) -> None:
        self.backend = backend
        self.settings = settings
        self.access = Access(Keys(backend.store.database), settings)
        self.licences = Licences(settings.withheld_licenses, backend.store.papers)
        self.pictures = Pictures(backend.store.objects)
        self.analyses = Slots(settings.max_analyses, "analyses")


@dataclass(frozen=True)
class Visit:
    """One request's caller. The role is checked where a part of the gateway is handed out."""

    gateway: Gateway
    caller: Caller
    root: str
    """The gateway's URL as this caller knows it, without a closing slash."""

    @classmethod
    def of(cls, request: Request) -> "Visit":
        gateway: Gateway = request.app.state.gateway
        return cls(gateway, request.state.caller, str(gateway.settings.public_url or request.base_url).rstrip("/"))

    @property
    def library(self) -> Library:
        backend = self.gateway.backend
        return Library(backend.store.papers, backend.query, self.gateway.licences, require(self.caller, "read"))

    @contextmanager
    def analyst(self) -> Iterator[Analyst]:
        require(self.caller, "submit")
        with self.gateway.analyses.hold():
            yield Analyst(self.gateway.backend.pool)


# These are coroutines only so that FastAPI does not send each to a thread.
async def _visit(request: Request, _: Annotated[object, Security(BEARER)]) -> Visit:
    return Visit.of(request)


Visiting = Annotated[Visit, Depends(_visit)]


async def _backend(visit: Visiting) -> Backend:
    return visit.gateway.backend


async def _library(visit: Visiting) -> Library:
    return visit.library


async def _analyst(visit: Visiting) -> AsyncIterator[Analyst]:
    with visit.analyst() as analyst:
        yield analyst


def _with_role(role: Role) -> Any:
    async def caller(visit: Visiting) -> Caller:
        return require(visit.caller, role)

    return Depends(caller)


Services = Annotated[Backend, Depends(_backend)]
Reading = Annotated[Library, Depends(_library)]
Analysing = Annotated[Analyst, Depends(_analyst)]
Reader = Annotated[Caller, _with_role("read")]
Submitter = Annotated[Caller, _with_role("submit")]
Curator = Annotated[Caller, _with_role("curate")]
Admin = Annotated[Caller, _with_role("admin")]
