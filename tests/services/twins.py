"""What the `.proto` files must say, given the records that the services exchange."""

from typing import Literal, get_origin

from google.protobuf.descriptor import FieldDescriptor

from slif.images import FigureImage
from slif.records.base import Record
from slif_services.rpc.contract import METHODS
from slif_services.rpc.convert import fields_of

SCALARS = {str: "string", int: "int64", float: "double", bool: "bool", bytes: "bytes", FigureImage: "string"}
TYPE_NAMES = {getattr(FieldDescriptor, f"TYPE_{name.upper()}"): name for name in SCALARS.values()}


def exchanged_records():
    """The requests and results, and all that they hold."""
    found, todo = {}, [kind for method in METHODS for kind in (method.request_type, method.result_type)]
    while todo:
        kind = todo.pop()
        if kind.__name__ not in found:
            todo += [field.item for field in fields_of(kind) if field.nested]
        assert found.setdefault(kind.__name__, kind) is kind, f"Two records are named {kind.__name__}: rename one"
    return sorted(found.values(), key=lambda kind: kind.__name__)


def file_of(kind):
    module = kind.__module__
    return f"proto/slif/v1/{module.rpartition('.')[2] if module.startswith('slif.records') else 'services'}.proto"


def wanted_fields(kind):
    """Each field's declaration without its number, by name."""
    return {field.name: f"{_label(kind, field)}{_type(field)} {field.name}" for field in fields_of(kind)}


def declared_fields(message):
    return {field.name: f"{_declared_label(field)}{_declared_type(field)} {field.name}" for field in message.fields}


def _type(field):
    if field.nested:
        return field.item.__name__
    return "string" if get_origin(field.item) is Literal else SCALARS.get(field.item, f"<unsupported {field.item}>")


def _label(kind, field):
    """A default other than zero needs `optional` too, or a client that leaves the field out would not get it."""
    if field.repeated:
        return "<a list cannot be None> " if field.nullable else "repeated "
    info = kind.model_fields[field.name] if issubclass(kind, Record) else None
    has_default = info and not field.nested and not info.is_required() and info.get_default(call_default_factory=True)
    return "optional " if field.nullable or has_default else ""


def _declared_label(field):
    return "repeated " if field.is_repeated else "optional " if field.containing_oneof else ""


def _declared_type(field):
    return field.message_type.name if field.message_type else TYPE_NAMES.get(field.type, "<another type>")
