"""One conversion between Pydantic records and spyne's types, so that the WSDL follows the records."""

from base64 import b64encode
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

import spyne
from lxml import etree
from pydantic import BaseModel

from slif_services.gateway.soap.envelope import as_xml_text

NAMESPACE = "urn:slif:v1"
SIMPLE = {str: spyne.Unicode, int: spyne.Integer32, float: spyne.Double, bool: spyne.Boolean, bytes: spyne.ByteArray}
LEFT_OUT = ("embedding",)


@cache
def soap_type(record: type) -> Any:
    """The complex type of a record, or of a named tuple such as a box."""
    if issubclass(record, BaseModel):
        fields = {name: (field.annotation, field.is_required()) for name, field in record.model_fields.items()}
    else:
        fields = {name: (annotation, True) for name, annotation in get_type_hints(record).items()}
    members = [(name, member_type(*field)) for name, field in fields.items() if name not in LEFT_OUT]
    return spyne.ComplexModel.produce(NAMESPACE, record.__name__, members)


def member_type(annotation: Any, required: bool) -> Any:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return member_type(arguments[0], required)
    if origin in (Union, UnionType):
        return member_type(next(argument for argument in arguments if argument is not NoneType), required=False)
    if origin is list:
        return member_type(arguments[0], required=False).customize(max_occurs="unbounded")
    # Not an enumeration, since a new tile type would then break every generated client.
    kind = spyne.Unicode if origin is Literal else SIMPLE.get(annotation) or soap_type(annotation)
    return kind.customize(min_occurs=int(required), nillable=not required)


def write(parent: etree._Element, name: str, value: Any, kind: Any) -> None:
    """Adds a value's elements. Spyne's own writer takes twice as long for a page of results as the search does."""
    if value is None:
        return
    for item in value if isinstance(value, list) else [value]:
        element = etree.SubElement(parent, f"{{{NAMESPACE}}}{name}")
        if issubclass(kind, spyne.ComplexModel):
            for field, member in kind._type_info.items():
                write(element, field, getattr(item, field), member)
        else:
            element.text = _text_of(item)


def _text_of(value: str | float | bytes) -> str:
    if isinstance(value, str):
        return as_xml_text(value)
    return b64encode(value).decode() if isinstance(value, bytes) else str(value).lower()


def from_soap(value: Any, kind: Any) -> Any:
    """What Pydantic can validate. Absent elements are left out, so that defaults apply."""
    if issubclass(kind, spyne.ByteArray):
        return b"".join(value)
    if not issubclass(kind, spyne.ComplexModel):
        return value
    fields = {}
    for name, member in kind._type_info.items():
        if (item := getattr(value, name, None)) is None:
            continue
        repeats = member.Attributes.max_occurs > 1
        fields[name] = [from_soap(one, member) for one in item] if repeats else from_soap(item, member)
    return fields
