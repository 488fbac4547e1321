"""Reads the inputs of a command, telling the user of each one that cannot be used."""

import sys
from collections.abc import Iterable, Iterator
from operator import methodcaller

from tqdm import tqdm

from slif.errors import SlifError
from slif.pool import AnalysisPool
from slif.records.sources import Document
from slif.sources.discover import Source
from slif_services.cli.terminal import printable


def tell(message: str) -> None:
    """To standard error, above any progress bar. Names come from files, so they must not steer the terminal."""
    tqdm.write(printable(message), file=sys.stderr)


def read_sources(pool: AnalysisPool, sources: Iterable[Source]) -> Iterator[tuple[Source, list[Document] | str]]:
    """Each source with its documents, or with the reason why it has none."""
    for source, future in pool.run_all(methodcaller("read"), sources):
        try:
            result: list[Document] | str = future.result()
        except SlifError as error:
            result = str(error)
        except Exception as error:
            result = f"could not be read ({type(error).__name__}: {error})"
        yield source, result
