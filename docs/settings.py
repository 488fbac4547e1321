"""Writes settings.md from the settings' own declarations: `python -m docs.settings`."""

import pkgutil
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from pydantic.fields import FieldInfo

import slif
import slif_services
from slif.settings import Environment

PAGE = Path(__file__).with_suffix(".md")
INTRODUCTION = """# Settings

Every setting is an environment variable; an empty one counts as unset. `--data-dir` sets `SLIF_DATA_DIR` for one
command. This page is made from the code by `python -m docs.settings`.
"""


def page() -> str:
    for package in (slif, slif_services):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if ".migrations." not in module.name:
                import_module(module.name)
    groups = sorted(Environment.__subclasses__(), key=lambda group: (group.__module__, group.__name__))
    rows = [row for group in groups for row in _rows(group)]
    return "\n".join([INTRODUCTION, "| Variable | Default | Meaning |", "|---|---|---|", *rows, ""])


def _rows(group: type[Environment]) -> Iterator[str]:
    for name, field in group.model_fields.items():
        if not field.description:
            raise ValueError(f"{group.__name__}.{name} has no docstring")
        yield f"| `SLIF_{name.upper()}` | {_default(field)} | {' '.join(field.description.split())} |"


def _default(field: FieldInfo) -> str:
    if field.default_factory or field.default in (None, "", [], ()):
        return ""
    return f"`{str(field.default).lower() if isinstance(field.default, bool) else field.default}`"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
