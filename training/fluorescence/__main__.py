"""Trains the palette and pattern models: python -m training.fluorescence DATA CACHE"""

from collections.abc import Callable
from pathlib import Path

import click
import numpy as np
import torch

from slif.fluorescence.classes import CLASSES
from training.fluorescence import corpus, samples
from training.fluorescence.export import export
from training.fluorescence.fields import rng
from training.fluorescence.palettes import train_palettes
from training.fluorescence.patterns import PatternNet, fit
from training.fluorescence.shipped import load_shipped
from training.fluorescence.simulate import cell_planes, outline_planes, unresolved_planes


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("cache", type=click.Path(path_type=Path))
@click.option("--only", type=click.Choice(["palettes", "patterns"]), help="Train one of the two models.")
@click.option("--minutes", default=40.0, help="CPU time for the pattern network.")
@click.option(
    "--side", default=112, help="Pixels of a sample. Small ones learn faster; large ones show fine structures."
)
@click.option("--deadline", default=float("inf"), help="Minutes by the clock, for a busy machine.")
@click.option(
    "--hold-out", is_flag=True, help="Leave out the sources that `patterns --held-out` of benchmarks.location scores."
)
@click.option("--resume", is_flag=True, help="Go on from the checkpoint in CACHE, or else from the package's model.")
def main(
    data: Path, cache: Path, only: str | None, minutes: float, side: int, deadline: float, hold_out: bool, resume: bool
) -> None:
    torch.set_num_threads(1)
    torch.manual_seed(0)
    cells, scenes, sheets = (corpus.simulated(cache, kind) for kind in (cell_planes, unresolved_planes, outline_planes))
    tiles = [tile for tile in corpus.figure_tiles(data, cache) if not (hold_out and corpus.is_held_out(tile.article))]
    markers = [one for one in samples.marker_samples(data) if not (hold_out and one.source in corpus.HELD_OUT_ORIGINS)]
    sections = corpus.pictures(data, "histo")
    if only != "patterns":
        train_palettes(cells, sections, tiles)
    if only == "palettes":
        return
    sources: dict[Callable[[], samples.Sample], float] = {
        (lambda: samples.simulated_cell(cells)): 0.41,
        (lambda: samples.simulated_scene(sheets, "plasma_membrane")): 0.06,
        samples.Pool(markers).draw: 0.21,
        samples.Pool([one for tile in tiles if tile.channels for one in samples.figure_samples(tile)]).draw: 0.14,
        samples.Pool([one for tile in tiles if not tile.channels for one in samples.figure_samples(tile)]).draw: 0.08,
        (lambda: samples.simulated_scene(scenes, "unresolved")): 0.085,
        (lambda: samples.stained_tissue(sections)): 0.015,
    }

    def draw() -> samples.Sample:
        return list(sources)[rng.choice(len(sources), p=list(sources.values()))]()

    model, checkpoint = PatternNet(len(CLASSES)), cache / "patterns.pt"
    typical = np.stack([samples.augmented(draw(), side) for _ in range(192)])
    if resume and checkpoint.exists():
        model.load_state_dict(torch.load(checkpoint))
    elif resume:
        load_shipped(model, torch.from_numpy(typical))
    fit(model, draw, side, minutes, deadline, checkpoint, gently=resume)
    model.load_state_dict(torch.load(checkpoint))
    export(model, typical)


if __name__ == "__main__":
    main()
