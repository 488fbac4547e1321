from pathlib import Path

import click


@click.command("restore")
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def command(folder: Path) -> None:
    """Fill an empty store from a backup or from a laptop's data folder."""
    from slif.store.copying import copy_store
    from slif.store.settings import StoreSettings

    click.echo(f"restored {copy_store(StoreSettings.in_folder(folder), StoreSettings())} papers", err=True)
