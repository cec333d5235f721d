"""Runs readers written in C++ or Rust in a process with a cap on its memory and time.

PDF, XLSX and Parquet unpack inside their libraries, where no limit of ours can reach, and a
library that runs out of memory takes its whole process down. Idle processes are used again.
"""

import atexit
import importlib
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from pecia.shared.errors import TooLargeError
from pecia.shared.formats import limits

if TYPE_CHECKING:
    from pecia.shared.formats.sources import Source

_idle: list["subprocess.Popen[bytes]"] = []


def isolated(source: "Source", reader: str, *arguments: Any) -> Iterator[Any]:
    """What `reader(path, *arguments)` yields. It is named as "module:function"."""
    worker = _worker()
    assert worker.stdin
    assert worker.stdout
    state = "item"
    try:
        with source.as_file() as path:
            pickle.dump((reader, (str(path.absolute()), *arguments)), worker.stdin)
            worker.stdin.flush()
            while state == "item":
                try:
                    state, value = pickle.load(worker.stdout)
                except (EOFError, pickle.UnpicklingError):
                    state, value = "memory", None
                if state == "item":
                    yield value
    finally:
        _idle.append(worker) if state in ("done", "failed") else _end(worker)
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


def _worker() -> "subprocess.Popen[bytes]":
    with suppress(IndexError):
        while (worker := _idle.pop()).poll() is not None:
            _end(worker)
        return worker
    # Arrow's own allocator and BLAS reserve more address space than the cap allows.
    settings = {"ARROW_DEFAULT_MEMORY_POOL": "system", "OPENBLAS_NUM_THREADS": "1"}
    settings["PYTHONPATH"] = os.pathsep.join(filter(None, sys.path))
    return subprocess.Popen(
        [sys.executable, "-P", "-c", f"import {__name__} as worker; worker.serve()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | settings,
    )


def _end(worker: "subprocess.Popen[bytes]") -> None:
    worker.kill()
    worker.communicate()


@atexit.register
def _end_idle() -> None:
    while _idle:
        _end(_idle.pop())


def serve() -> None:
    """The worker's side. It ends when its input is closed."""
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_DATA, (limits.MAX_READER_BYTES,) * 2)
    while True:
        reader, arguments = pickle.load(sys.stdin.buffer)
        module, function = reader.split(":")
        try:
            _restart_clock()
            for item in getattr(importlib.import_module(module), function)(*arguments):
                _send("item", item)
                _restart_clock()
            _send("done", None)
        except MemoryError:
            _send("memory", None)
        except UnreadableError as error:
            _send("failed", str(error))
        # A panic in Rust is no Exception.
        except BaseException as error:
            _send("failed", f"the file is damaged, or not what its name says ({error})")


def _restart_clock() -> None:
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, limits.MAX_READER_SECONDS)


def _send(state: str, value: Any) -> None:
    pickle.dump((state, value), sys.stdout.buffer, pickle.HIGHEST_PROTOCOL)
    sys.stdout.buffer.flush()
