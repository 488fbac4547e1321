"""Settings. Every one is a `SLIF_*` variable; each part declares its own in a subclass of `Environment`."""

from pydantic_settings import BaseSettings, SettingsConfigDict


class Environment(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="SLIF_", env_ignore_empty=True, use_attribute_docstrings=True)
