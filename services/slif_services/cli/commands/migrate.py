import click


@click.command("migrate")
def command() -> None:
    """Create the store's tables, or upgrade them to this release."""
    from slif.store.migrate import migrate
    from slif.store.store import Store

    with Store() as store:
        migrate(store.database)
        click.echo(f"the store is at revision {store.database.revision()}", err=True)
