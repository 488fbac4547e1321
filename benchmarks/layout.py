"""The splitter and the tile classifier beside SLIF's own methods, and their processor time beside RapidOCR's.

python -m benchmarks.layout DATA [--figures N] [--skip-baselines]
"""

import argparse
import io
import time
from collections import Counter
from pathlib import Path

import numpy as np
from PIL import Image
from sklearn.metrics import f1_score

from benchmarks.baselines import tile_types
from benchmarks.baselines.gutters import split_at_gutters
from slif.analyser import NoArtefacts
from slif.classify.analyser import PanelClassifier
from slif.images import FigureImage
from slif.layout.analyser import Splitter
from slif.records.classify import ClassifyRequest, TileToClassify
from slif.records.layout import SplitRequest
from training.layout.corpus import read_figures


def matches(found, true):
    """How many pairs overlap by half or more, each box in one pair."""
    used_found, used_true = set(), set()
    for overlap, i, j in sorted(((a.iou(b), i, j) for i, a in enumerate(found) for j, b in enumerate(true)))[::-1]:
        if overlap >= 0.5 and i not in used_found and j not in used_true:
            used_found.add(i)
            used_true.add(j)
    return len(used_true)


def score_baselines(data):
    counts, rows, kinds = Counter(), {"train": [], "dev": []}, {"train": [], "dev": []}
    for split in rows:
        for figure in read_figures(data, split):
            pixels = figure.pixels()
            rows[split] += [tile_types.features(pixels[tile.box.slices]) for tile in figure.tiles]
            kinds[split] += [tile.type for tile in figure.tiles]
            if split == "dev":
                found, true = split_at_gutters(pixels), [tile.box for tile in figure.tiles]
                counts.update(right=matches(found, true), both=len(found) + len(true))
    print(f"Gutter splitter: tile F1 {2 * counts['right'] / counts['both']:.3f}")
    found = tile_types.classifier().fit(rows["train"], kinds["train"]).predict(rows["dev"])
    accuracy, macro = np.mean(found == kinds["dev"]), f1_score(kinds["dev"], found, average="macro")
    print(f"SLIF's SVM, given the true tiles: accuracy {accuracy:.3f}, macro F1 {macro:.3f}")


class Timer:
    def __init__(self):
        self.splitter, self.classifier = Splitter(NoArtefacts()), PanelClassifier(NoArtefacts())

    def __call__(self, image, caption=""):
        """Seconds to split and to classify, without decoding, and the number of tiles."""
        _ = image.pixels
        start = time.process_time()
        panels = self.splitter(SplitRequest(image=image)).panels
        middle = time.process_time()
        tiles = [TileToClassify(box=tile.box, look=tile.look) for panel in panels for tile in panel.tiles]
        self.classifier(ClassifyRequest(image=image, caption=caption, scopes=[caption], tiles=tiles))
        return middle - start, time.process_time() - middle, len(tiles)


def enlarged(figure, side):
    image, file = Image.fromarray(figure.pixels()), io.BytesIO()
    image.resize([length * side // max(image.size) for length in image.size], Image.Resampling.NEAREST).save(
        file, "JPEG"
    )
    return FigureImage.from_bytes(file.getvalue())


def measure_time(figures, count):
    from rapidocr import RapidOCR  # After slif, which turns ONNX Runtime's telemetry off.

    rapid = RapidOCR(params={"Global.log_level": "error", "EngineConfig.onnxruntime.intra_op_num_threads": 1})
    ours, rows = Timer(), []
    for figure in [figures[0], *figures[:: len(figures) // count][:count]]:
        image = FigureImage.from_bytes(figure.image.read_bytes())
        split, classify, tiles = ours(image, figure.caption)
        start = time.process_time()
        rapid(image.pixels[..., ::-1].copy())
        rows.append((split, classify, tiles, time.process_time() - start))
    split, classify, tiles, peer = np.mean(rows[1:], axis=0)
    print(f"Mean of {count} figures, {tiles:.1f} tiles: split {split:.3f} s, classify {classify:.3f} s")
    print(f"Together {(split + classify) / peer:.1%} of RapidOCR's {peer:.2f} s")
    crowded = max(figures, key=lambda figure: len(figure.tiles))
    for side in (1400, 10_000):
        split, classify, tiles = ours(enlarged(crowded, side))
        print(f"{side} px, {tiles} of {len(crowded.tiles)} tiles: split {split:.3f} s, classify {classify:.3f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--figures", type=int, default=20)
    parser.add_argument("--skip-baselines", action="store_true")
    arguments = parser.parse_args()
    if not arguments.skip_baselines:
        score_baselines(arguments.data)
    measure_time(read_figures(arguments.data, "dev"), arguments.figures)
