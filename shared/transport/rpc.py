"""What the gateway's gRPC server, the services' and their callers have in common."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import grpc

from pecia.shared.contracts.operation import AnyOperation
from pecia.shared.errors import (
    BadInputError,
    CanceledError,
    InProgressError,
    PeciaError,
    error_for,
    public_error,
)
from pecia.shared.progress import listening

# Gets the call's metadata, a function that waits for the request's bytes, and the call itself.
Answer = Callable[[Mapping[str, Any], Callable[[], bytes], grpc.ServicerContext], bytes]
Methods = dict[str, dict[str, "grpc.RpcMethodHandler[Any, Any]"]]

# An error's trailing metadata says what gRPC's codes cannot.
_STATUS, _FIELD = "pecia-status", "pecia-field-bin"
# Clients drop a reply whose metadata passes 8 KiB, and each byte may be escaped as three.
_DETAIL_BYTES, _FIELD_BYTES = 2000, 500


def method_of(answer: Answer) -> "grpc.RpcMethodHandler[bytes, bytes]":
    """Declared as taking a stream, which is the same on the wire, so that a call can be refused
    before its message has been taken in."""

    def handle(messages: Iterator[bytes], call: grpc.ServicerContext) -> bytes:
        def receive() -> bytes:
            try:
                return next(messages)
            except StopIteration:
                raise BadInputError("the call had no request") from None
            except grpc.RpcError:
                raise CanceledError("the request did not arrive") from None

        try:
            return answer(dict(call.invocation_metadata()), receive, call)
        except Exception as error:
            told = public_error(error)
            field = _cut(told.field or "", _FIELD_BYTES).encode()
            before = call.trailing_metadata() or ()
            call.set_trailing_metadata((*before, (_STATUS, str(told.http_status)), (_FIELD, field)))
            call.abort(grpc.StatusCode[told.grpc_status], _cut(str(told), _DETAIL_BYTES))

    return grpc.stream_unary_rpc_method_handler(handle)


def error_sent(failure: grpc.RpcError) -> PeciaError | None:
    """The error that a Pecia server raised. None if the failure was gRPC's own."""
    metadata: dict[str, Any] = dict(failure.trailing_metadata() or ())  # type: ignore[arg-type]
    if _STATUS not in metadata:
        return None
    aborted = failure.code().name == InProgressError.grpc_status
    kind = InProgressError if aborted else error_for(int(metadata[_STATUS]))
    field = metadata[_FIELD].decode() or None
    return kind((failure.details() or "").removeprefix(f"{field}: "), field=field)


def while_wanted(
    operation: AnyOperation, wanted: Callable[[], bool]
) -> AbstractContextManager[None]:
    """Stop a computation whose caller has gone. Work on the store is finished all the same."""

    def check(*_: object) -> None:
        if not wanted():
            raise CanceledError("the caller has gone")

    return listening(check) if operation.only_computes else nullcontext()


def _cut(text: str, size: int) -> str:
    return text.encode(errors="backslashreplace")[:size].decode(errors="ignore")
