"""Rebuilds the OCR models: python -m training.ocr DATA CACHE. It takes about 25 minutes of one core."""

import argparse
import json
import random
from pathlib import Path

import numpy as np
import torch
from torch import nn

from slif.decoding import decode
from slif.ocr.ppocr import DETECTOR, RECOGNISER
from slif.ocr.recognition import LineReader
from training.ocr import distil_detector, export, label, recogniser, samples, shipping, teacher, tune_recogniser
from training.ocr.detector import Detector


def teachers_labels(data, cache):
    """The lines that PP-OCR finds and reads in each training figure."""
    path = cache / "labels.jsonl"
    if not path.exists():
        untuned, example = nn.Sequential(recogniser.pretrained(), nn.Softmax(-1)), np.zeros((2, 32, 64, 3), np.uint8)
        export.to_onnx(untuned, example, {0: "lines", 2: "width"}, cache / "teacher.onnx", alphabet=recogniser.ALPHABET)
        detect, reader, labelled = teacher.detector(), LineReader(cache / "teacher.onnx"), []
        for figure in samples.rows(data / "figures/train.jsonl"):
            pixels = decode((data / figure["image"]).read_bytes())
            labelled.append({"id": figure["id"], "lines": list(label.lines_of(pixels, detect(pixels), reader))})
        path.write_text("".join(json.dumps(row) + "\n" for row in labelled))
    return [row["lines"] for row in samples.rows(path)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("cache", type=Path)
    parser.add_argument("--scenes", type=int, default=2400, help="how many to make up")
    parser.add_argument("--detector-seconds", type=float, default=600)
    parser.add_argument("--recogniser-seconds", type=float, default=300)
    parser.add_argument("--out", type=Path, default=DETECTOR.parent)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    for seed in (random.seed, np.random.seed, torch.manual_seed):
        seed(0)
    arguments.cache.mkdir(parents=True, exist_ok=True)
    real = list(samples.real(arguments.data, teachers_labels(arguments.data, arguments.cache)))
    made_up = list(samples.made_up(arguments.data, arguments.scenes))
    finder = distil_detector.distil(Detector(), made_up, real, arguments.detector_seconds)
    shipping.write_detector(finder, real, arguments.out / DETECTOR.name)
    reader = tune_recogniser.tune(recogniser.pretrained(), made_up, real, arguments.recogniser_seconds)
    shipping.write_recogniser(reader, made_up, real, arguments.out / RECOGNISER.name)


if __name__ == "__main__":
    main()
