"""The gRPC API: one method for each operation, with health checks and reflection."""

import logging
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import grpc
from google.protobuf.message import Message as Protobuf
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from pecia.shared.context import Context
from pecia.shared.contracts.operation import AnyOperation, checked, operations
from pecia.shared.errors import PeciaError
from pecia.shared.transport.keys import IDEMPOTENCY_HEADER, using_idempotency_key
from pecia.shared.transport.protobuf import from_protobuf, protobuf_class, to_protobuf

log = logging.getLogger("pecia")

# Threads start on demand. Most of them only ever wait for a job.
_WORKERS = 256


def grpc_server(context: Context) -> grpc.Server:
    server = grpc.server(
        ThreadPoolExecutor(_WORKERS, thread_name_prefix="grpc"),
        options=[
            ("grpc.max_receive_message_length", context.settings.max_body_bytes),
            # Or a second server would silently share the port.
            ("grpc.so_reuseport", 0),
        ],
    )
    services: dict[str, dict[str, grpc.RpcMethodHandler[Any, Any]]] = defaultdict(dict)
    for operation in operations().values():
        services[operation.grpc_service][operation.grpc_method] = _method(context, operation)
    checks = health.HealthServicer()
    for name, methods in services.items():
        server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(name, methods)])
        checks.set(name, health_pb2.HealthCheckResponse.SERVING)
    health_pb2_grpc.add_HealthServicer_to_server(checks, server)
    names = [*services, health.SERVICE_NAME, reflection.SERVICE_NAME]
    reflection.enable_server_reflection(names, server)
    return server


def _method(context: Context, operation: AnyOperation) -> "grpc.RpcMethodHandler[Any, Any]":
    def answer(message: Protobuf, call: grpc.ServicerContext) -> bytes:
        try:
            request = checked(operation.request, from_protobuf(message))
            key = dict(call.invocation_metadata()).get(IDEMPOTENCY_HEADER.lower())
            with using_idempotency_key(None if key is None else str(key)):
                return to_protobuf(context.call(operation, request)).SerializeToString()
        except PeciaError as error:
            call.abort(grpc.StatusCode[error.grpc_status], str(error))
        except Exception:
            log.exception("%s failed", operation.name)
            call.abort(grpc.StatusCode.INTERNAL, "The server failed; its log says why.")

    return grpc.unary_unary_rpc_method_handler(answer, protobuf_class(operation.request).FromString)
