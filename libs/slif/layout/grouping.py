"""Give each tile to a letter, and draw each panel's box."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from slif.layout.corners import Corners
from slif.layout.scorer import Scorer
from slif.layout.sequence import Letter
from slif.layout.snapping import Page
from slif.layout.votes import Floats, Votes, overlaps
from slif.records.base import Box

SAMPLES = 6
"""Along each side of a tile: how many of its cells are asked."""


def voted_panel(votes: Votes, boxes: Sequence[Box]) -> Box:
    """The median of the panels that the cells in these boxes vote for, the surer half counting."""
    cells = [votes.cells(box) for box in boxes]
    panels = np.concatenate([votes.panels.boxes[inside].reshape(-1, 4) for inside in cells])
    sureness = np.concatenate([votes.panels.sureness[inside].ravel() for inside in cells])
    return Box(*np.median(panels[sureness >= np.median(sureness)], axis=0).round().astype(int).tolist())


def claims(votes: Votes, tiles: Sequence[Box], letters: Sequence[Box]) -> Floats:
    """Of shape (tiles, letters, features): what speaks for a tile belonging to a letter."""
    cell = votes.cell_size
    marks = np.array(letters, np.float32)
    centres = (marks[:, :2] + marks[:, 2:]) / 2
    own = np.array([voted_panel(votes, [letter.grown(round(cell))]) for letter in letters], np.float32)
    # Where the letters stand in their panels: 0 is left or top, and 1 right or bottom.
    style = np.median((centres - own[:, :2]) / (own[:, 2:] - own[:, :2] + 1), axis=0).clip(0, 1)
    return np.array([_claims_on(votes, tile, centres, own, style, cell) for tile in tiles], np.float32)


def _claims_on(votes: Votes, tile: Box, centres: Floats, own: Floats, style: Floats, cell: float) -> Floats:
    box, voted = np.array(tile, np.float32), np.array(voted_panel(votes, [tile]), np.float32)
    cells = votes.panels.boxes[votes.cells(tile)]
    asked = cells[:: max(1, cells.shape[0] // SAMPLES), :: max(1, cells.shape[1] // SAMPLES)].reshape(-1, 1, 4)
    named = ((centres > asked[..., :2] - cell) & (centres < asked[..., 2:] + cell)).all(axis=2).mean(axis=0)
    shared = (np.minimum(own[:, 2:], box[2:]) - np.maximum(own[:, :2], box[:2])).clip(min=0).prod(axis=1)
    gap = np.linalg.norm(np.maximum(box[:2] - centres, centres - box[2:]).clip(min=0), axis=1)
    expected = [np.linalg.norm(centres - b[:2] - style * (b[2:] - b[:2]), axis=1) for b in (box, voted)]
    low, high = np.minimum(centres, tile.centre) - 2 * cell, np.maximum(centres, tile.centre) + 2 * cell
    between = ((centres > low[:, None]) & (centres < high[:, None])).all(axis=2).sum(axis=1) - 1
    distances = np.column_stack([np.tile(centres, 2) - box, gap, *expected])
    return np.column_stack(
        [
            overlaps(own, voted),
            named,
            shared / max(1, tile.area),
            between.clip(max=2),
            np.arcsinh(distances / cell),
            np.arcsinh((distances[:, 4:] - distances[:, 4:].min(axis=0)) / cell),
            np.tile(style, (len(centres), 1)),
        ]
    )


def group(owner: Scorer, votes: Votes, tiles: Sequence[Box], letters: Sequence[Letter]) -> list[list[Box]]:
    """The tiles of each letter. A letter left without any takes its likeliest from a letter that has several."""
    if not tiles:
        return [[] for _ in letters]
    marks = [letter.box for letter in letters]
    scores = owner(claims(votes, tiles, marks)) + Corners(tiles, marks, votes.cell_size).prior()
    owners, regret = scores.argmax(axis=1), scores.max(axis=1, keepdims=True) - scores
    for number in range(len(letters)):
        spare = np.where(np.bincount(owners)[owners] > 1, regret[:, number], np.inf)
        if number not in owners and spare.min() < 4:
            owners[spare.argmin()] = number
    return [list(compress(tiles, owners == number)) for number in range(len(letters))]


def panel_box(page: Page, votes: Votes, letter: Box, tiles: list[Box], foreign: list[Box]) -> Box:
    """The letter, its tiles, and as much of the text around them as the votes say, short of the `foreign` boxes."""
    core = Box.around([letter, *tiles])
    box = Box.around([core, voted_panel(votes, tiles)])
    for other in foreign:
        if box.intersection(other).area:
            cuts = [box._replace(x0=other.x1), box._replace(y0=other.y1)]
            cuts += [box._replace(x1=other.x0), box._replace(y1=other.y0)]
            box = Box.around([core, max(cuts, key=lambda cut: (round(core.share_inside(cut), 1), cut.area))])
    return Box.around([core, page.snap_drawing(box)]).intersection(page.whole)


def in_reading_order(tiles: Sequence[Box]) -> list[Box]:
    rows: list[list[Box]] = []
    for tile in sorted(tiles, key=lambda tile: tile.y0):
        if not rows or tile.y0 >= min(other.centre[1] for other in rows[-1]):
            rows.append([])
        rows[-1].append(tile)
    return [tile for row in rows for tile in sorted(row)]
