"""Heartbeats, by which living workers find the dead ones."""

import time

from sqlalchemy import delete, func, insert, select

from slif.store.database import Database
from slif.store.schema import executors


class Executors:
    def __init__(self, database: Database) -> None:
        self._database = database

    def beat(self, executor_id: str) -> None:
        self._set(executor_id, time.time())

    def retire(self, executor_id: str) -> None:
        """Lets the others take over at once."""
        self._set(executor_id, 0)

    def silent_for(self, seconds: float) -> list[str]:
        with self._database.read() as connection:
            return list(
                connection.scalars(select(executors.c.id).where(executors.c.heartbeat <= time.time() - seconds))
            )

    def heard_within(self, seconds: float) -> bool:
        with self._database.read() as connection:
            return (connection.scalar(select(func.max(executors.c.heartbeat))) or 0) > time.time() - seconds

    def forget(self, executor_ids: list[str]) -> None:
        with self._database.write() as connection:
            connection.execute(delete(executors).where(executors.c.id.in_(executor_ids)))

    def _set(self, executor_id: str, heartbeat: float) -> None:
        with self._database.write() as connection:
            connection.execute(delete(executors).where(executors.c.id == executor_id))
            connection.execute(insert(executors).values(id=executor_id, heartbeat=heartbeat))
