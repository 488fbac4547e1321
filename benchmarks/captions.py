"""python -m benchmarks.captions DATA: the caption analyser beside the dictionary baseline.

Scores proteins on CRAFT's captions, which unlike Bio-ID's have all their spaces, and times short and long captions.
"""

import sys
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.baselines.captions import DictionaryAnalyser
from slif.analyser import NoArtefacts
from slif.captions.analyser import CaptionAnalyser
from slif.captions.variants import is_tag
from slif.records.captions import CaptionRequest, CaptionResult
from training.captions.corpora import Corpora, Passage

Analyse = Callable[[CaptionRequest], CaptionResult]
TIMED_CAPTIONS = 200
LONG_CAPTION_WORDS = (700, 7000, 70_000)


def protein_scores(analyse: Analyse, passages: list[Passage]) -> str:
    """Strict spans. CRAFT has no label for tags such as GFP and Cre, so they count on neither side."""
    right = found = true = 0
    for passage in passages:
        entities = analyse(CaptionRequest(caption=passage.text)).entities
        sides = (
            [m[:2] for m in passage.mentions if m.type == "protein"],
            [e.span for e in entities if e.type == "protein"],
        )
        labelled, tagged = ({(a, b) for a, b in side if not is_tag(passage.text[a:b], "")} for side in sides)
        right, found, true = right + len(labelled & tagged), found + len(tagged), true + len(labelled)
    return f"precision {right / found:.3f}, recall {right / true:.3f}, F1 {2 * right / (found + true):.3f}"


def milliseconds(analyse: Analyse, captions: list[str]) -> float:
    start = time.process_time()
    for caption in captions:
        analyse(CaptionRequest(caption=caption))
    return 1000 * (time.process_time() - start) / len(captions)


def main(data: Path) -> None:
    corpora = Corpora(data)
    craft = corpora.split("craft_captions", "dev") + corpora.split("craft_captions", "test")
    captions = [passage.text for passage in corpora.unlabelled()]
    sample = captions[:: len(captions) // TIMED_CAPTIONS]
    mean_words = len(" ".join(sample).split()) // len(sample)
    words = " ".join(captions[::50]).split()
    analysers: dict[str, Analyse] = {"slif": CaptionAnalyser(NoArtefacts()), "dictionary": DictionaryAnalyser()}
    for name, analyse in analysers.items():
        print(f"{name}: first caption {milliseconds(analyse, captions[:1]):.0f} ms")
        print(f"  CRAFT proteins: {protein_scores(analyse, craft)}")
        print(f"  a caption of {mean_words} words: {milliseconds(analyse, sample):.1f} ms")
        for count in LONG_CAPTION_WORDS:
            print(f"  one of {count} words: {milliseconds(analyse, [' '.join(words[:count])]):.0f} ms")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
