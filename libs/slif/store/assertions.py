"""The assertions that stored figures make. They are written with their figure, so they never lag behind it."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, func, insert, or_, select

from slif.records.figure import Figure, Panel, Tile
from slif.records.fluorescence import Channel, Pattern, Structure
from slif.records.locations import Assertion, Assertions, CitedAssertion
from slif.records.paper import Reference
from slif.store import schema
from slif.store.database import Database


class Sighting(NamedTuple):
    """What is counted of an assertion."""

    protein: str
    """Its link, else its name in lower case."""
    certain: bool
    """Whether the link is beyond doubt, and the paper is not retracted."""
    paper_id: str
    panel_id: str
    pattern: Pattern
    structure: Structure | None
    confidence: float


def assertions_of(figure: Figure) -> Iterator[Assertion]:
    """A panel says each thing once, however many of its tiles show it."""
    for panel in figure.panels:
        found = [
            _assertion(figure, panel, number, channel)
            for number, tile in enumerate(panel.tiles)
            for channel in tile.channels
            if tile.type == "fluorescence" and channel.protein and not channel.stain and channel.pattern != "unknown"
        ]
        found.sort(key=lambda one: (one.confidence, len(one.colocalised_with)))
        yield from {(one.protein, one.pattern, one.structure, one.cell): one for one in found}.values()


def write_assertions(connection: Connection, paper_id: str, figures: Iterable[Figure]) -> None:
    """Replaces those of these figures."""
    by_figure = {figure.id: list(assertions_of(figure)) for figure in figures}
    connection.execute(delete(schema.assertions).where(schema.assertions.c.figure_id.in_(by_figure)))
    reference = connection.execute(select(schema.papers.c.reference).where(schema.papers.c.id == paper_id)).scalar_one()
    stands = not Reference.model_validate_json(reference).retracted
    rows = [
        one.model_dump(include={"figure_id", *Sighting._fields})
        | {"paper_id": paper_id, "position": position, "record": one.model_dump_json()}
        | {"protein": one.protein_id or one.protein.lower(), "certain": one.certain and stands}
        for found in by_figure.values()
        for position, one in enumerate(found)
    ]
    if rows:
        connection.execute(insert(schema.assertions), rows)


class PublicAssertions:
    """Reads those of public papers only, whoever asks."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def sightings(self, proteins: Collection[str] | None = None) -> list[Sighting]:
        columns = (schema.assertions.c[name] for name in Sighting._fields)
        query = select(*columns).join(schema.papers).where(*_conditions(proteins, None))
        with self._database.read() as connection:
            return [Sighting(*row) for row in connection.execute(query)]

    def page(self, proteins: Collection[str] | None, location: str | None, limit: int, offset: int) -> Assertions:
        """The surest first."""
        table, conditions = schema.assertions, _conditions(proteins, location)
        count = select(func.count()).select_from(table.join(schema.papers)).where(*conditions)
        query = select(table.c.record, table.c.paper_id, schema.papers.c.reference).join(schema.papers)
        query = query.where(*conditions).order_by(table.c.confidence.desc(), table.c.figure_id, table.c.position)
        with self._database.read() as connection:
            found = [_cited(*row) for row in connection.execute(query.limit(limit).offset(offset))]
            return Assertions(total=connection.scalar(count) or 0, assertions=found)


def _conditions(proteins: Collection[str] | None, location: str | None) -> list[ColumnElement[bool]]:
    table = schema.assertions
    conditions: list[ColumnElement[bool]] = [schema.papers.c.public]
    if proteins is not None:
        conditions.append(table.c.protein.in_(proteins))
    if location:
        conditions.append(or_(table.c.pattern == location, table.c.structure == location))
    return conditions


def _cited(record: str, paper_id: str, reference: str) -> CitedAssertion:
    fields = dict(Assertion.model_validate_json(record))
    return CitedAssertion(**fields, paper_id=paper_id, reference=Reference.model_validate_json(reference))


def _assertion(figure: Figure, panel: Panel, number: int, channel: Channel) -> Assertion:
    tile = panel.tiles[number]
    return Assertion(
        **channel.model_dump(include={"protein", "pattern", "structure", "cell", "corrected", "colour", "named_by"}),
        protein_id=next(iter(channel.protein_ids), None),
        certain=bool(channel.protein_ids) and not channel.ambiguous,
        cell_id=next(iter(channel.cell_ids), None),
        confidence=1.0 if channel.corrected else channel.confidence,
        figure_id=figure.id,
        figure_label=figure.label,
        panel_id=panel.id,
        panel_label=panel.label,
        tile=number,
        microns_per_pixel=tile.microns_per_pixel,
        colocalised_with=_partners(tile, channel),
        scope=figure.text_of(figure.scope_of(panel).spans),
    )


def _partners(tile: Tile, channel: Channel) -> list[str]:
    colours = {colour for pair in tile.colocalisations if channel.colour in pair.colours for colour in pair.colours}
    others = [other for other in tile.channels if other.colour in colours and other is not channel]
    return [name for other in others if (name := other.protein or other.stain) and name != channel.protein]
