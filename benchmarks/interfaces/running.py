"""Runs a command, and tells what it cost."""

import os
import random
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from slif.sources.files import IMAGE_SUFFIXES

SLIF = [sys.executable, "-m", "slif_services"]


class Cost(NamedTuple):
    wall: float
    cpu: float
    """With its child processes."""
    megabytes: float
    """The peak of the largest process."""


def cost_of(*command: object, repeats: int = 1, **settings: object) -> Cost:
    """The quickest of the repeats."""
    env = os.environ | {f"SLIF_{name.upper()}": str(value) for name, value in settings.items()}
    costs = []
    for _ in range(repeats):
        start = time.monotonic()
        with subprocess.Popen(
            [*map(str, command)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=env
        ) as run:
            _, status, usage = os.wait4(run.pid, 0)
        if status:
            raise SystemExit(f"failed: {' '.join(map(str, command))[:200]}")
        costs.append(Cost(time.monotonic() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024))
    return min(costs)


def some_images(folder: Path, count: int) -> list[Path]:
    images = sorted(path for path in folder.rglob("*") if path.suffix.lower() in IMAGE_SUFFIXES)
    return random.Random(1).sample(images, min(count, len(images)))
