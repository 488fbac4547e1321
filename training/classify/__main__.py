"""Rebuild the panel classifier's models: `python -m training.classify DATA`. Train the splitter first."""

from pathlib import Path

import click
from tqdm import tqdm

from slif.classify.analyser import ENCODER
from slif.classify.heads import ASSOCIATIONS
from slif.classify.layer import MODELS
from slif.inference import Model
from slif.layout.analyser import DETECTOR
from training.classify.associations import write_associations
from training.classify.encoder import write_encoder
from training.classify.examples import TextStages, picture_features, request_for, tile_features
from training.classify.fit import write_heads
from training.classify.heads import Example
from training.layout.corpus import read_figures


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--output", type=click.Path(file_okay=False, path_type=Path), default=MODELS)
def main(data: Path, output: Path) -> None:
    """Prints the type and tag scores on articles left out, by source of evidence."""
    output.mkdir(parents=True, exist_ok=True)
    write_associations(data, output / ASSOCIATIONS)
    write_encoder(output / ENCODER.name)
    encoder, detector, read = Model(output / ENCODER.name), Model(DETECTOR), TextStages()
    examples = [
        Example(figure, request_for(figure, read(figure), detector), tile_features(figure, encoder))
        for figure in tqdm(read_figures(data), unit="figure")
    ]
    click.echo(write_heads(examples, *picture_features(data, encoder), output))


if __name__ == "__main__":
    main()
