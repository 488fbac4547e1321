"""Settings of the gRPC services and their clients."""

import re
from typing import Annotated

from pydantic import AfterValidator, FilePath, PositiveFloat, PositiveInt, SecretStr

from slif.errors import InputError
from slif.settings import Environment
from slif_services.gateway.settings import is_loopback


class ServiceSettings(Environment):
    host: str = "127.0.0.1"
    """The IP address that a service listens on."""
    grpc_port: int = 50051
    """The port of an analyser or of the query service."""
    health_port: int | None = None
    """A port that answers gRPC health checks and nothing else, without TLS, for Kubernetes' probes."""
    metrics_port: int | None = None
    """The port on which a service gives its Prometheus metrics."""
    service_token: SecretStr | None = None
    """The secret that services ask of each other. None of them listens beyond loopback without it."""
    grpc_tls_cert: FilePath | None = None
    """The PEM certificate of a gRPC server, which then accepts only TLS. It is read again when it is renewed."""
    grpc_tls_key: FilePath | None = None
    """The private key of that certificate."""
    grpc_tls_ca: FilePath | None = None
    """The PEM certificate of the authority that signed the servers' own. Clients then use only TLS."""
    grpc_deadline_seconds: PositiveFloat = 120
    """How long a call to an analyser may take, its wait included."""
    grpc_queue: PositiveInt = 16
    """Calls of jobs that may wait at one replica, and as many of posted figures. Others are turned away."""

    def address(self, port: int) -> str:
        return f"[{self.host}]:{port}" if ":" in self.host else f"{self.host}:{port}"

    @property
    def authorization(self) -> str:
        return f"Bearer {self.service_token.get_secret_value().strip()}" if self.service_token else ""

    def check_listener(self) -> None:
        if not self.service_token and not is_loopback(self.host):
            raise InputError(
                f"Anyone who reaches {self.host} could read private papers. "
                "Set SLIF_SERVICE_TOKEN to the same secret in every service."
            )
        if bool(self.grpc_tls_cert) != bool(self.grpc_tls_key):
            raise InputError("Set both SLIF_GRPC_TLS_CERT and SLIF_GRPC_TLS_KEY, or neither.")


def _host_and_port(address: str) -> str:
    if not re.fullmatch(r"([\w.-]+|\[[0-9a-fA-F:]+\]):\d{1,5}", address):
        raise ValueError("write it as host:port")
    return address


Address = Annotated[str, AfterValidator(_host_and_port)]


class Addresses(Environment):
    """Calls go in turn to every IP address of the host. What has no address runs inside the worker or gateway."""

    ocr_address: Address | None = None
    """`host:port` of the OCR service. Without it, OCR runs inside the worker and the gateway."""
    caption_ner_address: Address | None = None
    """The same for the caption analyser."""
    splitter_address: Address | None = None
    """The same for the splitter."""
    panel_classifier_address: Address | None = None
    """The same for the panel classifier."""
    subcellular_location_address: Address | None = None
    """The same for the location analyser."""
    axis_detector_address: Address | None = None
    """The same for the axis detector."""
    query_address: Address | None = None
    """`host:port` of the query service. Without it, the gateway keeps an index of its own."""

    def of(self, service: str) -> str | None:
        address: str | None = getattr(self, f"{service.replace('-', '_')}_address")
        return address
