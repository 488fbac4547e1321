"""The `.proto` files and the records say the same, and what is compiled from them is fresh."""

import runpy
from pathlib import Path

import pytest
from google.protobuf.descriptor_pb2 import DescriptorProto

from slif_services.rpc import schema
from slif_services.rpc.contract import METHODS, PACKAGE
from tests.services.twins import declared_fields, exchanged_records, file_of, wanted_fields

REMAKE = "Then run: python proto/compile.py"


def edits(wanted, message):
    """What to do to a message so that it declares these fields."""
    message.CopyToProto(proto := DescriptorProto())
    last = max([0, *(field.number for field in message.fields), *(taken.end - 1 for taken in proto.reserved_range)])
    declared = declared_fields(message)
    for name, line in declared.items():
        if line != wanted.get(name):
            number = message.fields_by_name[name].number
            yield f"replace `{line} = {number};` by `reserved {number};`"
    for number, line in enumerate((line for name, line in wanted.items() if line != declared.get(name)), last + 1):
        yield f"add `{line} = {number};`"


@pytest.mark.parametrize("kind", exchanged_records(), ids=lambda kind: kind.__name__)
def test_a_message_has_the_fields_of_its_record(kind):
    wanted = wanted_fields(kind)
    try:
        message = schema.pool().FindMessageTypeByName(f"{PACKAGE}.{kind.__name__}")
    except KeyError:
        lines = "".join(f"  {line} = {number};\n" for number, line in enumerate(wanted.values(), 1))
        pytest.fail(f"Add to {file_of(kind)}:\nmessage {kind.__name__} {{\n{lines}}}\n{REMAKE}", pytrace=False)
    if todo := "\n  ".join(edits(wanted, message)):
        pytest.fail(f"In message {kind.__name__} of {file_of(kind)}:\n  {todo}\n{REMAKE}", pytrace=False)


def test_drift_is_reported_as_the_lines_to_change():
    span = schema.pool().FindMessageTypeByName(f"{PACKAGE}.Span")
    assert list(edits({"start": "int64 start", "page": "optional int64 page"}, span)) == [
        "replace `int64 end = 2;` by `reserved 2;`",
        "add `optional int64 page = 3;`",
    ]


def test_the_services_declare_the_methods_that_are_served():
    services = schema.pool().FindFileByName("slif/v1/services.proto").services_by_name.values()
    declared = {
        (service.full_name, method.name, method.input_type.name, method.output_type.name)
        for service in services
        for method in service.methods
    }
    assert declared == {
        (method.proto_service, method.proto_name, method.request_type.__name__, method.result_type.__name__)
        for method in METHODS
    }


def test_the_descriptor_set_is_fresh(tmp_path):
    compile_to = runpy.run_path(Path(__file__).parents[2] / "proto/compile.py")["compile_to"]
    assert compile_to(tmp_path / "fresh") == 0
    assert (tmp_path / "fresh").read_bytes() == schema.DESCRIPTOR_SET.read_bytes(), "Run: python proto/compile.py"
