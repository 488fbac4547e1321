"""Rebuilds the network that tells kinds of plot: python -m training.axes DATA. It takes 5 minutes of one core."""

import argparse
import random
from pathlib import Path

import numpy as np
import torch

from slif.axes.kinds import MODEL
from training.axes import drawings, network
from training.ocr.samples import rows


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--drawings", type=int, default=1100, help="how many plots to make up")
    parser.add_argument("--seconds", type=float, default=240)
    parser.add_argument("--out", type=Path, default=MODEL)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    for seed in (random.seed, np.random.seed, torch.manual_seed):
        seed(0)
    real = list(network.real_examples(arguments.data, {row["id"] for row in rows(network.HELD_OUT)}))
    drawn = (drawings.drawing() for _ in range(arguments.drawings))
    made_up = [network.Example(pixels, (kind,), "") for pixels, kind in drawn]
    network.write(network.fit(network.KindNet(), real, made_up, arguments.seconds), real, arguments.out)


if __name__ == "__main__":
    main()
