from pathlib import Path

import click


@click.command("backup")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def command(folder: Path) -> None:
    """Copy the store into a new folder, while it is in use.

    The copy is itself a one-machine store, which --data-dir opens.
    """
    from slif.store.copying import copy_store
    from slif.store.settings import StoreSettings

    click.echo(f"copied {copy_store(StoreSettings(), StoreSettings.in_folder(folder))} papers to {folder}", err=True)
