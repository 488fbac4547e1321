"""python -m benchmarks.location DATA CACHE: patterns beside the paper's method, scales, proteins, and CPU time."""

import time
from itertools import chain
from pathlib import Path

import click
import cv2

from benchmarks.baselines.location import PaperMethod
from benchmarks.location.scores import Tally, add_proteins, add_scales, pattern_scores
from benchmarks.location.true_tiles import Truth, drafts, locate
from slif.analyser import NoArtefacts
from slif.fluorescence.analyser import LocationAnalyser
from slif.images import FigureImage
from slif.records.base import Box
from slif.records.fluorescence import LocationRequest, TileToLocate
from training.fluorescence.corpus import HELD_OUT_ORIGINS, is_held_out, read_lines

LABELS = Path(__file__).with_name("labels.jsonl")


@click.group()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("cache", type=click.Path(path_type=Path))
@click.pass_context
def main(context: click.Context, data: Path, cache: Path) -> None:
    cv2.setNumThreads(1)
    context.obj = data, cache


@main.command()
@click.option("--held-out", is_flag=True, help="Score what training with --hold-out leaves out, not the dev split.")
@click.option("--baseline/--no-baseline", default=True)
@click.pass_obj
def patterns(folders: tuple[Path, Path], held_out: bool, baseline: bool) -> None:
    """Colours, patterns and structures, given the true tiles."""
    data, cache = folders
    analyser, paper = LocationAnalyser(NoArtefacts()), PaperMethod(data, held_out) if baseline else None
    ours, theirs, seconds = [], [], [0.0, 0.0]
    for draft, truth in drafts(data, "train" if held_out else "dev", cache):
        if draft.image is None or (held_out and not is_held_out(truth["article"])):
            continue
        image, start = draft.image.pixels, time.process_time()
        figure = locate(draft, analyser)
        middle = time.process_time()
        for tile, true in zip(figure.tiles, (one for panel in truth["panels"] for one in panel["tiles"]), strict=True):
            if tile.type == "fluorescence":
                ours.append((truth["article"], tile.channels, true["channels"]))
                theirs.append(
                    (truth["article"], paper.channels(image[tile.box.slices]) if paper else [], true["channels"])
                )
        seconds = [seconds[0] + middle - start, seconds[1] + time.process_time() - middle]
    for name, cases, spent in zip(("ours", "paper")[: 1 + baseline], (ours, theirs), seconds, strict=False):
        count = sum(len(found) for _, found, _ in cases)
        click.echo(f"{name:6} {pattern_scores(cases)}, {1000 * spent / count:.1f} ms a channel")
    rows = read_lines(data / f"patterns/{'train' if held_out else 'dev'}.jsonl")
    rows = [row for row in rows if not held_out or row["origin"] in HELD_OUT_ORIGINS]
    right = sum(_structure(analyser, data, row) == row["structure"] for row in rows)
    click.echo(f"ours   structure accuracy {right / len(rows):.3f}, n={len(rows)}")


@main.command()
@click.option("--faults", is_flag=True, help="List the faults on the tuning part.")
@click.pass_obj
def names(folders: tuple[Path, Path], faults: bool) -> None:
    """Scales and proteins against the model-made labels."""
    analyser, labels = LocationAnalyser(NoArtefacts()), {row["id"]: row for row in read_lines(LABELS)}
    tallies = {(part, measure): Tally() for part in ("tuning", "aside", "dev") for measure in ("scale", "protein")}
    for draft, truth in chain(*(drafts(folders[0], split, folders[1]) for split in ("train", "dev"))):
        if label := labels.get(truth["id"]):
            figure = locate(draft, analyser)
            add_scales(tallies[label["part"], "scale"], figure, label)
            add_proteins(tallies[label["part"], "protein"], figure, label)
    for (part, measure), tally in tallies.items():
        click.echo("\n".join([f"{part:6} {measure:7} {tally}", *(tally.faults if faults and part == "tuning" else [])]))


def _structure(analyser: LocationAnalyser, data: Path, row: Truth) -> str | None:
    image = FigureImage.from_bytes((data / row["image"]).read_bytes())
    whole = TileToLocate(box=Box(0, 0, image.pixels.shape[1], image.pixels.shape[0]))
    return analyser(LocationRequest(image=image, tiles=[whole])).tiles[0].channels[0].structure


if __name__ == "__main__":
    main()
