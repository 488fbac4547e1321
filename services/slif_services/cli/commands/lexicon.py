"""`slif lexicon`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from slif.records.captions import EntityType


@click.group()
def command() -> None:
    """Look names up, and add the proteins of more organisms."""


@command.command()
@click.argument("export", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--taxon", "taxa", type=int, multiple=True, help="Keep only this organism's proteins. Repeat for more.")
def load(export: Path, taxa: tuple[int, ...]) -> None:
    """Use the proteins of a Swiss-Prot EXPORT (.dat, TSV or FASTA, gzipped or not), in place of any loaded before.

    Running services take it up by themselves. `slif reanalyze` applies it to stored figures.
    """
    from slif.lexicon.lexicon import ARTEFACT
    from slif.lexicon.swissprot import read_export
    from slif.store.store import Store

    tables = read_export(export, taxa)
    with Store() as store:
        version = store.artefacts.publish(ARTEFACT, tables.data)
    click.echo(f"version {version} is in use: {tables.proteins} proteins of {tables.organisms} organisms")


@command.command()
def unload() -> None:
    """Go back to the package's own lexicon."""
    from slif.lexicon.lexicon import ARTEFACT
    from slif.store.store import Store

    with Store() as store:
        store.artefacts.activate(ARTEFACT, None)


@command.command()
@click.argument("name")
@click.option("--type", "kind", type=click.Choice(["protein", "cell", "location", "organism"]), default="protein")
def show(name: str, kind: "EntityType") -> None:
    """List what a NAME or an accession may stand for: id, standard name, organism, full name and GO components."""
    from slif.errors import NotFoundError
    from slif.lexicon.lexicon import Lexicon
    from slif.store.store import Store

    with Store() as store:
        lexicon = Lexicon(store.artefacts)
        entries = lexicon.entries(" ".join(lexicon.ids(kind, name)))
        if not entries:
            raise NotFoundError(f"the lexicon has no {kind} called {name}")
        for entry in entries:
            organism = lexicon.name(f"NCBITaxon:{entry.taxon}") or ""
            components = ", ".join(component.name for component in lexicon.components(entry.id))
            click.echo("\t".join([entry.id, entry.name, organism, entry.description, components]).rstrip())
