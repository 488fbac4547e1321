"""A client finds a new replica through DNS, as it does behind a headless Service."""

import socket
import struct
import sys
import threading
import time
from contextlib import closing, contextmanager
from socketserver import BaseRequestHandler, UDPServer

import pytest

from slif.records.captions import CaptionRequest, CaptionResult
from slif_services.rpc.client import Client
from slif_services.rpc.contract import ANALYSE
from slif_services.rpc.health import Health
from slif_services.rpc.server import RpcServer, Service
from slif_services.rpc.settings import ServiceSettings
from tests.servers import free_port

pytestmark = [pytest.mark.cluster, pytest.mark.skipif(sys.platform != "linux", reason="needs 127.0.0.2")]

METHOD = ANALYSE["caption-ner"]
HEADER_BYTES, TYPE_A = 12, b"\0\1"


@contextmanager
def name_server(addresses):
    """Its host:port. It gives these IPv4 addresses for any name."""

    class Answer(BaseRequestHandler):
        def handle(self):
            query, connection = self.request
            question = query[HEADER_BYTES : query.index(0, HEADER_BYTES) + 5]
            found = list(addresses) if question[-4:-2] == TYPE_A else []
            records = (struct.pack("!HHHIH4s", 0xC00C, 1, 1, 5, 4, socket.inet_aton(address)) for address in found)
            header = query[:2] + struct.pack("!5H", 0x8580, 1, len(found), 0, 0)
            connection.sendto(header + question + b"".join(records), self.client_address)

    with UDPServer(("127.0.0.1", 0), Answer) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"127.0.0.1:{server.server_address[1]}"
        finally:
            server.shutdown()


@contextmanager
def replica(host, port, addresses):
    """It gives its host as its version."""
    service = Service(METHOD.service, {METHOD: lambda _: CaptionResult()}, version=lambda: host)
    server = RpcServer(service, Health(), ServiceSettings(host=host, grpc_port=port))
    server.grpc.start()
    addresses.append(host)
    try:
        yield
    finally:
        server.grpc.stop(10).wait()


def test_a_new_replica_gets_its_share_within_ten_seconds_and_one_that_leaves_loses_no_call():
    port, addresses = free_port(), []
    with name_server(addresses) as dns, replica("127.0.0.1", port, addresses):
        client = Client(f"dns://{dns}/replicas.test.:{port}", ServiceSettings(), urgent=False)

        def answering(calls):
            return [client.call(METHOD, CaptionRequest(caption="")).version for _ in range(calls)]

        with closing(client):
            assert set(answering(4)) == {"127.0.0.1"}
            with replica("127.0.0.2", port, addresses):
                deadline = time.monotonic() + 10
                while answering(10).count("127.0.0.2") != 5:
                    assert time.monotonic() < deadline
                    time.sleep(0.1)
            assert set(answering(10)) == {"127.0.0.1"}
