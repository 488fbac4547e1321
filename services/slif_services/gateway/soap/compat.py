"""Lets spyne 2.14 load on Python 3.12 and later."""

import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

SIX = "spyne.util.six"


class _SixMovesFinder:
    """spyne's copy of `six` offers its modules only through `find_module`, which Python no longer calls."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name.startswith(f"{SIX}.") and name in (importer := sys.modules[SIX]._importer).known_modules:
            return ModuleSpec(name, self, is_package=importer.is_package(name))  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        module: ModuleType = sys.modules[SIX]._importer.load_module(spec.name)
        return module

    def exec_module(self, module: ModuleType) -> None:
        """`six` has filled it already."""


def import_spyne() -> None:
    sys.meta_path.append(_SixMovesFinder())
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # It uses `cgi`, and has invalid escapes.
        import_module("spyne.protocol.soap")
        import_module("spyne.interface.wsdl")
    # Left in place, its finder would draw a warning from Python 3.11 at every failed import.
    sys.meta_path.remove(sys.modules[SIX]._importer)
