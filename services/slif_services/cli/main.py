"""Finds the commands, and shows errors as messages."""

import os
import pkgutil
from importlib import import_module
from typing import Any

import click

from slif.errors import SlifError
from slif_services.cli import commands


def _use_data_dir(_context: click.Context, _option: click.Parameter, folder: str | None) -> None:
    if folder is not None:
        # Through the environment it reaches child processes too.
        os.environ["SLIF_DATA_DIR"] = folder


def _with_data_dir(command: click.Command) -> click.Command:
    """Lets `--data-dir` stand before or after any command's name."""
    if all(parameter.name != "data_dir" for parameter in command.params):
        about = "Folder of the one-machine store (SLIF_DATA_DIR)."
        click.option(
            "--data-dir", metavar="DIR", expose_value=False, is_eager=True, callback=_use_data_dir, help=about
        )(command)
    for subcommand in command.commands.values() if isinstance(command, click.Group) else ():
        _with_data_dir(subcommand)
    return command


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        return _with_data_dir(import_module(f"{commands.__name__}.{cmd_name}").command)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except SlifError as error:
            raise click.ClickException(str(error)) from error


@_with_data_dir
@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="slif")
def main() -> None:
    """Search the figures of biomedical papers panel by panel."""
    # Work is spread over processes; BLAS threads on top of that would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
