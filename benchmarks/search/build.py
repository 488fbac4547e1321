"""Builds the speed benchmark's store: `python -m benchmarks.search.build CAPTIONS.jsonl.gz FOLDER`.

The product's own code fits the topics and makes each article's entries. To save time, those entries are then written
again under new ids until there are enough panels. The database holds only the change log and the topic model.
"""

import gc
import math
import time
from dataclasses import replace
from pathlib import Path
from typing import cast

import click
from tqdm import tqdm

from benchmarks.search.corpus import COPY, BasePapers, base_papers
from slif.lexicon.lexicon import Lexicon
from slif.search.engine import Engine
from slif.search.entries import Entry, EntryMaker, sampling
from slif.search.generation import Generation
from slif.search.names import Names
from slif.search.refitting import fit_topics
from slif.search.schema import SORT_KEYS, key_of
from slif.search.twins import print_of
from slif.store.changes import log_change
from slif.store.papers import Papers
from slif.store.settings import StoreSettings
from slif.store.store import Store
from slif.topics.model import ARTEFACT

TWIN_EVERY = 200
PRIVATE_EVERY = 50
# A rebuild of this size ends with about as many segments. Writing them at once saves its merges.
ENTRIES_A_COMMIT = 200_000
WRITER_BYTES = 2 << 30


class NoPapers:
    def for_indexing(self, paper_ids: object) -> dict[str, object]:
        return {}


def base_of(captions: Path, folder: Path) -> BasePapers:
    cached = folder / "papers.jsonl"
    if not cached.exists():
        cached.write_bytes(b"\n".join(base_papers(captions)))
    return BasePapers(cached.read_bytes().split(b"\n"))


def repeated(entry: Entry, number: int, copy: int) -> Entry:
    """One repeat in 200 is marked as having a twin, and one in 50 belongs to a lab."""
    fields, salt = dict(entry.fields), key_of(copy) % 2**30
    facts = [fact.replace(COPY, str(copy)) for fact in fields["facts"] if not fact.startswith("sample:")]
    if (number + copy) % PRIVATE_EVERY == 0:
        facts = [f"private{fact[6:]}{key_of('lab')}" if fact.startswith("public ") else fact for fact in facts]
    fields["card"] = fields["card"].replace(COPY.encode(), str(copy).encode())
    fields["paper"] = key_of(f"p{number}c{copy}")
    if "figure" in fields:
        is_twin = copy > 0 and (number + copy) % TWIN_EVERY == 1
        placing = sampling(f"{fields['figure']} {copy}")
        facts += placing["facts"] + ["copy:"] * is_twin
        fields |= {"shuffle": placing["shuffle"], "prior": fields["prior"] + salt % 1000 / 1e5}
        fields |= {f"by_{key}": fields[f"by_{key}"] ^ salt << 12 for key in SORT_KEYS}
        if copy > 0 and not is_twin:
            fields |= {name: fields[name] ^ salt for name in ("figure", "picture")}
    return replace(entry, fields=fields | {"facts": facts})


def write_index(store: Store, base: BasePapers, panels: int) -> int:
    store.papers = cast("Papers", NoPapers())
    Engine(store).catch_up(rebuild=True)
    generation = Generation(next(path for path in store.index_dir.iterdir() if path.is_dir()))
    names = Names(Lexicon())
    copies = math.ceil(panels / sum(paper.count(b'"label_box"') for paper in base.by_id.values()))
    with generation.writing(names, WRITER_BYTES) as writer:
        maker = EntryMaker(names, generation.model, writer.mark.model_version)
        for number, paper_id in enumerate(tqdm(base.by_id, unit="article", mininterval=10)):
            stored = base.for_indexing([paper_id])[paper_id]
            entries = maker.entries(stored, {f.id: print_of(paper_id, f, f.id) for f in stored.figures}, [])
            writer.add(repeated(entry, number, copy) for copy in range(copies) for entry in entries)
            if writer.uncommitted >= ENTRIES_A_COMMIT:
                writer.commit(writer.mark.last_change)
        writer.commit(writer.mark.last_change)
    return copies


@click.command()
@click.argument("captions", type=click.Path(exists=True, path_type=Path))
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--panels", default=1_000_000, show_default=True, help="At least this many; 0 only fits the topics.")
def main(captions: Path, folder: Path, panels: int) -> None:
    gc.set_threshold(1_000_000)
    with Store(StoreSettings.in_folder(folder)) as store:
        base = base_of(captions, folder)
        if not store.artefacts.active(ARTEFACT):
            with store.database.write() as connection:
                for paper_id in base.by_id:
                    log_change(connection, paper_id)
            store.papers, start = cast("Papers", base), time.process_time()
            model = fit_topics(store)
            print(f"{model.size} topics from {model.figures_seen} figures in {time.process_time() - start:.0f} CPU s")
        if panels:
            print(f"wrote each article {write_index(store, base, panels)} times")


if __name__ == "__main__":
    main()
