"""A real gateway on a free port, and clients of it."""

import threading
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field

import httpx
import zeep

from slif.jobs.queue import JobQueue
from slif.search.engine import Engine
from slif.store.keys import Keys
from slif.store.settings import StoreSettings
from slif.store.store import Store
from slif_services.gateway.app import create_app
from slif_services.gateway.backend import Backend
from slif_services.gateway.server import listen, make_server, url_of
from slif_services.gateway.settings import GatewaySettings
from tests.gateway import corpus


@dataclass
class Site:
    url: str
    app: object
    backend: Backend
    closing: ExitStack
    http: httpx.Client = field(init=False)

    def __post_init__(self):
        self.http = self.client()

    def key(self, owner, role="submit"):
        return Keys(self.backend.store.database).create(owner, role)

    def client(self, key=None):
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        client = httpx.Client(base_url=self.url, headers=headers, timeout=120, verify=False, trust_env=False)
        return self.closing.enter_context(client)

    def soap(self, key=None):
        client = self.closing.enter_context(zeep.Client(f"{self.url}/soap?wsdl"))
        if key:
            client.transport.session.headers["Authorization"] = f"Bearer {key}"
        return client.service


@contextmanager
def serving(folder, pool, *, filled=True, **settings):
    settings = GatewaySettings(port=0, **settings)
    with Store(StoreSettings.in_folder(folder)) as store, listen(settings) as listener, ExitStack() as closing:
        if filled:
            corpus.fill(store)
        backend = Backend(store, JobQueue(store), pool, Engine(store))
        app = create_app(backend, settings)
        server = make_server(app, settings)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            with closing:
                yield Site(url_of(listener), app, backend, closing)
        finally:
            server.should_exit = True
            thread.join()
