"""Asks a service what the kubelet would."""

import grpc
from grpc_health.v1 import health_pb2, health_pb2_grpc


def is_serving(address, service=""):
    with grpc.insecure_channel(address, [("grpc.enable_http_proxy", 0)]) as channel:
        try:
            answer = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest(service=service), 10)
        except grpc.RpcError:
            return False
    return answer.status == health_pb2.HealthCheckResponse.SERVING
