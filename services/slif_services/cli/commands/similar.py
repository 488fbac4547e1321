from typing import Any

import click


@click.command("similar")
@click.argument("like", nargs=-1)
@click.option("--unlike", multiple=True, metavar="ID", help="A panel or figure that is not interesting.")
@click.option("--image", type=click.Path(exists=True, dir_okay=False), help="An image to search by. It is not stored.")
@click.option("--caption", help="The image's caption.")
@click.option("--by", type=click.Choice(["both", "topics", "look"]), default="both", show_default=True)
@click.option("--query", "q", default="", help="Give only results of this query.")
@click.option("--group", type=click.Choice(["panels", "figures", "papers"]), default="panels")
@click.option("--limit", type=int, default=20, show_default=True, help="Results on a page.")
@click.option("--cursor", help="Go on after an earlier page.")
@click.option("--owner", help="Also search this lab's private papers.")
@click.option("--json", "as_json", is_flag=True, help="Print what GET /v1/similar returns.")
def command(image: str | None, caption: str | None, owner: str | None, as_json: bool, **options: Any) -> None:
    """Find more like the panels or figures with these ids, or like an image."""
    from slif.records.search import SimilarRequest
    from slif_services.cli.searching import caller_for, example_from, opened_engine, print_json, print_result

    example = example_from(image, caption) if image else None
    request = SimilarRequest(caller=caller_for(owner), example=example, facets=as_json, **options)
    with opened_engine(request.q) as engine:
        result = engine.similar(request)
    if as_json:
        print_json(result)
    else:
        print_result(result, request.group)
