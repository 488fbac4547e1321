"""Records to protobuf messages and back, by their shared field names. An image travels as its object key."""

from collections.abc import Callable
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, TypeVar, Union, get_args, get_origin, get_type_hints

from google.protobuf.message import Message

from slif.images import FigureImage
from slif.records.base import Record
from slif_services.rpc.schema import message_class

AnyRecord = TypeVar("AnyRecord", bound=Record)


class Field(NamedTuple):
    name: str
    item: Any
    """Its type, without the `list[...]` or `| None` around it."""
    repeated: bool
    nullable: bool
    nested: bool
    """Whether the item is a message: a record, a box or a span."""


def encode(record: Record) -> bytes:
    return message_class(type(record).__name__)(**_plain(record)).SerializeToString()


def decode(data: bytes, record_type: type[AnyRecord], fetch: Callable[[str], bytes] | None = None) -> AnyRecord:
    """`fetch` gives the bytes of an image from its key, when they are first needed."""
    message = message_class(record_type.__name__).FromString(data)
    return record_type.model_validate(_values(message, record_type), context={"fetch": fetch})


@cache
def fields_of(record_type: Any) -> tuple[Field, ...]:
    hints = get_type_hints(record_type)
    names = record_type.model_fields if issubclass(record_type, Record) else record_type._fields
    return tuple(_field(name, hints[name]) for name in names)


def _field(name: str, hint: Any) -> Field:
    nullable = get_origin(hint) in (Union, UnionType)
    if nullable:
        (hint,) = set(get_args(hint)) - {NoneType}
    repeated = get_origin(hint) is list
    item = get_args(hint)[0] if repeated else hint
    item = get_args(item)[0] if get_origin(item) is Annotated else item
    return Field(name, item, repeated, nullable, isinstance(item, type) and issubclass(item, Record | tuple))


def _plain(record: Any) -> dict[str, Any]:
    """What a message's constructor takes."""
    values = {}
    for field in fields_of(record.__class__):
        value = getattr(record, field.name)
        if value is not None and (field.nested or field.item is FigureImage):
            convert = _plain if field.nested else _key
            value = [convert(item) for item in value] if field.repeated else convert(value)
        values[field.name] = value
    return values


def _key(image: FigureImage) -> str:
    return image.key


def _values(message: Message, record_type: Any) -> dict[str, Any]:
    """What Pydantic validates. A field that the sender left out is null if it can be, and else gets its default."""
    values: dict[str, Any] = {}
    may_be_absent = _with_presence(record_type)
    for field in fields_of(record_type):
        value = getattr(message, field.name)
        if field.repeated:
            values[field.name] = [_values(item, field.item) for item in value] if field.nested else list(value)
        elif field.name not in may_be_absent or message.HasField(field.name):
            values[field.name] = _values(value, field.item) if field.nested else value
        elif field.nullable:
            values[field.name] = None
    return values


@cache
def _with_presence(record_type: Any) -> frozenset[str]:
    return frozenset(
        field.name for field in message_class(record_type.__name__).DESCRIPTOR.fields if field.has_presence
    )
