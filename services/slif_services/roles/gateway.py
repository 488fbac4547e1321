"""The gateway of a cluster: REST, SOAP and the pages, with the analysers and the search behind gRPC."""

from contextlib import ExitStack
from dataclasses import replace
from functools import partial

from slif.images import FigureImage
from slif.jobs.queue import JobQueue
from slif.pipeline import Analysis, FigureTask
from slif.pool import AnalysisPool
from slif.search.api import QueryApi
from slif.store.objects import Objects, temporary
from slif.store.store import Store
from slif_services.gateway import server
from slif_services.gateway.app import create_app
from slif_services.gateway.backend import Backend
from slif_services.gateway.settings import GatewaySettings
from slif_services.observability.requests import RequestLog
from slif_services.roles.parts import pool_analysers
from slif_services.roles.process import Process
from slif_services.rpc.client import Client
from slif_services.rpc.remote import RemoteQuery


class PostedFigurePool(AnalysisPool):
    """A posted figure is in the object store only while the analysers need it."""

    def __init__(self, objects: Objects) -> None:
        super().__init__(partial(pool_analysers, "gateway", urgent=True))
        self._objects = objects

    def _analyze(self, task: FigureTask) -> Analysis:
        if task.source.image is None:
            return super()._analyze(task)
        data = task.source.image.data
        with temporary(self._objects, data) as key:
            source = task.source.model_copy(update={"image": FigureImage.from_bytes(data, key)})
            return super()._analyze(replace(task, source=source))


def run(process: Process) -> None:
    settings = GatewaySettings()
    with ExitStack() as stack:
        store = stack.enter_context(process.patiently(Store))
        pool = stack.enter_context(PostedFigurePool(store.objects))
        app = create_app(Backend(store, JobQueue(store), pool, _query(process, store, stack)), settings)
        app.add_middleware(RequestLog)
        server.run(app, settings)


def _query(process: Process, store: Store, stack: ExitStack) -> QueryApi:
    if address := process.addresses.query_address:
        return RemoteQuery(Client(address, process.settings, urgent=True))
    from slif.search.engine import Engine

    engine = Engine(store)
    stack.enter_context(engine.following())
    return engine
