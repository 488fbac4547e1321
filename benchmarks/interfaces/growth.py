"""How time and memory grow with the size of an input, and with the number of figures."""

import json
import random
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace

import click
import pypdfium2
from PIL import Image

from benchmarks.cluster.usage import megabytes
from benchmarks.interfaces.running import SLIF, cost_of, some_images
from slif.records.access import Caller
from slif.store.settings import StoreSettings
from slif.store.store import Store

FOLDER = click.Path(exists=True, path_type=Path)
CUTTING_SIDES = (120, 320)
CUTTING_WORDS = 25


@click.command()
@click.argument("images", type=FOLDER)
@click.argument("pdf", type=FOLDER)
def sizes(images: Path, pdf: Path) -> None:
    """`slif analyze` at ten times the usual size. IMAGES have their captions beside them."""
    paths = sorted(some_images(images, 5), key=lambda path: path.stat().st_size)
    caption = paths[2].with_suffix(".txt").read_text()

    def image(times: int, folder: Path) -> None:
        with Image.open(paths[2]) as usual:
            usual.convert("RGB").resize([round(side * times**0.5) for side in usual.size]).save(folder / "image.jpg")

    def text(times: int, folder: Path) -> None:
        (folder / "list.jsonl").write_text(json.dumps({"id": "long", "caption": " ".join([caption] * times)}))

    def pages(times: int, folder: Path) -> None:
        with pypdfium2.PdfDocument(pdf) as usual, pypdfium2.PdfDocument.new() as long:
            for _ in range(times):
                long.import_pages(usual)
            long.save(folder / "paper.pdf")

    def batch(times: int, folder: Path) -> None:
        entries = (
            {"id": f"{copy} {path}", "image": str(path.resolve())} for copy in range(times) for path in paths[:2]
        )
        (folder / "list.jsonl").write_text("\n".join(map(json.dumps, entries)))

    for make in (image, text, pages, batch):
        usual, large = (_analysed(make, times) for times in (1, 10))
        print(
            f"{make.__name__}: {large.cpu / usual.cpu:.1f} times the CPU ({usual.cpu:.1f} s to {large.cpu:.1f} s), "
            f"{usual.megabytes:.0f} MB to {large.megabytes:.0f} MB"
        )


def _analysed(make: Callable[[int, Path], None], times: int):
    with tempfile.TemporaryDirectory() as folder:
        make(times, Path(folder))
        return cost_of(*SLIF, "analyze", "--json", *Path(folder).iterdir(), processes=1)


@click.command()
@click.argument("images", type=FOLDER)
@click.option("--figures", default=5000, show_default=True)
def memory(images: Path, figures: int) -> None:
    """The resident memory of `slif ingest` and its one analysing process. To save time, figures are small cuttings."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        _cut(some_images(images, figures), figures, folder)
        command = ["env", "SLIF_PROCESSES=1", *SLIF, "ingest", folder / "cuttings", "--data-dir", folder / "store"]
        with Store(StoreSettings.in_folder(folder / "store")) as store, subprocess.Popen(command) as process:
            reported = 0
            while process.poll() is None:
                if (done := store.papers.counts(Caller()).papers) >= reported + figures // 10:
                    reported += figures // 10
                    print(f"{done} figures: {megabytes(SimpleNamespace(process=process), 'VmRSS'):.0f} MB", flush=True)
                time.sleep(1)


def _cut(paths: list[Path], count: int, folder: Path) -> None:
    choices = random.Random(0)
    (folder / "cuttings").mkdir()
    for number, path in enumerate(paths):
        with Image.open(path) as whole:
            words = path.with_suffix(".txt").read_text().split()
            for serial in range(number, count, len(paths)):
                width, height = (min(side, choices.randint(*CUTTING_SIDES)) for side in whole.size)
                x, y = choices.randint(0, whole.width - width), choices.randint(0, whole.height - height)
                target = folder / "cuttings" / f"{choices.random():.9f}-{serial}.jpg"
                whole.crop((x, y, x + width, y + height)).convert("RGB").save(target)
                start = choices.randrange(max(1, len(words) - CUTTING_WORDS))
                target.with_suffix(".txt").write_text(" ".join([f"{serial}.", *words[start : start + CUTTING_WORDS]]))
