"""What every call passes through, over REST or gRPC. It knows operations only by declaration."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import Any, get_args

from pydantic import ValidationError

from pecia.services.gateway.keys.checking import Keyring
from pecia.services.gateway.keys.records import caller_with
from pecia.services.gateway.limits import Limits
from pecia.shared.caller import acting_as, caller
from pecia.shared.context import Context
from pecia.shared.contracts.keys import ApiKey
from pecia.shared.contracts.operation import AnyOperation, Message, Scope, checked
from pecia.shared.errors import BadInputError, ForbiddenError
from pecia.shared.idempotency import using_idempotency_key
from pecia.shared.jobs.records import read_job
from pecia.shared.transport.admission import Admission
from pecia.shared.transport.ceiling import Ceiling

_SCOPES = get_args(Scope)
_OF_A_COLLECTION, _OF_A_JOB = "/v1/collections/{collection}", "/v1/jobs/{id}"
_WANTED = {"int_type": "a whole number", "float_type": "a number", "bool_type": "true or false"}


@dataclass(frozen=True)
class Admitted:
    """A call that may go ahead. `hold` is told its size, and `turn` waits until it may run."""

    operation: AnyOperation
    key: ApiKey | None
    hold: Callable[[int], None]
    turn: AbstractContextManager[object]


class Gate:
    def __init__(self, context: Context, *, keys_required: bool) -> None:
        self.keys = Keyring(context.store, required=keys_required)
        self._context = context
        self._limits = Limits(context)
        self._ceiling = Ceiling(context)
        self._admission = Admission(elsewhere=context.settings.services)

    @contextmanager
    def admit(self, operation: AnyOperation, key: ApiKey | None) -> Iterator[Admitted]:
        """The checks that need neither the request nor the store. None of them waits."""
        self._limits.count_call(key)
        if key:
            _check_scope(operation, key)
        with self._admission.place(operation) as turn, self._limits.room() as hold:
            yield Admitted(operation, key, hold, turn)

    @contextmanager
    def answer(
        self,
        call: Admitted,
        fields: Mapping[str, Any],
        request_id: str,
        once: str | None,
        json_body: bytes = b"",
    ) -> Iterator[Message]:
        """The reply, which may be streamed. `once` is the call's idempotency key."""
        operation = call.operation
        with acting_as(caller_with(call.key, request_id)), using_idempotency_key(once):
            if caller().collections is not None:
                self._check_reach(operation, fields)
            self._limits.check_batches(fields)
            if json_body:
                _refuse_wrong_types(operation, json_body)
            request = checked(operation.request, fields)
            if getattr(request, "scheduler", None) not in (None, self._context.settings.scheduler):
                raise ForbiddenError("a server uses only its PECIA_SCHEDULER", field="scheduler")
            if operation.starts_job:
                self._limits.check_queue(call.key)
            with (
                self._ceiling.over(operation, request),
                self._context.stream(operation, request) as reply,
            ):
                yield reply

    def _check_reach(self, operation: AnyOperation, fields: Mapping[str, Any]) -> None:
        """The store checks again, whichever field a collection or a job is named in."""
        if operation.path.startswith(_OF_A_COLLECTION):
            caller().require(fields["collection"])
        elif operation.path.startswith(_OF_A_JOB):
            with self._context.store.read() as connection:
                read_job(connection, fields["id"])


def open_to_limited_keys(operation: AnyOperation) -> bool:
    """Whether all that the operation can reach is known to be checked against a key."""
    submits = operation.starts_job and not operation.path_fields
    return (
        operation.path.startswith((_OF_A_COLLECTION, _OF_A_JOB))
        or operation.only_computes
        or operation.filtered
        or submits
    )


def _refuse_wrong_types(operation: AnyOperation, body: bytes) -> None:
    """Validation is lenient, as a query has only text. In JSON it would take `false` for 0."""
    try:
        operation.request.model_validate_json(body, strict=True)
    except ValidationError as error:
        for one in error.errors(include_url=False):
            # JSON Schema counts 1.0 as an integer, and strict mode does not.
            if one["type"] in _WANTED and (one["type"], type(one["input"])) != ("int_type", float):
                field = re.sub(r"\.\d+$", "", ".".join(map(str, one["loc"])))
                raise BadInputError(f"must be {_WANTED[one['type']]}", field=field) from None


def _check_scope(operation: AnyOperation, key: ApiKey) -> None:
    if _SCOPES.index(key.scope) < _SCOPES.index(operation.scope):
        raise ForbiddenError(f"this needs a key with scope {operation.scope}, not {key.scope}")
    if key.collections and not open_to_limited_keys(operation):
        raise ForbiddenError("this needs a key that is not limited to collections")
