"""API keys. Only their hashes are stored."""

import hashlib
import re
import secrets
import time
from typing import NamedTuple, get_args

from sqlalchemy import insert, select, update

from slif.errors import InputError, NotFoundError
from slif.records.access import Caller, Role
from slif.store.database import Database
from slif.store.schema import api_keys

ROLES: tuple[Role, ...] = get_args(Role)
"""Each includes those before it."""
OWNER = re.compile(r"[a-z0-9][a-z0-9._-]{0,62}")


class Key(NamedTuple):
    id: str
    owner: str
    role: Role
    name: str = ""
    created: float = 0
    revoked: float | None = None

    @property
    def caller(self) -> Caller:
        return Caller(owner=self.owner, roles=list(ROLES[: ROLES.index(self.role) + 1]))


_KEYS = select(*(api_keys.c[name] for name in Key._fields))


def hash_of(secret: str) -> str:
    """A key is 256 random bits, so a slow, salted hash would add nothing."""
    return hashlib.sha256(secret.encode()).hexdigest()


class Keys:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(self, owner: str, role: Role, name: str = "") -> str:
        """Returns the secret, which cannot be had again. Keys of one owner see the same private papers."""
        if not OWNER.fullmatch(owner):
            raise InputError("an owner's name has up to 63 lower-case letters, digits, dots, hyphens and underscores")
        key = Key(secrets.token_hex(4), owner, role, name, time.time())
        secret = f"slif_{key.id}_{secrets.token_hex(32)}"
        with self._database.write() as connection:
            connection.execute(insert(api_keys).values(**key._asdict(), hash=hash_of(secret)))
        return secret

    def find(self, secret: str) -> Key | None:
        """None for an unknown or revoked key."""
        with self._database.read() as connection:
            row = connection.execute(_KEYS.filter_by(hash=hash_of(secret), revoked=None)).first()
        return Key(*row) if row else None

    def all(self) -> list[Key]:
        with self._database.read() as connection:
            return [Key(*row) for row in connection.execute(_KEYS.order_by(api_keys.c.created))]

    def ever_made(self) -> bool:
        """Revoked keys count, so that revoking the last one does not make this a store that needs none."""
        with self._database.read() as connection:
            return connection.execute(_KEYS.limit(1)).first() is not None

    def revoke(self, key_id: str) -> None:
        with self._database.write() as connection:
            if not connection.execute(update(api_keys).filter_by(id=key_id).values(revoked=time.time())).rowcount:
                raise NotFoundError(f"there is no key {key_id}; `slif keys list` shows their ids")
