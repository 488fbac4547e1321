import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, TypeVar

import click

if TYPE_CHECKING:
    from slif.locations.atlas import Atlas
    from slif.records.base import Record
    from slif.records.locations import CitedAssertion

Question = TypeVar("Question", bound="Record")
Rows = Iterator[Sequence[object]]
LIMIT = click.option("--limit", type=int, default=50, show_default=True)


def _formats(function: Callable[..., None]) -> Callable[..., None]:
    function = click.option("--json", "form", flag_value="json", help="Print what the REST API returns.")(function)
    return click.option("--csv", "form", flag_value="csv", help="Print all results as CSV.")(function)


@click.group("locations")
def command() -> None:
    """Where the public papers see each protein."""


@command.command()
@click.option("--protein", help="A name or an accession.")
@click.option("--location", metavar="NAME", help="A pattern or a structure.")
@click.option("--go", help="Only proteins annotated with this cellular component.")
@LIMIT
@_formats
def assertions(form: str | None, **asked: object) -> None:
    """Which protein shows which pattern in which cells."""
    from slif.locations import tables
    from slif.records.locations import AssertionsQuestion

    question, atlas = _checked(AssertionsQuestion, asked), _atlas()
    found = atlas.assertions(question)
    _show(
        form,
        found,
        tables.assertion_rows(tables.all_assertions(atlas, question)) if form == "csv" else _brief(found.assertions),
    )
    _count(form, len(found.assertions), found.total)


@command.command()
@click.argument("name")
@_formats
def protein(name: str, form: str | None) -> None:
    """The patterns seen for a protein, and the panels that show them."""
    from slif.locations import tables
    from slif.records.locations import AssertionsQuestion

    atlas = _atlas()
    report = atlas.protein(name)
    if form:
        _show(form, report, tables.assertion_rows(tables.all_assertions(atlas, AssertionsQuestion(protein=name))))
        return
    _show(form, report, tables.protein_rows([report]))
    click.echo()
    _show(form, report, _brief(report.assertions))
    _count(form, len(report.assertions), report.total)


@command.command()
@click.argument("go", nargs=-1)
@_formats
def matrix(go: tuple[str, ...], form: str | None) -> None:
    """Papers by GO component and by the location that their images show.

    Name components for the rows, or take the usual ones. The table shows the four patterns; CSV adds the structures.
    """
    from slif.locations import tables
    from slif.records.locations import MatrixQuestion

    found = _atlas().matrix(MatrixQuestion.model_construct(go=list(go)))
    rows = tables.matrix_rows(found)
    _show(form, found, rows if form else (row[:6] for row in rows))


@command.command()
@click.option("--with", "conflict", type=click.Choice(["papers", "go"]), help="Only this kind of disagreement.")
@LIMIT
@_formats
def disagreements(form: str | None, **asked: object) -> None:
    """Proteins whose papers disagree with each other or with GO."""
    from slif.locations import tables
    from slif.records.locations import DisagreementsQuestion

    question, atlas = _checked(DisagreementsQuestion, asked), _atlas()
    found = atlas.disagreements(question)
    _show(form, found, tables.protein_rows(tables.all_disagreements(atlas, question) if form else found.proteins))
    _count(form, len(found.proteins), found.total)


def _checked(kind: type[Question], options: dict[str, object]) -> Question:
    from pydantic import ValidationError

    try:
        return kind.model_validate(options)
    except ValidationError as error:
        first = error.errors()[0]
        raise click.BadParameter(first["msg"], param_hint=f"--{first['loc'][0]}") from error


def _atlas() -> "Atlas":
    from slif.locations.atlas import Atlas
    from slif.store.store import Store

    return Atlas(click.get_current_context().with_resource(Store()))


def _brief(found: Iterable["CitedAssertion"]) -> Rows:
    yield ["protein", "pattern", "structure", "cell", "confidence", "panel"]
    for one in found:
        yield [one.protein, one.pattern, one.structure, one.cell, f"{one.confidence:.2f}", one.panel_id]


def _show(form: str | None, answer: "Record", rows: Rows) -> None:
    from slif.locations.tables import as_csv
    from slif_services.cli.terminal import printable

    if form == "json":
        click.echo(answer.model_dump_json())
    elif form == "csv":
        sys.stdout.buffer.writelines(line.encode() for line in as_csv(rows))
    else:
        table = [[printable("" if cell is None else str(cell)) for cell in row] for row in rows]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        for row in table:
            click.echo("  ".join(map(str.ljust, row, widths)).rstrip())


def _count(form: str | None, shown: int, total: int) -> None:
    if not form:
        click.echo(f"{shown} of {total}", err=True)
