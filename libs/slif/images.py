"""A figure's image: its bytes, the content hash that names it in the object store, and its pixels."""

import hashlib
from collections.abc import Callable
from functools import cached_property
from typing import Any, Self

from pydantic_core import core_schema

from slif.decoding import Pixels, decode


def content_key(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


class FigureImage:
    """In a record it is written as its key, and read back with `context={"fetch": key -> bytes}`."""

    def __init__(self, key: str, fetch: Callable[[str], bytes]) -> None:
        self.key = key
        self._fetch = fetch

    @classmethod
    def from_bytes(cls, data: bytes, key: str | None = None) -> Self:
        return cls(key or content_key(data), lambda _: data)

    @cached_property
    def data(self) -> bytes:
        return self._fetch(self.key)

    @cached_property
    def pixels(self) -> Pixels:
        """RGB of shape (height, width, 3), as a viewer shows it. Shared by the analysers: never write to it."""
        return decode(self.data)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, FigureImage) and other.key == self.key

    def __hash__(self) -> int:
        return hash(self.key)

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_bytes, (self.data, self.key)

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> core_schema.CoreSchema:
        def validate(value: "FigureImage | str", info: core_schema.ValidationInfo) -> "FigureImage":
            return cls(value, (info.context or {})["fetch"]) if isinstance(value, str) else value

        as_key = core_schema.plain_serializer_function_ser_schema(lambda image: image.key)
        return core_schema.with_info_plain_validator_function(validate, serialization=as_key)
