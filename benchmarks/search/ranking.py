"""Ranking against BM25: `python -m benchmarks.search.ranking STORE`, on a store of the real articles.

The figures that any system puts in its top ten were judged by a model that looked at each image and its caption.
Precision is taken in the top ten, or in as many as are relevant; a place that a system leaves empty counts as wrong.
"""

import csv
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

import click

from benchmarks.baselines.bm25 import CaptionSearch
from slif.records.access import Caller
from slif.records.figure import Figure
from slif.records.search import SearchRequest
from slif.search.engine import Engine
from slif.store.papers import StoredPaper
from slif.store.settings import StoreSettings
from slif.store.store import Store

HERE = Path(__file__).parent
TOP = 10


def rows_of(name: str) -> list[dict[str, str]]:
    with (HERE / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def pictured_figures(store: Store) -> Iterator[tuple[str, StoredPaper, Figure]]:
    """Each with a name that is the same in every store of these articles."""
    for stored in store.papers.for_indexing(store.writer.all_ids()).values():
        reference = stored.paper.reference
        for figure in stored.figures:
            if figure.id in stored.image_keys:
                paper = reference.pmcid or reference.doi or Path(figure.source).stem
                yield f"{paper}/{figure.label or ''}", stored, figure


def rankings(store: Store) -> dict[str, dict[str, list[str]]]:
    """By query and system. Figures without an image cannot be judged by looking, so no system gives them."""
    figures = list(pictured_figures(store))
    names = {figure.id: name for name, _, figure in figures}
    baseline, engine = CaptionSearch({name: figure.caption for name, _, figure in figures}), Engine(store)

    def ours(query: str) -> list[str]:
        hits = engine.search(SearchRequest(caller=Caller(), q=query, group="figures", limit=4 * TOP)).hits
        return list(dict.fromkeys(names[hit.id] for hit in hits if hit.id in names))[:TOP]

    return {
        row["name"]: {
            "BM25, subject alone": baseline.top(row["subject"], TOP),
            "BM25, keywords": baseline.top(row["keywords"], TOP),
            "SLIF, keywords": ours(row["keywords"]),
            "SLIF, fields": ours(row["query"]),
        }
        for row in rows_of("queries.tsv")
    }


@click.command()
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@click.option("--each", is_flag=True, help="Print every query.")
def main(folder: Path, each: bool) -> None:
    judged = {(row["query"], row["figure"]): row["relevant"] == "1" for row in rows_of("judgements.tsv")}
    with Store(StoreSettings.in_folder(folder)) as store:
        present, found = {name for name, _, _ in pictured_figures(store)}, rankings(store)
    precisions, unjudged = defaultdict(list), set()
    for query, systems in found.items():
        relevant = {figure for (name, figure), is_relevant in judged.items() if name == query and is_relevant} & present
        unjudged |= {(query, figure) for top in systems.values() for figure in top} - judged.keys()
        if depth := min(TOP, len(relevant)):
            for system, top in systems.items():
                precisions[system].append(len(relevant.intersection(top[:depth])) / depth)
            if each:
                print(f"{query:28} {len(relevant):3} relevant ", *(f"{found[-1]:.2f}" for found in precisions.values()))
    for system, values in precisions.items():
        print(f"{system}: precision {mean(values):.3f} on {len(values)} queries")
    print(f"{len(present)} figures; {len(unjudged)} results have no judgement and count as wrong")


if __name__ == "__main__":
    main()
