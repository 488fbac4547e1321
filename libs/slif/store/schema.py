"""The tables. A change here needs a migration; a test compares the two."""

import zlib

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Dialect,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
)


class Name(TypeDecorator[str]):
    """Text from users. PostgreSQL refuses the NUL character."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.replace("\0", "\ufffd")


class Packed(TypeDecorator[str]):
    """JSON, compressed."""

    impl = LargeBinary
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> bytes | None:
        return None if value is None else zlib.compress(value.encode(), level=3)

    def process_result_value(self, value: bytes | None, dialect: Dialect) -> str | None:
        return None if value is None else zlib.decompress(value).decode()


def _paper_id(*, primary_key: bool = False) -> Column[str]:
    parent = ForeignKey("papers.id", ondelete="CASCADE")
    return Column("paper_id", Name, parent, nullable=False, primary_key=primary_key, index=not primary_key)


metadata = MetaData()

# One row. Writers lock it first, so change numbers follow commit order.
head = Table(
    "head",
    metadata,
    Column("store_id", Name, primary_key=True),
    Column("last_change", BigInteger, nullable=False),
)

# The latest change of every paper that exists or once existed.
changes = Table(
    "changes",
    metadata,
    Column("paper_id", Name, primary_key=True),
    Column("number", BigInteger, nullable=False, unique=True),
)

papers = Table(
    "papers",
    metadata,
    Column("id", Name, primary_key=True),
    Column("owner", Name, nullable=False),
    Column("public", Boolean, nullable=False),
    Column("reference", Text, nullable=False),
    Column("abstract", Packed, nullable=False),
    Column("body", Packed, nullable=False),
)

aliases = Table(
    "aliases",
    metadata,
    Column("alias", Name, primary_key=True),
    Column("owner", Name, primary_key=True),
    _paper_id(),
)

# What each reader made of the paper, kept so that forms merge in any order and can be analysed again.
forms = Table(
    "forms",
    metadata,
    _paper_id(primary_key=True),
    Column("form", Name, primary_key=True),
    Column("document", Packed, nullable=False),
)

figures = Table(
    "figures",
    metadata,
    Column("id", Name, primary_key=True),
    _paper_id(),
    Column("position", Integer, nullable=False),
    Column("image_key", Name, index=True),
    Column("record", Packed, nullable=False),
    Column("steps", Packed, nullable=False),
)

# "Protein P shows pattern L", drawn from the figures, so that questions across papers need not read them all.
assertions = Table(
    "assertions",
    metadata,
    Column("figure_id", Name, primary_key=True),
    Column("position", Integer, primary_key=True),
    _paper_id(),
    Column("panel_id", Name, nullable=False),
    Column("protein", Name, nullable=False, index=True),
    Column("certain", Boolean, nullable=False),
    Column("pattern", Name, nullable=False),
    Column("structure", Name),
    Column("confidence", Double, nullable=False),
    Column("record", Packed, nullable=False),
)

paper_tables = Table(
    "paper_tables",
    metadata,
    Column("id", Name, primary_key=True),
    _paper_id(),
    Column("position", Integer, nullable=False),
    Column("record", Packed, nullable=False),
)

# Who needs which object: a paper, a job or an artefact.
holds = Table(
    "holds",
    metadata,
    Column("holder", Name, primary_key=True),
    Column("key", Name, primary_key=True, index=True),
    Column("since", Double, nullable=False),
)

artefacts = Table(
    "artefacts",
    metadata,
    Column("name", Name, primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("key", Name, nullable=False),
    Column("active", Boolean, nullable=False),
)

jobs = Table(
    "jobs",
    metadata,
    Column("id", Name, primary_key=True),
    Column("owner", Name, nullable=False),
    Column("kind", Name, nullable=False),
    Column("name", Name, nullable=False),
    Column("payload", Packed, nullable=False),
    Column("payload_hash", Name, nullable=False, index=True),
    Column("trace", Name, nullable=False),
    Column("state", Name, nullable=False),
    Column("tries", Integer, nullable=False, default=0),
    Column("figures_done", Integer, nullable=False, default=0),
    Column("figures_total", Integer, nullable=False, default=0),
    Column("outcomes", Text, nullable=False, default="[]"),
    Column("error", Name),
    Column("created", Double, nullable=False),
    Index("ix_jobs_state", "state", "created"),
)

executors = Table(
    "executors",
    metadata,
    Column("id", Name, primary_key=True),
    Column("heartbeat", Double, nullable=False),
)

api_keys = Table(
    "api_keys",
    metadata,
    Column("id", Name, primary_key=True),
    Column("name", Name, nullable=False),
    Column("owner", Name, nullable=False),
    Column("role", Name, nullable=False),
    Column("hash", Name, nullable=False, unique=True),
    Column("created", Double, nullable=False),
    Column("revoked", Double),
)

corrections = Table(
    "corrections",
    metadata,
    Column("id", Name, primary_key=True),
    Column("image_key", Name, nullable=False, index=True),
    Column("owner", Name, nullable=False),
    Column("record", Text, nullable=False),
    Column("created", Double, nullable=False),
)
