"""The gRPC services, the gateway, the worker and the command line."""
