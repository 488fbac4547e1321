"""Which calls exist. `proto/slif/v1/services.proto` says the same to other languages."""

from typing import NamedTuple, get_type_hints

from pydantic.alias_generators import to_pascal

from slif.records.base import Record
from slif.search.api import QueryApi
from slif.stages import STAGES

PACKAGE = "slif.v1"
QUERY = "query"
MAX_MESSAGE_BYTES = 64 * 2**20

# Metadata of a call, and of its answer.
AUTHORIZATION = "authorization"
TRACEPARENT = "traceparent"
URGENT = "slif-urgent"
STARTED = "slif-started"
ERROR = "slif-error"
VERSION = "slif-version-bin"


class DescribeRequest(Record):
    """Asks an analyser which version it is."""


class Description(Record):
    version: str


class Method(NamedTuple):
    service: str
    """As `slif service` takes it."""
    name: str
    request_type: type[Record]
    result_type: type[Record]

    @property
    def proto_service(self) -> str:
        return f"{PACKAGE}.{to_pascal(self.service.replace('-', '_'))}Service"

    @property
    def proto_name(self) -> str:
        return to_pascal(self.name)


def _query_method(name: str) -> Method:
    types = get_type_hints(getattr(QueryApi, name))
    return Method(QUERY, name, types["request"], types["return"])


ANALYSE = {stage.name: Method(stage.name, "analyse", stage.request_type, stage.result_type) for stage in STAGES}
DESCRIBE = {stage.name: Method(stage.name, "describe", DescribeRequest, Description) for stage in STAGES}
QUERIES = {name: _query_method(name) for name in vars(QueryApi) if not name.startswith("_")}
METHODS = (*ANALYSE.values(), *DESCRIBE.values(), *QUERIES.values())
