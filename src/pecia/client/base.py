"""What turns an operation into a typed method of the client, and what every area's calls share."""

import os
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property
from inspect import Parameter
from pathlib import Path
from typing import Any, Generic, Self, TypeVar, cast

from pecia.client.requests import request_from
from pecia.client.signatures import describe
from pecia.shared.contracts.jobs import GET_JOB, UNFINISHED, GetJobRequest, Job
from pecia.shared.contracts.operation import Fields, Operation, Reply, Transport, checked
from pecia.shared.contracts.paging import Page
from pecia.shared.contracts.problems import error_from
from pecia.shared.errors import BadInputError, CanceledError
from pecia.shared.idempotency import using_idempotency_key
from pecia.shared.progress import report
from pecia.shared.read_reports import gathering_reports
from pecia.shared.transport.local import LocalTransport

Result = TypeVar("Result")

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
        job_id, reading = (job, None) if isinstance(job, str) else (job.id, job.reading)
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
        return job.model_copy(update={"reading": reading})

    def idempotency_key(self, key: str) -> AbstractContextManager[None]:
        """Make the one change inside the block happen once, however often the block is run."""
        return using_idempotency_key(key)

    def close(self) -> None:
        self.transport.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def call(
    transport: Transport, operation: Operation[..., Any, Reply], fields: Mapping[str, Any]
) -> Reply:
    here = type(transport) is LocalTransport
    with gathering_reports() as reports:
        request = request_from(operation.request, fields, streams=here)
    return reports.told_in(transport.call(operation, request))


def stream(
    transport: Transport, operation: Operation[..., Any, Reply], fields: Mapping[str, Any]
) -> AbstractContextManager[Reply]:
    """As `call`, for a reply that need not fit in memory. Read each of its lists and files once."""
    if type(transport) is not LocalTransport:
        return nullcontext(call(transport, operation, fields))
    return transport.stream(operation, request_from(operation.request, fields, streams=True))


def pages(
    transport: Transport, operation: Operation[..., Any, Reply], fields: Mapping[str, Any]
) -> Iterator[Reply]:
    """Bad fields are refused at once, before the first page is asked for."""

    def from_page(request: Any) -> Iterator[Reply]:
        yield (page := transport.call(operation, request))
        while token := cast(Page, page).next_page_token:
            following = request.model_copy(update={"page_token": token})
            yield (page := transport.call(operation, following))

    return from_page(checked(operation.request, fields))


class _Method(Generic[Fields, Result]):
    """Takes the fields of an operation's request. It is made on first use, which few get."""

    operation: Operation[Fields, Any, Any]
    answer: Callable[[Transport, Operation[..., Any, Any], dict[str, Any]], Result]
    result: Any

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, client: BaseClient | None, owner: type) -> Callable[Fields, Result]:
        return cast(Callable[Fields, Result], self._function.__get__(client, owner))

    @cached_property
    def _function(self) -> Callable[..., Result]:
        operation, names = self.operation, self.operation.positional

        def method(client: BaseClient, /, *values: Any, **fields: Any) -> Result:
            if len(values) > len(names):
                raise TypeError(f"{self.name}() takes by position only: {', '.join(names)}")
            fields = dict(**dict(zip(names, values, strict=False)), **fields)
            return self.answer(client.transport, operation, fields)

        method.__name__ = method.__qualname__ = self.name
        method.__doc__ = operation.summary
        first = Parameter("self", Parameter.POSITIONAL_OR_KEYWORD)
        describe(method, first, operation.request, self.result)
        return method


class Call(_Method[Fields, Reply]):
    """A method that returns the operation's reply."""

    def __init__(self, operation: Operation[Fields, Any, Reply]) -> None:
        self.operation, self.answer, self.result = operation, call, operation.reply


class Each(_Method[Fields, Iterator[Result]]):
    """A method that goes through all the pages of a list. `items` picks them from a page."""

    def __init__(
        self, operation: Operation[Fields, Any, Reply], items: Callable[[Reply], list[Result]]
    ) -> None:
        self.operation, self.result = operation, Iterator
        self.answer = lambda *asked: (item for page in pages(*asked) for item in items(page))
