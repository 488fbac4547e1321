"""python -m benchmarks.interfaces TASK: each time stands beside a peer of the same run. Use an idle machine."""

import sys
import tempfile
from pathlib import Path

import click

import slif.inference  # noqa: F401 (turns ONNX Runtime's telemetry off for the peer too)
from benchmarks.interfaces.growth import memory, sizes
from benchmarks.interfaces.running import SLIF, cost_of, some_images
from benchmarks.interfaces.server import server

FOLDER = click.Path(exists=True, path_type=Path)


@click.group(commands=[server, sizes, memory])
def main() -> None:
    pass


@main.command()
@click.argument("images", type=FOLDER)
@click.argument("store", type=FOLDER)
def start(images: Path, store: Path) -> None:
    """Short commands, beside a Python that only imports the libraries that they need."""
    typical = sorted(some_images(images, 15), key=lambda path: path.stat().st_size)[7]
    for name, arguments, libraries in (
        ("--help", ["--help"], "click"),
        ("search", ["search", "protein:actin type:gel"], "click, numpy, pydantic_settings, sqlalchemy, tantivy"),
        ("analyze", ["analyze", typical], "click, cv2, onnxruntime, pydantic_settings"),
    ):
        ours = cost_of(*SLIF, *arguments, repeats=3, data_dir=store).wall
        peer = cost_of(sys.executable, "-c", f"import {libraries}", repeats=3).wall
        print(f"slif {name}: {ours:.2f} s, {ours / peer:.1f} times the {peer:.2f} s of importing {libraries}")


@main.command()
@click.argument("images", type=FOLDER)
@click.option("--figures", default=100, show_default=True)
@click.option("--into", type=FOLDER, help="A large store to ingest into as well. It keeps the figures.")
def bulk(images: Path, figures: int, into: Path | None) -> None:
    """Two processes beside one, and ingest beside analysis."""
    paths = some_images(images, figures)
    one, two = (cost_of(*SLIF, "analyze", "--json", *paths, processes=count) for count in (1, 2))
    print(f"two processes: {one.wall / two.wall:.2f} times as fast as one ({two.wall:.0f} s and {one.wall:.0f} s)")
    with tempfile.TemporaryDirectory() as empty:
        for name, store in {"an empty store": empty, **({"the large store": into} if into else {})}.items():
            ingest = cost_of(*SLIF, "ingest", *paths, processes=2, data_dir=store)
            print(f"ingest into {name}: {ingest.cpu / two.cpu:.2f} times the CPU of analysis, {ingest.wall:.0f} s")


if __name__ == "__main__":
    main()
