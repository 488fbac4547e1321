import socket
import sys
from contextlib import ExitStack

import pytest

from slif_services.rpc import client as client_module
from slif_services.rpc.client import Client
from slif_services.rpc.contract import ANALYSE
from slif_services.rpc.health import Health
from slif_services.rpc.server import RpcServer, Service
from slif_services.rpc.settings import ServiceSettings
from tests.servers import free_port


@pytest.fixture
def serve():
    """Starts a gRPC server in this process, with a function of the test's as its caption analyser."""
    with ExitStack() as stack:

        def start(function, health=None, version="1", **settings):
            service = Service("caption-ner", {ANALYSE["caption-ner"]: function}, version=lambda: version)
            server = RpcServer(service, health or Health(serving=True), ServiceSettings(**{"grpc_port": 0} | settings))
            server.grpc.start()
            stack.callback(lambda: server.grpc.stop(None).wait())
            return server

        yield start


@pytest.fixture
def behind_one_name(serve, monkeypatch):
    """Starts a replica of `replicas.test` on a loopback address of its own. They all have the same port."""
    if sys.platform != "linux":
        pytest.skip("needs 127.0.0.2")
    port, hosts, look_up = free_port(), [], socket.getaddrinfo

    def with_test_name(name, *arguments, **options):
        names = hosts if name == "replicas.test" else [name]
        return [entry for host in names for entry in look_up(host, *arguments, **options)]

    def start(function):
        host = f"127.0.0.{len(hosts) + 1}"
        server = serve(function, version=host, host=host, grpc_port=port)
        hosts.append(host)
        return server

    monkeypatch.setattr(socket, "getaddrinfo", with_test_name)
    start.address, start.hosts = f"replicas.test:{port}", hosts
    return start


@pytest.fixture
def connect(monkeypatch):
    monkeypatch.setattr(client_module, "BULK_PATIENCE_SECONDS", 0)
    monkeypatch.setattr(client_module, "URGENT_PATIENCE_SECONDS", 0)
    with ExitStack() as stack:

        def client(server, urgent=False, **settings):
            address = server if isinstance(server, str) else f"127.0.0.1:{server.port}"
            opened = Client(address, ServiceSettings(**settings), urgent)
            stack.callback(opened.close)
            return opened

        yield client
