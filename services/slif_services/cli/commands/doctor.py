import click


@click.command("doctor")
@click.option("--pmc", is_flag=True, help="Check each step of a download from PubMed Central instead.")
@click.option("--deep", is_flag=True, help="Also read every image and compare it with its hash.")
@click.option("--sweep", is_flag=True, help="Delete the files that interrupted commands left behind.")
def command(pmc: bool, deep: bool, sweep: bool) -> None:
    """Check the store, and say how to mend what is wrong."""
    from slif.sources.pmc_check import check_pmc
    from slif.store.checks import check_store
    from slif.store.settings import StoreSettings

    healthy = True
    for step, ok, detail in check_pmc() if pmc else check_store(StoreSettings(), deep=deep, sweep=sweep):
        click.echo(f"{'ok' if ok else 'FAILED':7} {step}: {detail}")
        healthy &= ok
    if not healthy:
        raise click.exceptions.Exit(1)
