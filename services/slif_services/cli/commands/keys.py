"""`slif keys`."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from slif.records.access import Role
    from slif.store.keys import Keys


@click.group()
def command() -> None:
    """Make, list and revoke API keys."""


@command.command()
@click.argument("owner")
@click.option(
    "--role",
    type=click.Choice(["read", "submit", "curate", "admin"]),
    default="submit",
    show_default=True,
    help="Each role includes those before it.",
)
@click.option("--name", default="", help="A note on who holds the key, for the list.")
def create(owner: str, role: "Role", name: str) -> None:
    """Print a new key for OWNER, a lab or person. What an owner submits is private until it is published."""
    with _keys() as keys:
        first = not keys.ever_made()
        click.echo(keys.create(owner, role, name))
    click.echo("Keep this key: only its hash is stored.", err=True)
    if first:
        click.echo("From now on, submitting and curating need a key on this machine too.", err=True)


@command.command("list")
def list_keys() -> None:
    """Show each key's id, owner, role, date and name."""
    with _keys() as keys:
        for key in keys.all():
            role = "revoked" if key.revoked else key.role
            made = datetime.fromtimestamp(key.created, UTC).date()
            click.echo(f"{key.id}\t{key.owner}\t{role}\t{made}\t{key.name}")


@command.command()
@click.argument("key_id", metavar="ID")
def revoke(key_id: str) -> None:
    """Refuse a key from now on. Its owner's papers stay."""
    with _keys() as keys:
        keys.revoke(key_id)


@contextmanager
def _keys() -> Iterator["Keys"]:
    from slif.store.keys import Keys
    from slif.store.store import Store

    with Store() as store:
        yield Keys(store.database)
