"""`slif serve`."""

import click


@click.command("serve")
@click.option("--host", help="The address to listen on; any but 127.0.0.1 needs `slif keys` (SLIF_HOST).")
@click.option("--port", type=click.IntRange(0, 65535), help="The port, 8000 by default (SLIF_PORT).")
def command(host: str | None, port: int | None) -> None:
    """Serve the web pages, REST and SOAP, and work on submitted papers."""
    import logging
    import signal
    from functools import partial

    from slif.jobs.queue import JobQueue
    from slif.jobs.worker import Worker
    from slif.pool import AnalysisPool
    from slif.search.engine import Engine
    from slif.store.analysers import analysers_for
    from slif.store.store import Store
    from slif_services.gateway.app import create_app
    from slif_services.gateway.backend import Backend
    from slif_services.gateway.server import run
    from slif_services.gateway.settings import GatewaySettings

    logging.basicConfig(level=logging.WARNING, format="%(levelname)s: %(message)s")
    options = {name: value for name, value in {"host": host, "port": port}.items() if value is not None}
    settings = GatewaySettings().model_copy(update=options)
    with Store() as store, AnalysisPool(partial(analysers_for, store.settings)) as pool:
        engine = Engine(store)
        app = create_app(Backend(store, JobQueue(store), pool, engine), settings)
        with engine.following(), Worker(store, pool).in_background() as worker:
            # Without its worker the server would accept papers and never store them.
            worker.add_done_callback(lambda ended: signal.raise_signal(signal.SIGTERM) if ended.exception() else None)
            run(app, settings, announce=True)
