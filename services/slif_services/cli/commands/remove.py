import click


@click.command("remove")
@click.argument("papers", nargs=-1, required=True)
@click.option("--owner", help="The lab whose private papers are meant.")
def command(papers: tuple[str, ...], owner: str | None) -> None:
    """Delete papers, named by id, PMCID, DOI or PMID.

    Their index entries go too, and the images that nothing else uses.
    """
    from slif.errors import NotFoundError
    from slif.store.store import Store
    from slif_services.cli.batch import update_index
    from slif_services.cli.searching import caller_for

    caller = caller_for(owner)
    missing = False
    with Store() as store:
        for name in papers:
            try:
                click.echo(f"removed {store.writer.remove(name, caller)}", err=True)
            except NotFoundError as error:
                click.echo(f"failed: {error}", err=True)
                missing = True
        update_index(store)
    if missing:
        raise click.exceptions.Exit(1)
