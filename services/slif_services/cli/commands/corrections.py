import click


@click.command("corrections")
@click.option("--owner", help="Include this lab's private figures.")
def command(owner: str | None) -> None:
    """Export curators' labels as JSON Lines."""
    from slif.records.access import OPERATOR, Caller
    from slif.store.corrections import Corrections
    from slif.store.store import Store

    with Store() as store:
        for correction in Corrections(store.database).visible_to(Caller(owner=owner or OPERATOR)):
            click.echo(correction.model_dump_json())
