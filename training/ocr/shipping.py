"""Writes the detector and the recogniser that the product ships."""

import random
from itertools import islice

import numpy as np
from torch import nn

from training.ocr import distil_detector, export, tune_recogniser
from training.ocr.recogniser import ALPHABET

CALIBRATION_BATCHES = 24


def write_detector(model, pages, path):
    crops = np.stack([distil_detector.example(page)[0] for page in random.choices(pages, k=8 * CALIBRATION_BATCHES)])
    batches = np.split(crops, CALIBRATION_BATCHES)
    export.to_8_bits(model.fused(), batches, {0: "images", 1: "height", 2: "width"}, path)


def write_recogniser(model, made_up, real, path):
    """The gates and the attention are a small part of the work, and stay exact."""

    def chosen(node):
        return ("/stem/" in node.name or "/blocks/" in node.name) and "/gate/" not in node.name

    stream = islice(tune_recogniser.batches(made_up, real), CALIBRATION_BATCHES)
    batches = [np.stack([line for line, _ in batch]) for batch in stream]
    with_chances = nn.Sequential(model, nn.Softmax(-1))
    export.to_8_bits(with_chances, batches, {0: "lines", 2: "width"}, path, chosen, alphabet=ALPHABET)
