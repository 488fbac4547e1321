"""python -m benchmarks.cluster overhead|cost|load|faults INPUT... [--figures N]"""

import argparse
import random
from importlib import import_module

from slif.sources.discover import discover


def sample(inputs, figures):
    """Documents with images, in a seeded order, until they hold this many figures."""
    sources, documents = list(discover(inputs)), []
    random.Random(0).shuffle(sources)
    for source in sources:
        documents += [found for found in source.read() if found.figures and all(item.image for item in found.figures)]
        if sum(len(document.figures) for document in documents) >= figures:
            break
    return documents


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmark", choices=["overhead", "cost", "load", "faults"])
    parser.add_argument("inputs", nargs="+")
    parser.add_argument("--figures", type=int, default=60)
    arguments = parser.parse_args()
    import_module(f"benchmarks.cluster.{arguments.benchmark}").run(sample(arguments.inputs, arguments.figures))
