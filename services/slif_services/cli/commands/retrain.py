import click


@click.command("retrain")
@click.argument("subjects", nargs=-1, type=click.Choice(["type", "pattern"]))
@click.option("--undo", "go_back", is_flag=True, help="Go back to the layer before.")
def command(subjects: tuple[str, ...], go_back: bool) -> None:
    """Refit the type and pattern classifiers on curators' labels.

    Running services take a new layer up by themselves. `slif reanalyze` applies it to stored figures.
    """
    from slif.curation.retraining import LAYERS, retrain, undo
    from slif.store.store import Store

    with Store() as store:
        for subject in (subject for subject in LAYERS if subject in subjects or not subjects):
            if go_back:
                version = undo(store, subject)
                layer = f"version {version}" if version else "the package's own layer"
                click.echo(f"{subject}: {'nothing to undo' if version is None else f'back to {layer}'}")
                continue
            report = retrain(store, subject)
            parts = [f"{subject}: {report.labels} labels from {report.papers} papers"]
            if report.accuracy_after is not None:
                parts.append(
                    f"held-out accuracy {report.accuracy_before:.3f} before, {report.accuracy_after:.3f} after"
                )
            parts.append(f"version {report.version} is in use" if report.version else f"unchanged: {report.note}")
            click.echo("; ".join(parts))
