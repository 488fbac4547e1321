import gc
from typing import Any

import click


@click.command("search")
@click.argument("query", nargs=-1)
@click.option("--group", type=click.Choice(["panels", "figures", "papers", "tables"]), default="panels")
@click.option(
    "--sort", type=click.Choice(["relevance", "newest", "oldest", "resolution", "pixels"]), default="relevance"
)
@click.option("--limit", type=int, default=20, show_default=True, help="Results on a page.")
@click.option("--cursor", help="Go on after an earlier page.")
@click.option("--owner", help="Also search this lab's private papers.")
@click.option("--json", "as_json", is_flag=True, help="Print what GET /v1/search returns.")
def command(query: tuple[str, ...], owner: str | None, as_json: bool, **options: Any) -> None:
    """Search the stored panels, figures, papers or tables.

    \b
    slif search 'type:gel protein:actin'
    slif search 'protein:LAMP1 location:punctate resolution:<0.3'
    slif search 'AKT x:time y:survival NOT organism:mouse'
    """
    # Most of a search is its imports. They make no garbage, yet collecting it would take a fifth of the time.
    gc.disable()
    from slif.records.search import SearchRequest
    from slif_services.cli.searching import caller_for, opened_engine, print_json, print_result

    gc.freeze()
    gc.enable()
    request = SearchRequest(caller=caller_for(owner), q=" ".join(query), facets=as_json, **options)
    with opened_engine(request.q) as engine:
        result = engine.search(request)
    if as_json:
        print_json(result)
    else:
        print_result(result, request.group)
