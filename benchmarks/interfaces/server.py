"""A warm server's answers by REST and by SOAP."""

import subprocess
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median

import click
import httpx
import zeep
from lxml import etree

from benchmarks.interfaces.running import SLIF, some_images
from slif.analyser import NoArtefacts
from slif.pipeline import analyze_figure, local_analysers
from slif.sources.loose import read_image
from slif.tasks import figure_tasks

QUERIES = ("cells", "type:gel", "protein:actin", "x:time", "mice tumor", "type:fluorescence location:nuclear")


@contextmanager
def serving(store: Path) -> Iterator[str]:
    command = [*SLIF, "serve", "--port", "0", "--data-dir", str(store)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield next(word for line in process.stderr for word in line.split() if word.startswith("http"))
        finally:
            process.terminate()


@click.command()
@click.argument("images", type=click.Path(exists=True, path_type=Path))
@click.argument("store", type=click.Path(exists=True, path_type=Path))
@click.option("--figures", default=21, show_default=True)
def server(images: Path, store: Path, figures: int) -> None:
    """Median wall times, without the client's own encoding and parsing."""
    times, analysers = defaultdict(list), local_analysers(NoArtefacts())

    def time_all(calls: dict[str, Callable[[], object]]) -> None:
        for name, call in calls.items():
            start = time.perf_counter()
            call()
            times[name].append(time.perf_counter() - start)

    with serving(store) as url, httpx.Client(base_url=url, timeout=300, trust_env=False) as http:
        soap = zeep.Client(f"{url}/soap?wsdl")

        def by_http(method: str, path: str, **options: object) -> Callable[[], object]:
            return lambda: http.request(method, path, **options).raise_for_status()

        def by_soap(procedure: str, **arguments: object) -> Callable[[], object]:
            envelope = etree.tostring(soap.create_message(soap.service, procedure, **arguments))
            return by_http("POST", "/soap", content=envelope, headers={"Content-Type": "text/xml"})

        for path in some_images(images, figures):
            image, beside = path.read_bytes(), path.with_suffix(".txt")
            caption = " ".join(filter(str.isprintable, beside.read_text().split())) if beside.exists() else ""
            (task,) = figure_tasks(read_image(image, path.name, caption))
            time_all(
                {
                    "analyze in this process": partial(analyze_figure, task, analysers),
                    "analyze by REST": by_http(
                        "POST", "/v1/analyze", files={"image": image}, data={"caption": caption}
                    ),
                    "analyze by SOAP": by_soap("analyze", figure={"image": image, "caption": caption}),
                }
            )
        for query in 5 * QUERIES:
            time_all(
                {
                    "search by REST": by_http("GET", "/v1/search", params={"q": query}),
                    "search by SOAP": by_soap("query", query={"q": query}),
                }
            )
    for name, seconds in times.items():
        rest = median(times[f"{name.split()[0]} by REST"])
        print(f"{name}: {1000 * median(seconds):.0f} ms, {median(seconds) / rest:.2f} times REST's")
