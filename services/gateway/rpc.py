"""The gRPC API: one method for each operation."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import grpc
from google.protobuf.message import DecodeError

from pecia.services.gateway.gate import Gate
from pecia.shared.contracts.operation import AnyOperation, operations
from pecia.shared.contracts.shapes import shapes_of
from pecia.shared.errors import BadInputError
from pecia.shared.idempotency import IDEMPOTENCY_HEADER
from pecia.shared.transport.ceiling import collected
from pecia.shared.transport.observing import REQUEST_ID_HEADER, Observed, request_id_from
from pecia.shared.transport.protobuf import from_protobuf, protobuf_class, to_protobuf
from pecia.shared.transport.rpc import Methods, method_of, while_wanted


def grpc_methods(gate: Gate) -> Methods:
    services: Methods = defaultdict(dict)
    for one in operations().values():
        services[one.grpc_service][one.grpc_method] = method_of(partial(_answer, gate, one))
    return services


def _answer(
    gate: Gate,
    operation: AnyOperation,
    metadata: Mapping[str, Any],
    receive: Callable[[], bytes],
    call: grpc.ServicerContext,
) -> bytes:
    request_id = request_id_from(metadata.get(REQUEST_ID_HEADER.lower()))
    call.set_trailing_metadata(((REQUEST_ID_HEADER.lower(), request_id),))
    with Observed(operation, "grpc", request_id) as observed:
        key = gate.keys.check(metadata.get("authorization"))
        observed.key = key.id if key else None
        with gate.admit(operation, key) as admitted:
            message = receive()
            admitted.hold(len(message))
            with admitted.turn, while_wanted(operation, call.is_active):
                once = metadata.get(IDEMPOTENCY_HEADER.lower())
                with gate.answer(admitted, _fields(operation, message), request_id, once) as reply:
                    return to_protobuf(collected(reply)).SerializeToString()


def _fields(operation: AnyOperation, message: bytes) -> dict[str, Any]:
    try:
        fields = from_protobuf(protobuf_class(operation.request).FromString(message))
    except DecodeError:
        raise BadInputError(f"this is no {operation.request.__name__} with UTF-8 text") from None
    # Protobuf cannot tell an empty map from one that was not given.
    shapes = shapes_of(operation.request)
    return {name: one for name, one in fields.items() if one or shapes[name].container != "map"}
