"""A span for each request that a service answers. Spans go to OpenTelemetry only when an endpoint is set."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pydantic import Field

from slif import tracing
from slif.errors import InputError
from slif.settings import Environment

if TYPE_CHECKING:
    from opentelemetry.trace import Tracer

_TRACEPARENT = re.compile(r"00-(?!0{32})[0-9a-f]{32}-[0-9a-f]{16}-[0-9a-f]{2}")
_tracer: "Tracer | None" = None


class TraceSettings(Environment):
    otlp_endpoint: str | None = None
    """Your OpenTelemetry collector, such as `http://collector:4318`. Without it, no trace is sent anywhere."""
    trace_share: float = Field(default=1.0, ge=0, le=1)
    """The share of requests that are traced. Give every service the same."""


@dataclass
class Outcome:
    name: str
    failed: bool = False


@contextmanager
def exported(service: str) -> Iterator[None]:
    global _tracer
    settings = TraceSettings()
    if not settings.otlp_endpoint:
        yield
        return
    try:
        from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
        from opentelemetry.sdk.resources import Resource
        from opentelemetry.sdk.trace import TracerProvider, export, sampling
    except ImportError as error:
        raise InputError("SLIF_OTLP_ENDPOINT needs SLIF's `tracing` extra: pip install '.[tracing]'") from error

    resource = Resource.create({"service.name": f"slif-{service}"})
    provider = TracerProvider(sampling.TraceIdRatioBased(settings.trace_share), resource)
    exporter = OTLPSpanExporter(f"{settings.otlp_endpoint.rstrip('/')}/v1/traces")
    provider.add_span_processor(export.BatchSpanProcessor(exporter))
    _tracer = provider.get_tracer("slif")
    try:
        yield
    finally:
        _tracer = None
        provider.shutdown()


@contextmanager
def span(name: str, traceparent: str) -> Iterator[Outcome]:
    """Goes on with the caller's request, or begins one when `traceparent` is not well formed."""
    parent = traceparent if _TRACEPARENT.fullmatch(traceparent) else ""
    outcome = Outcome(name)
    if _tracer is None:
        with tracing.resumed(parent):
            yield outcome
    else:
        with _recorded(_tracer, outcome, parent):
            yield outcome


@contextmanager
def _recorded(tracer: "Tracer", outcome: Outcome, parent: str) -> Iterator[None]:
    from opentelemetry.trace import SpanKind, StatusCode
    from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

    propagator, carrier = TraceContextTextMapPropagator(), {"traceparent": parent}
    with tracer.start_as_current_span(outcome.name, propagator.extract(carrier), SpanKind.SERVER) as recorded:
        propagator.inject(carrier)
        with tracing.resumed(carrier["traceparent"]):
            yield
        recorded.update_name(outcome.name)
        if outcome.failed:
            recorded.set_status(StatusCode.ERROR)
