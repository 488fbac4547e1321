"""Times queries through REST: `python -m benchmarks.search.speed FOLDER`, after `benchmarks.search.build`.

Times are the CPU time of the client and the server together, which is the latency on an idle machine. No query is
asked twice in a pass, and the engine keeps no results.
"""

import ctypes
import gc
import json
import re
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from typing import Any
from urllib.parse import urlencode

import click
import numpy as np

from benchmarks.search.build import PRIVATE_EVERY
from benchmarks.search.corpus import COPY, PAPER
from slif.jobs.queue import JobQueue
from slif.pipeline import local_analysers
from slif.pool import AnalysisPool
from slif.search.engine import Engine
from slif.search.language import condition
from slif.search.words import words_of, written_words
from slif.store.settings import StoreSettings
from slif.store.store import Store
from slif_services.gateway.app import create_app
from slif_services.gateway.backend import Backend
from slif_services.gateway.server import listen, make_server
from slif_services.gateway.settings import GatewaySettings

Parameters = dict[str, str]
Ask = Callable[[str, Parameters], Any]

MADV_POPULATE_READ = 22
WORD_QUERIES = ("{word}", "{word} {other}", '"{pair}"', "{protein} {word}", "{word} OR {other}", "{word} -{other}")
SEARCHES = (
    *({"q": q} for q in WORD_QUERIES),
    {"q": "protein:{protein}"},
    {"q": "protein:{protein} type:gel"},
    {"q": "protein:{protein} location:{location}"},
    {"q": "{protein} x:time y:survival"},
    {"q": "type:{type} year:>{year}"},
    {"q": "type:fluorescence resolution:<0.3 {word}"},
    {"q": "go:{component} location:{location}"},
    {"q": "fulltext:{word} type:{type}"},
    {"q": "{word}", "sort": "newest"},
    {"q": "{word} {other}", "group": "figures"},
    {"q": "{word}", "group": "papers"},
)
SUGGESTIONS = (
    {"q": "{word:.3}"},
    {"q": "{word:.5}"},
    {"q": "protein:{protein:.2}"},
    {"q": "{other} {word:.3}"},
    {"q": "type:{type} protein:{protein:.1}"},
    {"q": "protein:{protein} location:"},
)
SIMILARITIES = (
    {"like": "{panel}"},
    {"like": "{panel}", "by": "look"},
    {"like": "{panel}", "by": "topics"},
    {"like": "{panel}", "q": "type:{type}"},
    {"like": "{panel}", "q": "{word}"},
    {"like": "{figure}", "unlike": "{panel}", "group": "figures"},
)


def fillings(folder: Path, seed: int, articles: int | None = None) -> Iterator[dict[str, object]]:
    """Words and proteins are drawn from the captions, so common ones come up as often as they are written."""
    random, papers = Random(seed), (folder / "papers.jsonl").read_bytes().split(b"\n")
    while True:
        number = random.randrange(articles or len(papers))
        figure = random.choice(PAPER.validate_json(papers[number]).figures)
        written = written_words(figure.caption)
        places = [place for place, word in enumerate(words_of(figure.caption)[:-1]) if word.is_telling]
        proteins = [entity.text for entity in figure.entities if entity.type == "protein"]
        if len(places) > 1 and proteins and (number + 1) % PRIVATE_EVERY:
            first, second = random.sample(places, 2)
            yield {
                "word": condition(None, written[first].lower()),
                "other": condition(None, written[second].lower()),
                "pair": " ".join(written[first : first + 2]),
                "protein": random.choice(proteins),
                "panel": random.choice(figure.panels).id.replace(COPY, "1"),
                "figure": figure.id.replace(COPY, "1"),
                "type": random.choice(("gel", "fluorescence", "chart", "illustration")),
                "location": random.choice(("nuclear", "punctate", "golgi")),
                "component": random.choice(("lysosome", "nucleus", "mitochondrion", "cytoskeleton")),
                "year": random.randrange(2005, 2020),
            }


def touch_index(folder: Path) -> None:
    """Maps in all pages of the index, as in a service that has run for a while."""
    libc = ctypes.CDLL(None)
    for line in Path("/proc/self/maps").read_text().splitlines():
        if str(folder.resolve() / "index") in line:
            start, end = (int(address, 16) for address in line.split()[0].split("-"))
            libc.madvise(ctypes.c_void_p(start), ctypes.c_size_t(end - start), MADV_POPULATE_READ)


@contextmanager
def serving(folder: Path) -> Iterator[Ask]:
    settings = GatewaySettings(port=0, requests_per_minute=10**6)
    with Store(StoreSettings.in_folder(folder)) as store, listen(settings) as listener:
        pool = AnalysisPool(lambda: local_analysers(store.artefacts))
        server = make_server(create_app(Backend(store, JobQueue(store), pool, Engine(store)), settings), settings)
        thread = threading.Thread(target=server.run, args=([listener],))
        gc.freeze()  # as `server.run` does
        thread.start()
        connection = HTTPConnection(*listener.getsockname())

        def ask(path: str, parameters: Parameters) -> Any:
            connection.request("GET", f"{path}?{urlencode(parameters)}")
            response = connection.getresponse()
            body = response.read()
            assert response.status == 200, (parameters, body)
            return json.loads(body)

        try:
            ask("/v1/search", {})
            touch_index(folder)
            yield ask
        finally:
            connection.close()
            server.should_exit = True
            thread.join()


def milliseconds(call: Callable[..., object], *arguments: object) -> float:
    start = time.process_time()
    call(*arguments)
    return 1000 * (time.process_time() - start)


def memory() -> dict[str, int]:
    return {
        name: int(size) >> 10 for name, size in re.findall(r"(Rss\w+):\s+(\d+)", Path("/proc/self/status").read_text())
    }


def time_templates(ask: Ask, path: str, templates: tuple[Parameters, ...], values: list[dict[str, object]]) -> None:
    times = defaultdict(list)
    for number, filling in enumerate(values):
        template = templates[number % len(templates)]
        parameters = {name: text.format(**filling) for name, text in template.items()}
        # The first of each kind loads code and tables.
        spent = milliseconds(ask, path, parameters)
        if number >= len(templates):
            times[" ".join(template.values())].append(spent)
    median, p95 = np.percentile([spent for found in times.values() for spent in found], [50, 95])
    print(f"{path}: median {median:.1f} ms, p95 {p95:.1f} ms")
    if any("fulltext" in name for name in times):
        others = [spent for name, found in times.items() if "fulltext" not in name for spent in found]
        print(f"    p95 without fulltext: {np.percentile(others, 95):.1f} ms")
    for name, found in times.items():
        print(f"    {name:48} median {np.median(found):5.1f}  worst {max(found):5.1f}")


@click.command()
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@click.option("--rounds", default=20, show_default=True, help="Queries of each kind.")
@click.option("--seed", default=1, show_default=True)
@click.option("--articles", type=int, help="Draw from only the first so many, if the build was stopped early.")
def main(folder: Path, rounds: int, seed: int, articles: int | None) -> None:
    source = fillings(folder, seed, articles)
    kinds = {"/v1/search": SEARCHES, "/v1/suggest": SUGGESTIONS, "/v1/similar": SIMILARITIES}
    values = {path: [next(source) for _ in range((rounds + 1) * len(found))] for path, found in kinds.items()}
    del source
    before = memory()["RssAnon"]
    with serving(folder) as ask:
        print(f"{ask('/v1/search', {})['total']:,} public panels")
        floor = np.median([milliseconds(ask, "/v1/search", {"q": "figure:none figure:other"}) for _ in range(20)])
        print(f"a query that finds nothing: {floor:.1f} ms")
        for path, templates in kinds.items():
            time_templates(ask, path, templates, values[path])
        own, mapped = memory()["RssAnon"] - before, memory()["RssFile"]
        print(f"memory: {own} MB more since the start, and {mapped} MB of mapped files")


if __name__ == "__main__":
    main()
