from typing import Any, BinaryIO

import click


@click.command("export")
@click.argument("query", nargs=-1)
@click.option("--format", "form", type=click.Choice(["csv", "jsonl"]), default="csv", show_default=True)
@click.option("--group", type=click.Choice(["panels", "figures", "papers", "tables"]), default="panels")
@click.option("--sort", type=click.Choice(["newest", "oldest", "relevance", "resolution", "pixels"]), default="newest")
@click.option("--output", "-o", type=click.File("wb", lazy=True), default="-", help="A file to write.")
@click.option("--owner", help="Also search this lab's private papers.")
def command(query: tuple[str, ...], form: str, output: BinaryIO, owner: str | None, **options: Any) -> None:
    """Write all results of a query as CSV or JSON Lines."""
    from slif.records.search import SearchRequest
    from slif.search.export import csv_lines, json_lines, pages
    from slif_services.cli.searching import caller_for, opened_engine

    request = SearchRequest(caller=caller_for(owner), q=" ".join(query), **options)
    with opened_engine(request.q) as engine:
        hits = pages(engine.search, request)
        output.writelines(line.encode() for line in (csv_lines if form == "csv" else json_lines)(hits))
