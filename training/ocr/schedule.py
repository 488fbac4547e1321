"""Training for a given amount of processor time."""

import time
from statistics import fmean

WARM_UP = 0.03
REPORTS = 20


def train(loss_of_batch, optimisers, seconds):
    """The rate rises, holds, and falls to zero over the last two thirds of the time."""
    groups = [(group, group["lr"]) for optimiser in optimisers for group in optimiser.param_groups]
    start, losses, reports = time.process_time(), [], 0
    while (done := (time.process_time() - start) / seconds) < 1:
        for group, rate in groups:
            group["lr"] = rate * min(1, done / WARM_UP, 1.5 * (1 - done))
        losses.append(loss_of_batch())
        for optimiser in optimisers:
            optimiser.step()
        if done * REPORTS > reports + 1:
            print(f"{done:4.0%}: {len(losses)} steps, loss {fmean(losses):.4f}", flush=True)
            losses, reports = [], reports + 1
