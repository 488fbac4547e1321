"""API keys. Only their digests are stored."""

import hashlib
import re
import secrets
import time
from typing import Any, NamedTuple, get_args

from sqlalchemy import Row, insert, select, update

from slif.errors import InputError, NotFoundError
from slif.records.access import Caller, Role
from slif.store.database import Database
from slif.store.schema import api_keys

ROLES: tuple[Role, ...] = get_args(Role)
"""Each includes those before it."""
OWNER = re.compile(r"[a-z0-9][a-z0-9._-]{0,62}")


class Key(NamedTuple):
    id: str
    caller: Caller
    """A revoked key has no roles."""
    requests_per_minute: int | None
    created: float


def digest(secret: str) -> str:
    """A key is 256 random bits, so a slow, salted hash would add nothing."""
    return hashlib.sha256(secret.encode()).hexdigest()


class Keys:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(self, owner: str, role: Role, requests_per_minute: int | None = None) -> str:
        """Returns the secret, which cannot be had again. Keys of one owner see the same private papers."""
        if not OWNER.fullmatch(owner):
            raise InputError("an owner's name has up to 63 lower-case letters, digits, dots, hyphens and underscores")
        key_id = secrets.token_hex(4)
        secret = f"slif_{key_id}_{secrets.token_hex(32)}"
        roles = ",".join(ROLES[: ROLES.index(role) + 1])
        row = {"id": key_id, "digest": digest(secret), "owner": owner, "roles": roles, "created": time.time()}
        with self._database.write() as connection:
            connection.execute(insert(api_keys).values(**row, requests_per_minute=requests_per_minute))
        return secret

    def find(self, secret: str) -> Key | None:
        """None for an unknown or revoked key."""
        query = select(api_keys).where(api_keys.c.digest == digest(secret), api_keys.c.roles != "")
        with self._database.read() as connection:
            row = connection.execute(query).first()
        return _key(row) if row else None

    def all(self) -> list[Key]:
        with self._database.read() as connection:
            return [_key(row) for row in connection.execute(select(api_keys).order_by(api_keys.c.created))]

    def ever_made(self) -> bool:
        with self._database.read() as connection:
            return connection.scalar(select(api_keys.c.id).limit(1)) is not None

    def revoke(self, key_id: str) -> None:
        """The row stays, so that revoking the last key does not make this a store that needs none."""
        with self._database.write() as connection:
            if not connection.execute(update(api_keys).where(api_keys.c.id == key_id).values(roles="")).rowcount:
                raise NotFoundError(f"there is no key {key_id}; `slif keys list` shows their ids")


def _key(row: Row[Any]) -> Key:
    caller = Caller(owner=row.owner, roles=row.roles.split(",") if row.roles else [])
    return Key(row.id, caller, row.requests_per_minute, row.created)
