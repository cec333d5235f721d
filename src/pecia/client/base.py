"""What turns an operation into a typed method of the client, and what every area's calls share."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, Generic, Self, TypeVar, cast

from pecia.shared.contracts.jobs import GET_JOB, UNFINISHED, GetJobRequest, Job
from pecia.shared.contracts.operation import Fields, Operation, Reply, Transport, checked
from pecia.shared.contracts.paging import Page
from pecia.shared.contracts.problems import error_from
from pecia.shared.errors import BadInputError, CanceledError
from pecia.shared.idempotency import using_idempotency_key
from pecia.shared.progress import report

Item = TypeVar("Item")

# How often a job's progress is fetched. Its end is learnt at once.
_PROGRESS_SECONDS = 0.5


def connect(
    server: str | None, home: str | os.PathLike[str] | None = None, key: str | None = None
) -> Transport:
    if server and home:
        raise BadInputError("a server has its own store, so give one or the other", field="home")
    if server:
        from pecia.client.http import HttpTransport

        return HttpTransport(server, key)
    from pecia.shared.transport.local import LocalTransport

    if home is None:
        return LocalTransport()
    from pecia.shared.settings import Settings

    return LocalTransport(Settings(home=Path(home), database_url=None))


class BaseClient:
    def __init__(
        self,
        server: str | None = None,
        *,
        home: str | os.PathLike[str] | None = None,
        key: str | None = None,
        transport: Transport | None = None,
    ) -> None:
        """`home` is the folder of a store to use in this process, in place of `PECIA_HOME`.

        `key` is for the server, in place of `PECIA_KEY`.
        """
        self.transport = transport or connect(server, home, key)

    def wait(self, job: Job | str, *, timeout: float | None = None) -> Job:
        """The job, once it has succeeded. Raises the job's own error, or `TimeoutError`."""
        job_id = job if isinstance(job, str) else job.id
        deadline = time.monotonic() + (float("inf") if timeout is None else timeout)
        while True:
            seconds = max(0, min(_PROGRESS_SECONDS, deadline - time.monotonic()))
            job = self.transport.call(
                GET_JOB, checked(GetJobRequest, {"id": job_id, "wait": seconds})
            )
            if job.state not in UNFINISHED:
                break
            if time.monotonic() >= deadline:
                raise TimeoutError(f"job {job.id} is still {job.state}")
            report(job.stage or "Waiting", round(100 * job.progress), 100)
        if job.error:
            raise error_from(job.error)
        if job.state == "canceled":
            raise CanceledError(f"job {job.id} was canceled")
        return job

    def idempotency_key(self, key: str) -> AbstractContextManager[None]:
        """Make the one change inside the block happen once, however often the block is run."""
        return using_idempotency_key(key)

    def close(self) -> None:
        self.transport.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Call(Generic[Fields, Reply]):
    """A method that takes the fields of an operation's request and returns its reply."""

    def __init__(self, operation: Operation[Fields, Any, Reply]) -> None:
        self.operation = operation

    def __get__(self, client: BaseClient, owner: type) -> Callable[Fields, Reply]:
        operation = self.operation

        def method(*values: Any, **fields: Any) -> Reply:
            return client.transport.call(operation, _request(operation, values, fields))

        method.__name__, method.__doc__ = operation.name, operation.summary
        return cast(Callable[Fields, Reply], method)


class Each(Generic[Fields, Item]):
    """A method that goes through all the pages of a list. `items` picks them from a page."""

    def __init__(
        self, operation: Operation[Fields, Any, Reply], items: Callable[[Reply], list[Item]]
    ) -> None:
        self.operation: Operation[Fields, Any, Any] = operation
        self.items: Callable[[Any], list[Item]] = items

    def __get__(self, client: BaseClient, owner: type) -> Callable[Fields, Iterator[Item]]:
        def method(*values: Any, **fields: Any) -> Iterator[Item]:
            request = _request(self.operation, values, fields)
            found = pages(client.transport, self.operation, request)
            return (item for page in found for item in self.items(page))

        method.__doc__ = self.operation.summary
        return cast(Callable[Fields, Iterator[Item]], method)


def pages(
    transport: Transport, operation: Operation[..., Any, Reply], request: Any
) -> Iterator[Reply]:
    while True:
        page = transport.call(operation, request)
        yield page
        if not (token := cast(Page, page).next_page_token):
            return
        request = request.model_copy(update={"page_token": token})


def _request(
    operation: Operation[..., Any, Any], values: tuple[Any, ...], fields: dict[str, Any]
) -> Any:
    names = operation.positional
    if len(values) > len(names):
        raise TypeError(f"{operation.name}() takes by position only: {', '.join(names)}")
    return checked(operation.request, dict(**dict(zip(names, values, strict=False)), **fields))
