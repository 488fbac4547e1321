import click


@click.command("ingest")
@click.argument("inputs", nargs=-1)
@click.option("--caption", help="The caption of the images given, in place of their .txt files.")
@click.option("--query", help="Also download the open-access papers that Europe PMC finds for these words.")
@click.option("--max", "most", type=click.IntRange(1), default=100, show_default=True, help="Most papers for --query.")
def command(inputs: tuple[str, ...], caption: str | None, query: str | None, most: int) -> None:
    """Analyse papers and store them for search.

    An input is a JATS file, a package, a PDF, an image, a .jsonl list, a PMCID, a file of PMCIDs or a folder.
    After an interruption, run the same command again.
    """
    if not inputs and not query:
        raise click.UsageError("Give an input, or --query.")
    from slif.jobs.ingestion import already_stored
    from slif.records.access import OPERATOR
    from slif.sources.discover import discover
    from slif.sources.europepmc import find_pmcids
    from slif.store.store import Store
    from slif_services.cli.batch import running_batch
    from slif_services.cli.reading import read_sources

    sources = list(discover([*inputs, *(find_pmcids(query, most) if query else ())], caption))
    with Store() as store, running_batch(store, len(sources)) as batch:
        for source, documents in read_sources(batch.pool, sources):
            if isinstance(documents, str):
                batch.fail(source.name, documents)
                continue
            batch.expect(len(documents) - 1)
            for document in documents:
                if outcome := already_stored(store, document, OPERATOR):
                    batch.count(source.name, [outcome])
                else:
                    batch.follow(batch.queue.submit_document(document))
