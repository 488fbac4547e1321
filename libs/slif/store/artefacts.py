"""Versioned things made at run time: topic models, retrained layers, loaded lexicons."""

import time

from sqlalchemy import func, insert, select, update

from slif.analyser import Artefact
from slif.images import content_key
from slif.store.database import Database
from slif.store.holds import ARTEFACT, Holds
from slif.store.objects import Objects
from slif.store.schema import artefacts

RECHECK_SECONDS = 1.0


class StoredArtefacts:
    def __init__(self, database: Database, objects: Objects, holds: Holds) -> None:
        self._database = database
        self._objects = objects
        self._holds = holds
        self._cache: dict[str, tuple[float, Artefact | None]] = {}

    def active(self, name: str) -> Artefact | None:
        checked, artefact = self._cache.get(name, (None, None))
        if checked is not None and time.monotonic() - checked < RECHECK_SECONDS:
            return artefact
        with self._database.read() as connection:
            row = connection.execute(select(artefacts).where(artefacts.c.name == name, artefacts.c.active)).first()
        if row is None:
            artefact = None
        elif artefact is None or artefact.version != row.version:
            artefact = Artefact(row.version, self._objects.get(row.key))
        self._cache[name] = time.monotonic(), artefact
        return artefact

    def publish(self, name: str, data: bytes) -> int:
        """Stores a new version and makes it the active one."""
        key = content_key(data)
        self._holds.put(ARTEFACT + name, {key: data})
        named = artefacts.c.name == name
        with self._database.write() as connection:
            version = (connection.scalar(select(func.max(artefacts.c.version)).where(named)) or 0) + 1
            connection.execute(update(artefacts).where(named).values(active=False))
            connection.execute(insert(artefacts).values(name=name, version=version, key=key, active=True))
        self._cache.pop(name, None)
        return version

    def activate(self, name: str, version: int | None) -> None:
        """With None, or a version that does not exist, the package's own model serves again."""
        with self._database.write() as connection:
            is_chosen = artefacts.c.version == (version or 0)
            connection.execute(update(artefacts).where(artefacts.c.name == name).values(active=is_chosen))
        self._cache.pop(name, None)
