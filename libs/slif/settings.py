"""Settings. Every one is a `SLIF_*` variable; each part declares its own in a subclass of `Environment`."""

from typing import Any

from pydantic import ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from slif.errors import SlifError


class Environment(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="SLIF_", env_ignore_empty=True, use_attribute_docstrings=True)

    def __init__(self, **values: Any) -> None:
        try:
            super().__init__(**values)
        except ValidationError as error:
            # Without the value, which may be a secret.
            faults = [": ".join([*(f"SLIF_{name}".upper() for name in e["loc"][:1]), e["msg"]]) for e in error.errors()]
            raise SlifError("; ".join(faults)) from None
