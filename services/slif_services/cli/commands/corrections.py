import click


@click.command("corrections")
@click.option("--owner", help="Include this lab's private figures.")
def command(owner: str | None) -> None:
    """Export curators' labels as JSON Lines."""
    from slif.store.corrections import Corrections
    from slif.store.store import Store
    from slif_services.cli.searching import caller_for

    with Store() as store:
        for correction in Corrections(store.database).visible_to(caller_for(owner)):
            click.echo(correction.model_dump_json())
