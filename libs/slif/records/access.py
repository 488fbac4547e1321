"""Who is asking."""

from typing import Literal

from slif.records.base import Record

Role = Literal["read", "submit", "curate", "admin"]

OPERATOR = "operator"
"""Owns the shared collection: what `slif ingest` stores. Its papers are public from the start."""


class Caller(Record):
    """Sees the public papers and its own. No role opens another owner's private papers."""

    owner: str | None = None
    roles: list[Role] = ["read"]

    @classmethod
    def operator(cls) -> "Caller":
        return cls(owner=OPERATOR, roles=["read", "submit", "curate", "admin"])
