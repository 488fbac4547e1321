from typing import Literal, get_args, get_origin

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from slif.images import FigureImage
from slif.records.base import Box, Record
from slif.records.ocr import OcrRequest, Text
from slif.records.search import DEFAULT_LIMIT, SearchRequest
from slif_services.rpc.convert import decode, encode, fields_of
from slif_services.rpc.schema import message_class
from tests.services.twins import exchanged_records

SCALARS = {
    str: st.text(max_size=5),
    int: st.integers(-(2**63), 2**63 - 1),
    float: st.floats(allow_nan=False),
    bool: st.booleans(),
    bytes: st.binary(max_size=5),
    FigureImage: st.binary(max_size=5).map(FigureImage.from_bytes),
}


def records(kind):
    return st.builds(kind, **{field.name: values(field) for field in fields_of(kind)})


def values(field):
    if get_origin(field.item) is Literal:
        item = st.sampled_from(get_args(field.item))
    else:
        item = records(field.item) if field.nested else SCALARS[field.item]
    return st.lists(item, max_size=2) if field.repeated else st.none() | item if field.nullable else item


@pytest.mark.parametrize("kind", [kind for kind in exchanged_records() if issubclass(kind, Record)])
@settings(max_examples=8, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_a_record_comes_back_as_it_was_sent(kind, data):
    record = data.draw(records(kind))
    assert decode(encode(record), kind) == record


def test_an_image_travels_as_its_key_and_is_fetched_when_needed():
    image, asked = FigureImage.from_bytes(b"pixels" * 1000), []
    payload = encode(OcrRequest(image=image))
    received = decode(payload, OcrRequest, lambda key: asked.append(key) or b"fetched")
    assert b"pixels" not in payload
    assert asked == []
    assert (received.image.data, asked) == (b"fetched", [image.key])


def test_a_zero_is_not_taken_for_a_default():
    text = Text(box=Box(0, 0, 0, 0), text="", confidence=0.0)
    assert decode(encode(text), Text) == text


def test_another_client_gets_the_defaults_of_what_it_leaves_out():
    request = decode(message_class("SearchRequest")(caller={}, q="actin").SerializeToString(), SearchRequest)
    assert (request.limit, request.group, request.caller.owner) == (DEFAULT_LIMIT, "panels", None)
