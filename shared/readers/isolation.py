"""Runs readers written in C++ or Rust in a process with a cap on its memory and time.

PDF, XLSX and Parquet unpack inside their libraries, where no limit of ours can reach, and a
library that runs out of memory takes its whole process down. Idle processes are used again.
"""

import atexit
import importlib
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any

from pecia.shared.compute.child_process import Child, from_parent, to_parent
from pecia.shared.errors import TooLargeError
from pecia.shared.readers import limits

if TYPE_CHECKING:
    from pecia.shared.readers.sources import Source

# How far a reader may run ahead of its parent.
_AHEAD_BYTES = limits.MEBIBYTE

_idle: list[Child] = []
_meanwhile: ContextVar[Callable[[], object]] = ContextVar("meanwhile", default=lambda: None)


@contextmanager
def while_readers_start(work: Callable[[], object]) -> Iterator[None]:
    """Call `work` each time that a reader has been given a file, as this thread would only wait."""
    token = _meanwhile.set(work)
    try:
        yield
    finally:
        _meanwhile.reset(token)


def isolated(source: "Source", reader: str, *arguments: Any) -> Iterator[Any]:
    """What `reader(path, *arguments)` yields. It is named as "module:function"."""
    worker = _worker()
    state = "item"
    try:
        with source.as_file() as path:
            worker.send((reader, (str(path.absolute()), *arguments)))
            _meanwhile.get()()
            while state == "item":
                try:
                    state, value = worker.receive()
                except EOFError:
                    state, value = "memory", None
                if state == "item":
                    yield value
    finally:
        _idle.append(worker) if state in ("done", "failed") else worker.end()
    if state == "failed":
        raise source.error(value)
    if state == "memory":
        raise TooLargeError(
            f"{source.name}: reading it takes more than the limit of "
            f"{limits.MAX_READER_BYTES // limits.MEBIBYTE:,} MiB, or of "
            f"{limits.MAX_READER_SECONDS} seconds for one page or sheet. It may be damaged."
        )


class UnreadableError(Exception):
    """Raised by an isolated reader with a message for the user."""


def _worker() -> Child:
    with suppress(IndexError):
        while not (worker := _idle.pop()).is_alive():
            worker.end()
        return worker
    # Arrow's own allocator and BLAS reserve more address space than the cap allows.
    return Child(__name__, ARROW_DEFAULT_MEMORY_POOL="system", OPENBLAS_NUM_THREADS="1")


@atexit.register
def _end_idle() -> None:
    while _idle:
        _idle.pop().end()


def serve() -> None:
    """The worker's side. It ends when its input is closed."""
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_DATA, (limits.MAX_READER_BYTES,) * 2)
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(sys.stdout, fcntl.F_SETPIPE_SZ, _AHEAD_BYTES)
    for reader, arguments in from_parent():
        module, function = reader.split(":")
        try:
            _restart_clock()
            for item in getattr(importlib.import_module(module), function)(*arguments):
                to_parent("item", item)
                _restart_clock()
            to_parent("done", None)
        except MemoryError:
            to_parent("memory", None)
        except UnreadableError as error:
            to_parent("failed", str(error))
        # A panic in Rust is no Exception.
        except BaseException as error:
            to_parent("failed", f"the file is damaged, or not what its name says ({error})")


def _restart_clock() -> None:
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, limits.MAX_READER_SECONDS)
