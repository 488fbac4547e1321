"""The gRPC runtime that every service and client shares."""

import os

# gRPC's C core reads this when it is imported, and would write notices among the JSON lines of the log.
os.environ.setdefault("GRPC_VERBOSITY", "ERROR")
