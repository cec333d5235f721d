"""What a handler is given beside its request."""

from functools import cached_property
from typing import TYPE_CHECKING

from pecia.shared.contracts.operation import Operation, Reply, Request, Transport

if TYPE_CHECKING:
    from pecia.shared.settings import Settings


class Context:
    """One for a whole process. Its parts load on first use, so calls on files need no store."""

    def __init__(self, transport: Transport, settings: "Settings | None" = None) -> None:
        self._transport = transport
        self._settings = settings

    @cached_property
    def settings(self) -> "Settings":
        from pecia.shared.settings import Settings

        return self._settings or Settings()

    def call(self, operation: Operation[..., Request, Reply], request: Request) -> Reply:
        """Call another service, wherever it runs."""
        return self._transport.call(operation, request)
