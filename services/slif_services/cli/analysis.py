"""The work of `slif analyze`."""

import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path, PurePath

import click

from slif.errors import SlifError
from slif.images import FigureImage
from slif.pipeline import FigureTask
from slif.pool import AnalysisPool
from slif.records.figure import Figure
from slif.sources.discover import discover
from slif.store.analysers import analysers_for
from slif.store.settings import StoreSettings
from slif.tasks import figure_tasks
from slif_services.cli.reading import read_sources, tell
from slif_services.cli.summary import summarise

MAX_NAME_LENGTH = 100


def analyze_inputs(inputs: Sequence[str], caption: str | None, overlay: Path | None, *, as_json: bool) -> bool:
    """Prints the figures in the order of the inputs, and says whether every input could be used."""
    failed: list[str] = []
    names: Counter[str] = Counter()

    def fail(name: str, reason: str) -> None:
        failed.append(name)
        tell(f"failed: {name}: {reason}")

    def tasks() -> Iterator[FigureTask]:
        for source, documents in read_sources(pool, discover(inputs, caption)):
            if isinstance(documents, str):
                fail(source.name, documents)
                continue
            for document in documents:
                for warning in document.warnings:
                    tell(f"warning: {source.name}: {warning}")
                yield from figure_tasks(document)

    with AnalysisPool(partial(analysers_for, StoreSettings())) as pool:
        for task, future in pool.analyze_all(tasks()):
            try:
                figure = future.result().figure
                if as_json:
                    click.echo(figure.model_dump_json().encode(), sys.stdout.buffer)
                else:
                    click.echo(summarise(figure))
                if overlay and task.source.image and figure.width:
                    pool.run(_draw, task.source.image, figure, overlay / _overlay_name(task, names))
            except SlifError as error:
                fail(task.path, str(error))
    return not failed


def _overlay_name(task: FigureTask, used: Counter[str]) -> str:
    words = task.source.id or f"{PurePath(task.path).stem} {task.source.label or ''}"
    name = "-".join(re.findall(r"[A-Za-z0-9]+", words))[:MAX_NAME_LENGTH] or "figure"
    used[name.lower()] += 1
    return f"{name}.png" if used[name.lower()] == 1 else f"{name}_{used[name.lower()]}.png"


def _draw(image: FigureImage, figure: Figure, path: Path) -> None:
    from slif.overlay import draw_overlay  # OpenCV is needed only in the pool's processes

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(draw_overlay(image.pixels, figure))
    except OSError as error:
        raise SlifError(f"cannot write {path}: {error.strerror}") from error
