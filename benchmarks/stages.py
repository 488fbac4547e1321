"""CPU seconds a figure, stage by stage and for the whole command, beside RapidOCR and Tesseract in the same run.

python -m benchmarks.stages FOLDER_OF_IMAGES [--figures 100]
"""

import argparse
import os
import random
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import slif.inference  # noqa: F401 (turns ONNX Runtime's telemetry off for RapidOCR too)
from slif.analyser import Analyser, NoArtefacts
from slif.pipeline import analyze_figure, local_analysers
from slif.sources.discover import discover
from slif.sources.files import IMAGE_SUFFIXES
from slif.stages import STAGES
from slif.tasks import figure_tasks

PEER = "RapidOCR"
spent: Counter[str] = Counter()


@contextmanager
def timed(name: str) -> Iterator[None]:
    """Child processes count too."""

    def now() -> float:
        times = os.times()
        return time.process_time() + times.children_user + times.children_system

    start = now()
    yield
    spent[name] += now() - start


class Timed:
    def __init__(self, name: str, analyser: Analyser[Any, Any]) -> None:
        self._name, self._analyser, self.version = name, analyser, analyser.version

    def __call__(self, request: Any) -> Any:
        with timed(self._name):
            return self._analyser(request)


def measure(paths: list[Path]) -> None:
    """Figure by figure in turn, so that a change in the machine's load reaches all alike."""
    import pytesseract
    from rapidocr import RapidOCR

    os.environ["OMP_THREAD_LIMIT"] = "1"
    # With its default of a thread a core it spins, which would only flatter us.
    rapid = RapidOCR(params={"EngineConfig.onnxruntime.intra_op_num_threads": 1, "Global.log_level": "error"})
    loaded = local_analysers(NoArtefacts())
    analysers = {stage.name: Timed(stage.name, loaded[stage.name]) for stage in STAGES}
    for number, path in enumerate([paths[0], *paths]):
        with timed("pipeline"):
            (task,) = figure_tasks(next(discover([str(path)])).read()[0])
            analyze_figure(task, analysers).figure.model_dump_json()
        with timed(PEER):
            rapid(str(path))
        with timed("Tesseract"):
            pytesseract.image_to_data(task.source.image.pixels, config="--psm 11")
        if number == 0:
            spent.clear()
    spent["decoding, joins and the rest"] = spent["pipeline"] - sum(spent[stage.name] for stage in STAGES)
    with timed("`slif analyze`, with start-up and child processes"):
        command = [sys.executable, "-m", "slif_services", "analyze", "--json", *map(str, paths)]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--figures", type=int, default=100)
    arguments = parser.parse_args()
    images = sorted(path for path in arguments.folder.rglob("*") if path.suffix.lower() in IMAGE_SUFFIXES)
    paths = random.Random(0).sample(images, min(arguments.figures, len(images)))
    measure(paths)
    print(f"| {len(paths)} figures | CPU s a figure | Share of {PEER} |\n|---|---|---|")
    for name, seconds in spent.items():
        print(f"| {name} | {seconds / len(paths):.3f} | {seconds / spent[PEER]:.1%} |")


if __name__ == "__main__":
    main()
