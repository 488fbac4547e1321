"""Which objects are in use. A hold is taken before its object is written, so nothing deletes it in between."""

import time
from collections.abc import Iterable, Mapping
from itertools import islice

from sqlalchemy import Connection, delete, insert, literal, select, union_all

from slif.store.database import Database
from slif.store.objects import Objects
from slif.store.schema import artefacts, holds, jobs, papers

GRACE_SECONDS = 3600
BATCH = 500


class Holds:
    def __init__(self, database: Database, objects: Objects) -> None:
        self._database = database
        self._objects = objects

    def put(self, holder: str, contents: Mapping[str, bytes]) -> None:
        """Writes objects on behalf of a holder, whose own row may follow within the grace period."""
        if not contents:
            return
        with self._database.write() as connection:
            held = set(connection.scalars(select(holds.c.key).where(holds.c.holder == holder)))
            set_holds(connection, holder, held | set(contents))
        for key, data in contents.items():
            self._objects.put(key, data)

    def delete_unheld(self, keys: Iterable[str]) -> int:
        """Deletes those of these objects that nothing uses, and says how many that was."""
        deleted, rest = 0, iter(keys)
        while batch := set(islice(rest, BATCH)):
            with self._database.write() as connection:
                for key in batch - set(connection.scalars(select(holds.c.key).where(holds.c.key.in_(batch)))):
                    self._objects.delete(key)
                    deleted += 1
        return deleted

    def sweep(self, grace: float = GRACE_SECONDS) -> int:
        """Deletes what interrupted processes left behind."""
        cutoff = time.time() - grace
        living = union_all(
            select(papers.c.id), select(jobs.c.id), select(literal(ARTEFACT) + artefacts.c.name)
        ).subquery()
        with self._database.write() as connection:
            is_living = select(living).where(living.c.id == holds.c.holder).exists()
            connection.execute(delete(holds).where(holds.c.since < cutoff, ~is_living))
        return self.delete_unheld(item.key for item in self._objects if item.modified < cutoff)


ARTEFACT = "artefact:"


def set_holds(connection: Connection, holder: str, keys: set[str]) -> set[str]:
    """Makes these the holder's objects, and returns the ones that it has let go."""
    before = set(connection.scalars(delete(holds).where(holds.c.holder == holder).returning(holds.c.key)))
    if keys:
        connection.execute(insert(holds), [{"holder": holder, "key": key, "since": time.time()} for key in keys])
    return before - keys
