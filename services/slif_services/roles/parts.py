"""The analysers of a worker or a gateway: remote where an address is set, else its own."""

from contextlib import suppress
from functools import cached_property

from slif.analyser import Artefact, Artefacts
from slif.errors import NotFoundError
from slif.pipeline import Analysers
from slif.stages import STAGES
from slif.store.objects import Objects
from slif_services.observability.logs import log_as_json
from slif_services.rpc.client import Client
from slif_services.rpc.remote import RemoteAnalyser
from slif_services.rpc.settings import Addresses, ServiceSettings


class LazyArtefacts:
    """Opens the store at first use, so that a thousand OCR replicas hold no database connection."""

    def active(self, name: str) -> Artefact | None:
        return self._stored.active(name)

    @cached_property
    def _stored(self) -> Artefacts:
        from slif.store.store import Store

        return Store().artefacts


def cluster_analysers(urgent: bool) -> Analysers:
    addresses, settings, artefacts = Addresses(), ServiceSettings(), LazyArtefacts()
    return {
        stage.name: RemoteAnalyser(stage.name, Client(address, settings, urgent))
        if (address := addresses.of(stage.name))
        else stage.load(artefacts)
        for stage in STAGES
    }


def pool_analysers(service: str, urgent: bool) -> Analysers:
    """Called once in each process of a pool."""
    log_as_json(service)
    return cluster_analysers(urgent)


def check_objects(objects: Objects) -> None:
    """Raises `UnavailableError` when the object store does not answer."""
    with suppress(NotFoundError):
        objects.get("probe")
