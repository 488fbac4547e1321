"""The axis detector, given true tiles: python -m benchmarks.axes DATA CACHE {meaning,detection}.

`meaning` scores kinds, scale types and content types on the 150 model-labelled plots of labels.jsonl.
`detection` scores which charts of the dev figures are axis diagrams, beside the method of Kuhn et al.
"""

import argparse
import json
import time
from collections import Counter
from pathlib import Path

from benchmarks.baselines import kuhn
from slif.analyser import NoArtefacts
from slif.axes.analyser import AxisDetector
from slif.images import FigureImage
from slif.ocr.analyser import TextReader
from slif.records.axes import AxesRequest, TileToPlot
from slif.records.base import Box
from slif.records.ocr import OcrRequest, OcrResult

LABELS = Path(__file__).with_name("labels.jsonl")


def rows(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


class Runner:
    def __init__(self, data, cache):
        self._data, self._reader, self._detector = data, TextReader(NoArtefacts()), AxisDetector(NoArtefacts())
        self._cache = cache / self._reader.version
        self._cache.mkdir(parents=True, exist_ok=True)
        self.seconds = 0.0

    def __call__(self, figure):
        """The request for a figure's true chart tiles, and the detector's answer by box."""
        image = FigureImage.from_bytes((self._data / figure["image"]).read_bytes())
        saved = self._cache / f"{figure['id']}.json"
        if not saved.exists():
            saved.write_text(self._reader(OcrRequest(image=image)).model_dump_json())
        scope = figure["caption"] if len(figure["panels"]) == 1 else ""
        charts = [TileToPlot(box=tile["box"], scope=scope) for tile in tiles(figure) if tile["type"] == "chart"]
        request = AxesRequest(image=image, tiles=charts, texts=OcrResult.model_validate_json(saved.read_text()).texts)
        _ = image.pixels
        start = time.process_time()
        result = self._detector(request)
        self.seconds += time.process_time() - start
        return request, {chart.box: found for chart, found in zip(charts, result.tiles, strict=True)}


def tiles(figure):
    return [tile for panel in figure["panels"] for tile in panel["tiles"]]


def meaning(data, run):
    """A plot that is missed, and a null, count as wrong. A null label, where the figure does not tell, is left out."""
    labels, pairs = rows(LABELS), {"kind": [], "scale": [], "content": []}
    for figure in rows(data / "figures/train.jsonl"):
        if own := [label for label in labels if label["id"] == figure["id"]]:
            _, found = run(figure)
            for label in own:
                tile = found[Box(*label["box"])]
                pairs["kind"].append((label["kind"], tile.plot and tile.plot.kind))
                for name, field in ((name, field) for name in "xy" for field in ("scale", "content")):
                    pairs[field].append((label[name][field], tile.axes and getattr(getattr(tile.axes, name), field)))
    for field, every in pairs.items():
        known = [(true, found) for true, found in every if true]
        wrong = Counter(f"{true} as {found}" for true, found in known if true != found)
        print(f"{field:8} {1 - wrong.total() / len(known):.3f}  n={len(known)}  {dict(wrong.most_common())}")


def detection(data, run):
    figures, counts = rows(data / "figures/dev.jsonl"), {}
    for figure in figures:
        request, found = run(figure)
        true = [Box(*tile["box"]) for tile in tiles(figure) if tile["axes"]]
        ours = [box for box, tile in found.items() if tile.axes]
        for method, boxes in (("SLIF", ours), ("Kuhn", kuhn.find_diagrams(request.image.pixels, request.texts))):
            right = sum(any(box.iou(other) >= 0.5 for box in boxes) for other in true)
            counts.setdefault((method, "figures"), []).append((bool(boxes and true), bool(boxes), bool(true)))
            counts.setdefault((method, "locations"), []).append((right, len(boxes), len(true)))
    for (method, task), each in counts.items():
        right, found, true = map(sum, zip(*each, strict=True))
        print(f"{method} {task:10} F1 {2 * right / (found + true):.3f}  P {right / found:.3f}  R {right / true:.3f}")
    print(f"{run.seconds / len(figures):.4f} CPU s a figure")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("cache", type=Path, help="where the OCR's lines are kept between runs")
    parser.add_argument("task", choices=["meaning", "detection"])
    arguments = parser.parse_args()
    task = meaning if arguments.task == "meaning" else detection
    task(arguments.data, Runner(arguments.data, arguments.cache))


if __name__ == "__main__":
    main()
