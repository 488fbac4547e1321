"""The gRPC runtime that every service and client shares."""
