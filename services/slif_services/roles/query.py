"""The query service. Each replica keeps an index of its own, built from the database."""

from slif.search.engine import Engine

from slif.store.store import Store
from slif_services.roles.process import Process
from slif_services.rpc.contract import QUERIES, QUERY
from slif_services.rpc.server import Service

QUERIES_AT_ONCE = 4


def run(process: Process) -> None:
    process.settings.check_listener()
    with process.patiently(Store) as store:
        engine = Engine(store)
        process.patiently(lambda: engine.catch_up())
        process.health.ready = store.changes.head
        functions = {method: getattr(engine, name) for name, method in QUERIES.items()}
        with engine.following():
            process.serve(Service(QUERY, functions, QUERIES_AT_ONCE))
