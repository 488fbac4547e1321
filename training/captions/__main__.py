"""Trains the caption tagger and linker: python -m training.captions DATA SOURCES WORK

DATA holds entities/ and captions.jsonl.gz. SOURCES is the lexicon's download folder. WORK keeps features between runs.
"""

import argparse
from pathlib import Path

import torch

from slif.captions.tagger import KNOWLEDGE, MODEL
from training.captions import linker, tagger
from training.captions.corpora import Corpora
from training.captions.export import export
from training.lexicon.sources import Sources


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "data", "sources", "work":
        parser.add_argument(name, type=Path)
    parser.add_argument("--seconds", type=float, default=380, help="CPU time for the tagger; 0 fits only the linker")
    parser.add_argument("--hold-out", action="store_true", help="leave a tenth of the articles out, and score them")
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    corpora, sources = Corpora(arguments.data), Sources(arguments.sources)
    if arguments.seconds:
        sources.fetch()
        arguments.work.mkdir(parents=True, exist_ok=True)
        prepared = tagger.prepare(corpora, sources, arguments.work / "prepared.pickle")
        network = tagger.train(prepared, arguments.seconds, arguments.hold_out, arguments.work / "tagger.pt")
        export(network, prepared.material.labelled[0], MODEL)
        prepared.knowledge.save(KNOWLEDGE)
    linker.train(corpora.training("bioid"))


if __name__ == "__main__":
    main()
