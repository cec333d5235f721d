"""Run services in the caller's own process."""

import importlib
from typing import TYPE_CHECKING

from pecia.shared.context import Context
from pecia.shared.contracts.operation import Operation, Reply, Request

if TYPE_CHECKING:
    from pecia.shared.settings import Settings


class LocalTransport:
    """Loads each service when it is first called."""

    def __init__(self, settings: "Settings | None" = None) -> None:
        self.context = Context(self, settings)

    def call(self, operation: Operation[..., Request, Reply], request: Request) -> Reply:
        service = importlib.import_module(f"pecia.services.{operation.handled_by}.service")
        reply: Reply = getattr(service, operation.name)(self.context, request)
        return reply
