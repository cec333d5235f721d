"""Run services in the caller's own process."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from pecia.shared.context import Context, handlers_of
from pecia.shared.contracts.operation import Operation, Reply, Request
from pecia.shared.idempotency import idempotency_key, using_idempotency_key

if TYPE_CHECKING:
    from pecia.shared.settings import Settings


class LocalTransport:
    """Loads each service when it is first called."""

    def __init__(self, settings: "Settings | None" = None) -> None:
        self.context = Context(self, settings)

    def call(self, operation: Operation[..., Request, Reply], request: Request) -> Reply:
        service = handlers_of(operation.handled_by)
        handler: Callable[[Context, Request], Reply] = getattr(service, operation.name)
        if not (operation.changes and (key := idempotency_key())):
            return handler(self.context, request)
        from pecia.shared.store.replies import answer_once

        with using_idempotency_key(None):  # calls that the handler makes are part of this one
            return answer_once(
                self.context.store, key, operation, request, lambda: handler(self.context, request)
            )

    def close(self) -> None:
        self.context.close()
