from typing import Any

import click


@click.group("topics")
def command() -> None:
    """List the collection's topics, or fit them again."""


@command.command("list")
@click.argument("query", nargs=-1)
@click.option("--of", "ids", multiple=True, metavar="ID", help="The topics of this panel or figure.")
@click.option("--image", type=click.Path(exists=True, dir_okay=False), help="Topics, words and proteins for an image.")
@click.option("--limit", type=int, default=100, show_default=True)
@click.option("--owner", help="Also read this lab's private papers.")
@click.option("--json", "as_json", is_flag=True, help="Print what GET /v1/topics returns.")
def list_topics(query: tuple[str, ...], image: str | None, owner: str | None, as_json: bool, **options: Any) -> None:
    """List all topics, or those of a query's results, such as protein:LAMP1."""
    from slif.records.topics import TopicsRequest
    from slif_services.cli.searching import caller_for, example_from, opened_engine, print_json, print_topics

    example = example_from(image, None) if image else None
    request = TopicsRequest(caller=caller_for(owner), q=" ".join(query), example=example, **options)
    with opened_engine(request.q) as engine:
        result = engine.topics(request)
    if as_json:
        print_json(result)
    else:
        print_topics(result)


@command.command("fit")
@click.option("--topics", "count", type=int, help="How many. By default the root of the number of panels, up to 64.")
def fit(count: int | None) -> None:
    """Fit the topics on the public papers. They get new ids."""
    from slif.search.engine import Engine
    from slif.search.refitting import fit_topics
    from slif.store.store import Store
    from slif_services.cli.searching import progress_bar

    with Store() as store:
        with progress_bar("reading") as reading, progress_bar("fitting") as fitting:
            model = fit_topics(store, count, reading, fitting)
        with progress_bar("indexing") as indexing:
            Engine(store, indexing).catch_up()
    click.echo(f"fitted {model.size} topics on {int(model.figures_seen):,} figures", err=True)
