"""Rebuild the splitter's models: `python -m training.layout DATA WORK`. It resumes from what WORK holds."""

from pathlib import Path

import click
import torch

from slif.inference import Model
from slif.layout.analyser import DETECTOR, MODELS, OWNER, READER
from slif.layout.glyphs import PATCH
from slif.layout.votes import SIDE, collect_votes
from training.layout import detector, glyphs
from training.layout.corpus import read_figures
from training.layout.export import export
from training.layout.owner import is_lettered, write_owner

FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("work", type=FOLDER)
@click.option("--minutes", default=68.0, help="How long the detector trains.")
@click.option("--output", type=FOLDER, default=MODELS)
def main(data: Path, work: Path, minutes: float, output: Path) -> None:
    for folder in (work, output):
        folder.mkdir(parents=True, exist_ok=True)
    figures, saved_reader = read_figures(data), work / "reader.pt"
    if not saved_reader.exists():
        torch.save(glyphs.train_reader(figures), saved_reader)
    reader = torch.load(saved_reader, weights_only=False)
    export(torch.nn.Sequential(reader, torch.nn.Softmax(1)), torch.zeros(2, 1, PATCH, PATCH), [0], output / READER.name)
    for figure in figures:
        glyphs.locate_letters(figure, reader)
    network = detector.train(data, figures, work / "detector.pt", minutes)
    export(network, torch.zeros(1, 3, SIDE, SIDE), [2, 3], output / DETECTOR.name)
    model = Model(output / DETECTOR.name)
    lettered = (figure for figure in figures if is_lettered(figure) and not figure.held_out)
    write_owner(((figure, collect_votes(model, figure.pixels())) for figure in lettered), output / OWNER.name)


if __name__ == "__main__":
    main()
