"""Trains the network that chooses a tile's palette, on simulated merges and the training figures' tiles."""

from collections import Counter
from itertools import permutations

import cv2
import numpy as np
import torch
from numpy.typing import NDArray

from slif.decoding import Pixels
from slif.fluorescence.colours import PALETTES, RGB, WEIGHTS, Palette, histogram
from slif.fluorescence.planes import Plane
from training.fluorescence.corpus import LabelledTile
from training.fluorescence.fields import chance, log_uniform, rng, uniform
from training.fluorescence.printing import adjust, compress, crop, scribble

MERGES = 50_000
REAL_SHARE = 0.2
SIDE = 80
# How often journals print each palette, roughly; the others count 1.
COMMON = {"green": 24, "red": 16, "grey": 20, "blue": 10, "magenta": 5, "cyan": 3, "yellow": 2.5}
COMMON |= {"green red": 14, "green blue": 14, "red blue": 11, "green red blue": 18, "green magenta": 7}
COMMON |= {"green magenta blue": 4, "magenta cyan": 2, "green magenta cyan": 2, "magenta blue": 1.5}
INKS = [(255, 255, 255)] * 40 + [(255, 255, 0), (255, 0, 0), (0, 255, 255), (130, 170, 230), (0, 255, 0)]
# How far look-up tables and CMYK printing lift a colour's other planes.
TINTS = {
    "green": (0.45, 0, 0.3),
    "red": (0, 0.3, 0.22),
    "blue": (0.3, 0.55, 0),
    "magenta": (-0.3, 0.3, -0.25),
    "cyan": (0.25, -0.22, -0.12),
    "yellow": (-0.1, -0.25, 0.25),
    "grey": (-0.1, -0.05, -0.1),
}


def train_palettes(cells: NDArray[np.uint8], bright_field: list[Plane], tiles: list[LabelledTile]) -> None:
    prior = np.array([COMMON.get(" ".join(palette), 0.7) for palette in PALETTES])
    labels = rng.choice(len(PALETTES), MERGES, p=prior / prior.sum())
    examples = [(histogram(_merge(PALETTES[label], cells, bright_field)), label) for label in labels]
    examples += _real_examples([tile for tile in tiles if tile.channels])
    features, targets = (torch.tensor(np.array(column)) for column in zip(*examples, strict=True))
    hidden, output = torch.nn.Linear(features.shape[1], 96), torch.nn.Linear(96, len(PALETTES))
    model = torch.nn.Sequential(hidden, torch.nn.ReLU(), output)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, total_steps=5000)
    for batch in torch.randint(len(targets), (5000, 256)):
        optimiser.zero_grad()
        torch.nn.functional.cross_entropy(model(features[batch]), targets[batch], label_smoothing=0.01).backward()
        optimiser.step()
        schedule.step()
    arrays = {
        "hidden": hidden.weight.T,
        "hidden_bias": hidden.bias,
        "output": output.weight.T,
        "output_bias": output.bias,
    }
    np.savez(WEIGHTS, **{name: array.detach().half().numpy() for name, array in arrays.items()})


def _merge(palette: Palette, cells: NDArray[np.uint8], bright_field: list[Plane]) -> Pixels:
    field = cells[rng.integers(len(cells))]
    shown = [0 if colour == "blue" and chance(0.85) else rng.integers(len(field)) for colour in palette]
    planes = np.array(crop([field[index] for index in shown], 0.5, SIDE))
    if len(palette) > 1 and chance(0.2):
        overlap = uniform(0.3, 0.8)
        planes[1] = overlap * planes[0] + (1 - overlap) * planes[1]
    least_gain = 0.15 if len(palette) == 1 else 0.4
    tinted = uniform(0.3, 1) if chance(0.45) else 0.08
    dyes = np.array([RGB[colour] + tinted * rng.random(3) * TINTS[colour] for colour in palette], np.float32)
    if "blue" in palette and chance(0.15):
        # Pure blue is too dark in print, so authors lighten it to azure.
        dyes[palette.index("blue"), 1] = uniform(0.3, 0.55)
    planes = [adjust(cv2.normalize(plane, None, 0, 255, cv2.NORM_MINMAX), least_gain) for plane in planes]
    image = np.dstack(planes) @ dyes
    if len(palette) == 1 and chance(0.2):
        image += (image.max(axis=2, keepdims=True) - uniform(120, 220)).clip(0) * uniform(0.2, 1.2)
    if "grey" not in palette and chance(0.07):
        image += crop([bright_field[rng.integers(len(bright_field))]], 0.5, SIDE)[0][..., None] * uniform(0.2, 0.7)
    if chance(0.2):
        ghost = crop([field[rng.integers(len(field))]], 0.5, SIDE)[0][..., None] / 255
        image += ghost * rng.random(3) ** 2 * uniform(0.03, 0.14) * image.max()
    image += chance(0.4) * (log_uniform(2, 30) + rng.random(3) * 8)
    pixels = image.clip(0, 255).astype(np.uint8)
    if chance(0.4):
        scribble(pixels, INKS[rng.integers(len(INKS))])
    return compress(pixels[..., ::-1])[..., ::-1].copy()


def _real_examples(tiles: list[LabelledTile]) -> list[tuple[NDArray[np.float32], int]]:
    """Swapping the planes of a real tile gives a real tile of another palette."""
    sizes = Counter(tile.article for tile in tiles)
    weights = np.array([sizes[tile.article] ** -0.7 for tile in tiles])
    labels = {frozenset(RGB[colour] for colour in palette): label for label, palette in enumerate(PALETTES)}
    orders = [(0, 1, 2)] * 6 + [(1, 0, 2)] * 3 + list(permutations(range(3)))
    examples = []
    for index in rng.choice(len(tiles), int(MERGES * REAL_SHARE), p=weights / weights.sum()):
        tile, order = tiles[index], orders[rng.integers(len(orders))]
        dyes = frozenset(tuple(RGB[channel["colour"]][plane] for plane in order) for channel in tile.channels)
        if dyes in labels:
            pixels = np.dstack(crop([tile.pixels[..., plane] for plane in order], 0.8, SIDE))
            examples.append(
                (histogram((pixels * uniform(0.6, 1.2, 3).mean()).clip(0, 255).astype(np.uint8)), labels[dyes])
            )
    return examples
