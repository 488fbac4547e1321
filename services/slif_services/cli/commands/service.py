"""`slif service NAME`"""

import click

ANALYSERS = ("ocr", "caption-ner", "splitter", "panel-classifier", "subcellular-location", "axis-detector")
"""Written out, because importing the stages would slow `slif --help`."""


@click.command("service")
@click.argument("name", type=click.Choice([*ANALYSERS, "query", "worker", "gateway"]))
def command(name: str) -> None:
    """Run one service of a cluster, until SIGTERM."""
    from importlib import import_module

    from slif_services.roles.process import running

    with running(name) as process:
        if name in ANALYSERS:
            import_module("slif_services.roles.analyser").run(process, name)
        else:
            import_module(f"slif_services.roles.{name}").run(process)
