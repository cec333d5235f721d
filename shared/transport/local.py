"""Run services in the caller's own process."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from functools import partial
from typing import TYPE_CHECKING

from pecia.shared.context import Context, handlers_of
from pecia.shared.contracts.operation import Operation, Reply, Request
from pecia.shared.idempotency import idempotency_key, using_idempotency_key
from pecia.shared.read_reports import gathering_reports
from pecia.shared.transport.ceiling import collected

if TYPE_CHECKING:
    from pecia.shared.settings import Settings


class LocalTransport:
    """Loads each service when it is first called."""

    def __init__(self, settings: "Settings | None" = None) -> None:
        self.context = Context(self, settings)

    def call(self, operation: Operation[..., Request, Reply], request: Request) -> Reply:
        answer = partial(self._whole_reply, operation, request)
        if not (operation.changes and (key := idempotency_key())):
            return answer()
        from pecia.shared.store.replies import answer_once

        with using_idempotency_key(None):  # calls that the handler makes are part of this one
            return answer_once(self.context.store, key, operation, request, answer)

    def stream(
        self, operation: Operation[..., Request, Reply], request: Request
    ) -> AbstractContextManager[Reply]:
        """A reply whose lists and files may be made as they are read: once, within the block."""
        if operation.changes:
            return nullcontext(self.call(operation, request))
        return self._handled(operation, request)

    @contextmanager
    def _handled(
        self, operation: Operation[..., Request, Reply], request: Request
    ) -> Iterator[Reply]:
        handler = getattr(handlers_of(operation.handled_by), operation.name)
        with ExitStack() as stack:
            with gathering_reports() as reports:
                reply = handler(self.context, request)
                if isinstance(reply, AbstractContextManager):
                    reply = stack.enter_context(reply)
            yield reports.told_in(reply)

    def _whole_reply(self, operation: Operation[..., Request, Reply], request: Request) -> Reply:
        with self._handled(operation, request) as reply:
            return collected(reply)

    def close(self) -> None:
        self.context.close()
