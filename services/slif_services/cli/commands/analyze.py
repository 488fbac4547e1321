from pathlib import Path

import click


@click.command("analyze")
@click.argument("inputs", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line for each figure.")
@click.option("--caption", help="The caption of the images given, in place of their .txt files.")
@click.option(
    "--overlay",
    metavar="DIR",
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    help="Draw what was found on each figure, into this folder.",
)
def command(inputs: tuple[str, ...], as_json: bool, caption: str | None, overlay: Path | None) -> None:
    """Analyse figures without storing them.

    An input is a JATS file, a package, a PDF, an image, a .jsonl list, a PMCID or a folder of these.
    """
    from slif_services.cli.analysis import analyze_inputs

    if not analyze_inputs(inputs, caption, overlay, as_json=as_json):
        raise click.exceptions.Exit(1)
