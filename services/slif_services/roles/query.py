"""The query service. Each replica keeps an index of its own, built from the database."""

from slif.records.access import Caller
from slif.records.search import SearchRequest
from slif.search.engine import Engine
from slif.store.store import Store
from slif_services.roles.process import Process
from slif_services.rpc.contract import QUERIES, QUERY
from slif_services.rpc.server import Service

QUERIES_AT_ONCE = 4
PROBE = SearchRequest(caller=Caller(), q="paper:none", facets=False)


def run(process: Process) -> None:
    process.settings.check_listener()
    with process.patiently(Store) as store:
        engine = Engine(store)
        process.patiently(engine.catch_up)
        process.health.ready = lambda: engine.search(PROBE)
        functions = {method: getattr(engine, name) for name, method in QUERIES.items()}
        with engine.following():
            process.serve(Service(QUERY, functions, QUERIES_AT_ONCE))
