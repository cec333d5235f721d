"""Hold the calls that a server answers to its operator's ceiling on memory."""

import mmap
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar, copy_context
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import Any

from pecia.shared.compute.machine import sharing_memory
from pecia.shared.compute.memory_tuning import making_many_records
from pecia.shared.context import Context
from pecia.shared.contracts.memory import MemoryOptions, size_in_bytes
from pecia.shared.contracts.operation import AnyOperation, File, Message, Reply, UnwrittenFile
from pecia.shared.errors import BadInputError, TooLargeError
from pecia.shared.progress import listening, report

# A reply that is sent whole is in memory about this many times over, in its several forms.
_COPIES = 4
_RECORD_BYTES = 250
_RECORDS_AT_ONCE = 1_000
# A call that is the first of its kind also loads libraries and compiles kernels.
_LOADING_BYTES = 512 << 20
_MEMORY_STATUS = Path("/proc/self/statm")

_ceiling: ContextVar[int | None] = ContextVar("ceiling", default=None)


class Ceiling:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._limit = context.settings.memory_ceiling()
        self._bytes = size_in_bytes(self._limit)
        self._lock = threading.Lock()
        self._calls = 0

    @contextmanager
    def over(self, operation: AnyOperation, request: Message) -> Iterator[None]:
        """Refuse a request that asks for more, and stop one that takes more."""
        asked = request.memory if isinstance(request, MemoryOptions) else None
        if asked and size_in_bytes(asked) > self._bytes:
            raise BadInputError(
                f"this server allows {self._limit} (PECIA_MAX_MEMORY)", field="memory"
            )
        # Work on the store is not stopped halfway.
        watched = not (operation.changes or operation.frequent) and _MEMORY_STATUS.exists()
        token = _ceiling.set(self._bytes)
        with self._lock:
            self._calls += 1
        try:
            with sharing_memory(), self._watching() if watched else nullcontext():
                yield
        finally:
            with self._lock:
                self._calls -= 1
            _ceiling.reset(token)

    @contextmanager
    def _watching(self) -> Iterator[None]:
        """Threads share their memory, so calls and jobs that overlap have their shares together."""
        outside, before, shares = copy_context(), _memory_in_use(), 1

        def check(stage: str, done: int, total: int) -> None:
            nonlocal shares
            outside.copy().run(report, stage, done, total)
            shares = max(shares, self._calls + self._context.jobs.running)
            if _memory_in_use() - before > shares * max(self._bytes, _LOADING_BYTES):
                raise TooLargeError(
                    f"this takes more than the {self._limit} of memory that "
                    "this server allows a call (PECIA_MAX_MEMORY). Send less at a time"
                )

        with listening(check):
            yield


def collected(reply: Reply) -> Reply:
    """A streamed reply with all its lists and files in memory, if the ceiling leaves room."""
    ceiling, taken = _ceiling.get(), 0

    def take(size: int) -> None:
        nonlocal taken
        taken += size
        if ceiling and taken * _COPIES > ceiling:
            raise TooLargeError(
                "the reply is too large for this server to send whole (PECIA_MAX_MEMORY). Ask for "
                "less, or for a collection's results page by page"
            )

    class Counted(BytesIO):
        def write(self, content: Any) -> int:
            take(len(content))
            return super().write(content)

    def whole(value: Any) -> Any:
        if isinstance(value, UnwrittenFile):
            value.write(stream := Counted())
            return File(name=value.name, media_type=value.media_type, content=stream.getvalue())
        if not isinstance(value, Iterator):
            return value
        records: list[Any] = []
        with making_many_records():
            while batch := list(islice(value, _RECORDS_AT_ONCE)):
                take(_RECORD_BYTES * len(batch))
                records += map(whole, batch) if isinstance(batch[0], File) else batch
        return records

    if isinstance(reply, UnwrittenFile):
        return whole(reply)  # type: ignore[no-any-return]
    for name, value in list(vars(reply).items()):
        if isinstance(value, Iterator | UnwrittenFile):
            setattr(reply, name, whole(value))
    return reply


def _memory_in_use() -> int:
    """Without the files that are mapped, which the system can drop."""
    _, resident, of_files, *_ = _MEMORY_STATUS.read_bytes().split()
    return (int(resident) - int(of_files)) * mmap.PAGESIZE
