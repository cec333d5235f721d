"""What turns an operation into a typed method of the client."""

from collections.abc import Callable
from typing import Any, Generic, cast

from pecia.shared.contracts.operation import Fields, Operation, Reply, Transport, checked


def connect(server: str | None) -> Transport:
    if server:
        from pecia.client.http import HttpTransport

        return HttpTransport(server)
    from pecia.shared.transport.local import LocalTransport

    return LocalTransport()


class BaseClient:
    def __init__(self, server: str | None = None, *, transport: Transport | None = None) -> None:
        self.transport = transport or connect(server)


class Call(Generic[Fields, Reply]):
    """A method that takes the fields of an operation's request and returns its reply."""

    def __init__(self, operation: Operation[Fields, Any, Reply]) -> None:
        self.operation = operation

    def __get__(self, client: BaseClient, owner: type) -> Callable[Fields, Reply]:
        operation = self.operation

        def method(*values: Any, **fields: Any) -> Reply:
            names = operation.positional
            if len(values) > len(names):
                raise TypeError(f"{operation.name}() takes by position only: {', '.join(names)}")
            fields = dict(**dict(zip(names, values, strict=False)), **fields)
            return client.transport.call(operation, checked(operation.request, fields))

        method.__name__, method.__doc__ = operation.name, operation.summary
        return cast(Callable[Fields, Reply], method)
