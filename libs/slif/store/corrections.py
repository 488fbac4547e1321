"""Stored corrections. They hold for every figure that has the same image and the same owner."""

import time
import uuid
from collections import defaultdict
from collections.abc import Iterable

from sqlalchemy import insert, select, update

from slif.assemble.corrections import apply_corrections
from slif.records.access import Caller
from slif.records.curation import Correction
from slif.records.figure import Figure
from slif.store.assertions import write_assertions
from slif.store.changes import log_change
from slif.store.database import Database
from slif.store.papers import visible_to
from slif.store.schema import corrections, figures, papers

_SAME_PICTURE = (figures.c.image_key == corrections.c.image_key) & (papers.c.owner == corrections.c.owner)


class Corrections:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, correction: Correction, owner: str) -> set[str]:
        """Changes the stored figures at once, and returns their papers."""
        row = {"id": uuid.uuid4().hex, "image_key": correction.image_key, "owner": owner, "created": time.time()}
        showing = select(figures.c.id, figures.c.paper_id, figures.c.record).join(papers)
        showing = showing.where(figures.c.image_key == correction.image_key, papers.c.owner == owner)
        with self._database.write() as connection:
            connection.execute(insert(corrections).values(**row, record=correction.model_dump_json()))
            changed = connection.execute(showing).all()
            for figure_id, paper_id, record in changed:
                figure = Figure.model_validate_json(record)
                apply_corrections(figure, [correction])
                connection.execute(update(figures).filter_by(id=figure_id).values(record=figure.model_dump_json()))
                write_assertions(connection, paper_id, [figure])
                log_change(connection, paper_id)
        return {row.paper_id for row in changed}

    def by_image(self, image_keys: Iterable[str], owner: str) -> dict[str, list[Correction]]:
        """Oldest first."""
        query = select(corrections).where(corrections.c.image_key.in_(list(image_keys)), corrections.c.owner == owner)
        found = defaultdict(list)
        with self._database.read() as connection:
            for row in connection.execute(query.order_by(corrections.c.created)):
                found[row.image_key].append(Correction.model_validate_json(row.record))
        return dict(found)

    def visible_to(self, caller: Caller) -> list[Correction]:
        """The last word on each tile and channel of the figures that this caller may see, oldest first."""
        query = (
            select(corrections.c.record, figures.c.id)
            .select_from(figures.join(papers))
            .join(corrections, _SAME_PICTURE)
        )
        with self._database.read() as connection:
            rows = connection.execute(query.where(visible_to(caller)).order_by(corrections.c.created, figures.c.id))
            # The figure in which the curator saw the picture may be one that is still private.
            items = [
                Correction.model_validate_json(record).model_copy(update={"figure_id": id_}) for record, id_ in rows
            ]
        return list({(item.image_key, item.box, item.colour): item for item in items}.values())
