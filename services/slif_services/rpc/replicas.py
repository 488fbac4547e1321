"""A channel to every replica behind a name.

gRPC looks a name up again only when a connection ends, so it would miss new replicas. Ending connections on purpose
costs a handshake for every pair of client and replica; here the name is looked up instead, and connections stay.
"""

import json
import socket
import time

import grpc

from slif_services.rpc.settings import ServiceSettings

LOOKUP_SECONDS = 3
OPTIONS = [
    ("grpc.service_config", json.dumps({"loadBalancingConfig": [{"round_robin": {}}]})),
    ("grpc.initial_reconnect_backoff_ms", 200),
    ("grpc.max_reconnect_backoff_ms", 2000),
    # Despite its name, this is how long a connection may take to open.
    ("grpc.min_reconnect_backoff_ms", 5000),
    ("grpc.max_receive_message_length", -1),
    # Pings find a node that vanished without closing its connections.
    ("grpc.keepalive_time_ms", 10_000),
    ("grpc.keepalive_timeout_ms", 20_000),
    ("grpc.http2.max_pings_without_data", 0),
    ("grpc.enable_http_proxy", 0),
]


class Replicas:
    def __init__(self, address: str, settings: ServiceSettings) -> None:
        host, _, self._port = address.rpartition(":")
        self.address, self._host = address, host.strip("[]")
        self._authority = settings.grpc_tls_ca and settings.grpc_tls_ca.read_bytes()
        self._addresses: list[str] = []
        self._channel: grpc.Channel | None = None
        self._next_lookup = 0.0

    def channel(self) -> grpc.Channel | None:
        """None until the name has had an address. If a later lookup fails, the replicas known so far serve on."""
        if self._channel is None or time.monotonic() > self._next_lookup:
            self._next_lookup = time.monotonic() + LOOKUP_SECONDS
            if (found := addresses_of(self._host)) and found != self._addresses:
                # The old channel closes itself when its last call has ended.
                self._channel, self._addresses = self._open(found), found
        return self._channel

    def close(self) -> None:
        if self._channel:
            self._channel.close()

    def _open(self, addresses: list[str]) -> grpc.Channel:
        scheme, form = ("ipv6", "[{}]:{}") if ":" in addresses[0] else ("ipv4", "{}:{}")
        target = f"{scheme}:{','.join(form.format(address, self._port) for address in addresses)}"
        # A certificate is checked against the name, not against the address.
        options = [*OPTIONS, ("grpc.default_authority", self.address)]
        if self._authority:
            return grpc.secure_channel(target, grpc.ssl_channel_credentials(self._authority), options)
        return grpc.insecure_channel(target, options)


def addresses_of(host: str) -> list[str]:
    """Its IPv4 addresses, or else its IPv6 ones. Names under .localhost are loopback (RFC 6761)."""
    if host.endswith(".localhost"):
        return ["127.0.0.1"]
    try:
        found = {str(entry[4][0]) for entry in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)}
    except OSError:
        return []
    return sorted({address for address in found if ":" not in address} or found)
