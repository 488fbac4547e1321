import click


@click.command("reindex")
def command() -> None:
    """Build the search index again from the database. The old one serves until then."""
    from slif_services.cli.searching import opened_engine

    with opened_engine() as engine:
        engine.catch_up(rebuild=True)
    click.echo("rebuilt the search index", err=True)
