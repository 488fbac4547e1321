"""What the commands that search have in common: opening the index, and printing results for a person."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any

import click

from slif.records.access import Caller
from slif.records.base import Record, Span
from slif.records.search import Example, Hit, SearchResult, Snippet
from slif.records.topics import TopicsResult, Weighted
from slif.search.engine import Engine
from slif.search.index import Progress
from slif.search.language import QueryError
from slif.store.store import Store
from slif_services.cli.terminal import printable

if TYPE_CHECKING:
    from tqdm import tqdm

SNIPPET_LENGTH = 200
LEAD_IN = 40
QUIET_SECONDS = 1


@contextmanager
def progress_bar(about: str) -> Iterator[Progress]:
    """Appears only if the work takes a while."""

    @cache
    def bar() -> "tqdm[Any]":
        from tqdm import tqdm  # most searches have nothing to wait for

        return stack.enter_context(tqdm(desc=about, delay=QUIET_SECONDS, dynamic_ncols=True, leave=False))

    def show(done: int, total: int) -> None:
        bar().total = total
        bar().update(done - bar().n)

    with ExitStack() as stack:
        yield show


@contextmanager
def opened_engine(query: str = "") -> Iterator[Engine]:
    """Points at the place where the query is wrong."""
    with Store() as store, progress_bar("indexing") as progress:
        try:
            yield Engine(store, progress)
        except QueryError as error:
            click.echo(f"{printable(query)}\n{' ' * error.position}^", err=True)
            raise


def caller_for(owner: str | None) -> Caller:
    return Caller(owner=owner) if owner else Caller.operator()


def example_from(image: str, caption: str | None) -> Example:
    """Analyses an image without storing it."""
    from slif.errors import InputError
    from slif.pipeline import analyze_figure
    from slif.search.examples import example_of
    from slif.sources.discover import discover
    from slif.store.analysers import analysers_for
    from slif.store.settings import StoreSettings
    from slif.tasks import figure_tasks

    tasks = [task for source in discover([image], caption) for found in source.read() for task in figure_tasks(found)]
    if len(tasks) != 1:
        raise InputError(f"{image} holds {len(tasks)} figures; give one image")
    return example_of(analyze_figure(tasks[0], analysers_for(StoreSettings())).figure)


def print_json(record: Record) -> None:
    click.echo(record.model_dump_json().encode(), sys.stdout.buffer)


def print_result(result: SearchResult, group: str) -> None:
    for hit in result.hits:
        click.echo("\n".join(_lines(hit)) + "\n")
    about = "about " if result.total_estimated else ""
    more = f"; for more, add --cursor {result.cursor}" if result.cursor else ""
    click.echo(f"{len(result.hits)} of {about}{result.total:,} {group}{more}", err=True)
    for condition in result.conditions:
        if condition.total_without:
            click.echo(f"without {printable(condition.text)} there are {condition.total_without:,}", err=True)


def print_topics(result: TopicsResult) -> None:
    def print_list(name: str, items: list[Weighted]) -> None:
        if items:
            click.echo(f"{name}: {_joined(', ', *(item.text for item in items))}")

    if result.model is None:
        click.echo("there are no topics yet; run `slif topics fit`", err=True)
    print_list("suggested words", result.words)
    print_list("suggested proteins", result.proteins)
    for topic in result.topics:
        click.secho(f"topic:{topic.id}  {topic.weight:.0%}  {printable(topic.title)}", fg="cyan")
        print_list("  words", topic.words)
        print_list("  proteins", topic.proteins)
        click.echo(f"  panels: {' '.join(hit.id for hit in topic.panels)}")


def _lines(hit: Hit) -> Iterator[str]:
    reference, tile = hit.reference, hit.tile
    heading = _joined("  ", _joined(" ", hit.label, hit.panel_label), tile and tile.type, hit.id)
    yield click.style(heading, fg="cyan") + (click.style("  RETRACTED", fg="red") if reference.retracted else "")
    source = _joined(" ", reference.journal, reference.year, reference.doi or reference.pmcid)
    shown = [protein.name for protein in hit.proteins if protein.evidence == "shown"]
    channels = [
        _joined(" ", channel.protein or channel.stain or channel.colour, channel.structure or channel.pattern)
        for channel in (tile.channels if tile else [])
    ]
    axes = [f"{name}: {axis.title}" for name, axis in (tile and tile.axes) or () if axis and axis.title]
    details = [
        _joined(". ", reference.title.rstrip("."), source),
        _excerpt(hit.scope),
        *(f"{snippet.source}: {_excerpt(snippet)}" for snippet in hit.snippets),
        _joined("; ", *(channels or shown), *axes),
    ]
    yield from (f"  {detail}" for detail in details if detail)


def _joined(separator: str, *parts: object) -> str:
    return printable(separator.join(str(part) for part in parts if part))


def _excerpt(snippet: Snippet) -> str:
    """From the panel's own words on, or else from the first match."""
    text = printable(snippet.text)
    own_marks = [mark for mark in snippet.marks if any(map(mark.overlaps, snippet.own))]
    start = snippet.own[0].start if snippet.own and (own_marks or not snippet.marks) else 0
    if (marks := own_marks or snippet.marks) and marks[0].end > start + SNIPPET_LENGTH:
        start = text.rfind(" ", 0, max(0, marks[0].start - LEAD_IN)) + 1
    window = Span(start, min(len(text), start + SNIPPET_LENGTH))
    pieces, position = ["… " if start else ""], start
    for mark in snippet.marks:
        if start <= mark.start < window.end:
            pieces += [text[position : mark.start], click.style(mark.of(text), bold=True)]
            position = mark.end
    return "".join(pieces) + text[position : window.end] + (" …" if window.end < len(text) else "")
