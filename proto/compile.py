"""Compiles the `.proto` files into the descriptor set that the services load, so that users need no protoc."""

import sys
from pathlib import Path

from grpc_tools import protoc

PROTO = Path(__file__).parent
TARGET = PROTO.parent / "services/slif_services/rpc/slif.binpb"


def compile_to(target: Path) -> int:
    files = sorted(path.relative_to(PROTO).as_posix() for path in PROTO.rglob("*.proto"))
    return int(protoc.main(["protoc", f"--proto_path={PROTO}", f"--descriptor_set_out={target}", *files]))


if __name__ == "__main__":
    sys.exit(compile_to(TARGET))
