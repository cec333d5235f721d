"""Run one service apart, for the gateway and the other services to call."""

import hmac
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

import grpc
from starlette.routing import Router

from pecia.shared.caller import Caller, acting_as
from pecia.shared.context import Context
from pecia.shared.contracts.operation import AnyOperation, checked, operations
from pecia.shared.errors import UnauthenticatedError
from pecia.shared.idempotency import using_idempotency_key
from pecia.shared.transport.admission import Admission
from pecia.shared.transport.ceiling import Ceiling
from pecia.shared.transport.health import Health
from pecia.shared.transport.listeners import LOOPBACK, Addresses, Listeners
from pecia.shared.transport.observing import Observed
from pecia.shared.transport.remote import SECRET_HEADER, internal_name
from pecia.shared.transport.rpc import method_of, while_wanted


@contextmanager
def hosting(
    context: Context, service: str, port: int | None, grpc_port: int, host: str = LOOPBACK
) -> Iterator[Addresses]:
    """Answer calls and run the service's jobs. `port` is for health checks and metrics."""
    secret, admission = context.settings.shared_secret(), Admission()
    ceiling = Ceiling(context)

    def answer(
        operation: AnyOperation,
        metadata: Mapping[str, Any],
        receive: Callable[[], bytes],
        call: grpc.ServicerContext,
    ) -> bytes:
        # The gateway has checked the caller's key, and this shows that the call came through it.
        if not hmac.compare_digest(metadata.get(SECRET_HEADER, b""), secret):
            raise UnauthenticatedError("a service answers only to its gateway")
        named, key, body = receive().split(b"\n", 2)
        caller = Caller.from_text(named.decode())
        with (
            Observed(operation, "internal", caller.request_id),
            admission.place(operation) as turn,
            turn,
            acting_as(caller),
            using_idempotency_key(key.decode() or None),
            while_wanted(operation, call.is_active),
        ):
            request = checked(operation.request, body)
            with ceiling.over(operation, request):
                reply = context.call(operation, request)
            return bytes(reply.__pydantic_serializer__.to_json(reply))

    methods = {
        operation.grpc_method: method_of(partial(answer, operation))
        for operation in operations().values()
        if operation.service == service
    }
    health = Health(context, {internal_name(service): service}, links={})
    listeners = Listeners(context, health, {internal_name(service): methods}, message_bytes=-1)
    with listeners.open(Router(health.routes()), [service], host, port, grpc_port) as addresses:
        yield addresses
