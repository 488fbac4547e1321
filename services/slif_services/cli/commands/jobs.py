import click


@click.group("jobs", invoke_without_command=True)
@click.option("--all", "everything", is_flag=True, help="Show finished jobs too.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
@click.pass_context
def command(context: click.Context, everything: bool, as_json: bool) -> None:
    """List waiting, running and failed jobs; retry or drop failed ones."""
    if context.invoked_subcommand:
        return
    from slif.jobs.ledger import Ledger
    from slif.store.store import Store
    from slif_services.cli.terminal import printable

    with Store() as store:
        jobs = Ledger(store).jobs(None, () if everything else ("queued", "running", "failed"), limit=None)
    for job in jobs:
        line = f"{job.id}  {job.state:7}  {job.figures_done}/{job.figures_total}  {job.name}  {job.error or ''}"
        click.echo(job.model_dump_json() if as_json else printable(line).rstrip())
    if not jobs:
        click.echo("no jobs" if everything else "no job waits, runs or has failed", err=True)


@command.command()
@click.argument("job_ids", nargs=-1)
def retry(job_ids: tuple[str, ...]) -> None:
    """Run these failed jobs again, or all of them."""
    from slif.jobs.ledger import Ledger
    from slif.store.store import Store
    from slif_services.cli.batch import running_batch

    with Store() as store:
        chosen = job_ids or [job.id for job in Ledger(store).jobs(None, ["failed"], limit=None)]
        with running_batch(store, len(chosen)) as batch:
            for job_id in chosen:
                batch.follow(batch.queue.retry(job_id))


@command.command()
@click.argument("job_ids", nargs=-1, required=True)
def drop(job_ids: tuple[str, ...]) -> None:
    """Forget these failed jobs, and delete the files that they kept."""
    from slif.jobs.ledger import Ledger
    from slif.store.store import Store

    with Store() as store:
        for job_id in job_ids:
            Ledger(store).drop(job_id)
