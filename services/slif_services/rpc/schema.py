"""The compiled `.proto` files. `python proto/compile.py` remakes them."""

from functools import cache
from pathlib import Path

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory
from google.protobuf.message import Message

from slif_services.rpc.contract import PACKAGE

DESCRIPTOR_SET = Path(__file__).with_name("slif.binpb")


@cache
def pool() -> descriptor_pool.DescriptorPool:
    descriptors = descriptor_pool.DescriptorPool()
    for file in descriptor_pb2.FileDescriptorSet.FromString(DESCRIPTOR_SET.read_bytes()).file:
        descriptors.Add(file)
    return descriptors


@cache
def message_class(name: str) -> type[Message]:
    return message_factory.GetMessageClass(pool().FindMessageTypeByName(f"{PACKAGE}.{name}"))
