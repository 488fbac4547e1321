import click


@click.command("reanalyze")
@click.argument("papers", nargs=-1)
def command(papers: tuple[str, ...]) -> None:
    """Redo the results that a new model or release has made stale.

    Covers every stored paper, or those named by id, PMCID, DOI or PMID.
    """
    from slif.records.access import Caller
    from slif.store.store import Store
    from slif_services.cli.batch import running_batch

    with Store() as store:
        paper_ids = [store.papers.paper(name, Caller.operator()).paper.id for name in papers] or store.writer.all_ids()
        with running_batch(store, len(paper_ids)) as batch:
            for paper_id in paper_ids:
                batch.follow(batch.queue.submit_reanalysis(paper_id))
