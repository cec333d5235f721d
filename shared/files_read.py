"""The files that a command has read, so that none of its outputs replaces one.

Python tells an audit hook of every file that it opens, so no reader has to. A file is known by its
device and number, which links and other spellings of its path share.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from typing import Any

_Path = str | os.PathLike[str]

# A set for each command under way. Not a context variable, as any thread may do the reading.
_commands: list[set[tuple[int, int]]] = []
_noting = ContextVar("noting", default=True)


@contextmanager
def noting_reads() -> Iterator[None]:
    _install_hook()
    _commands.append(set())
    try:
        # The shell opened it.
        with suppress(OSError, ValueError, AttributeError):
            note_read(sys.stdin.fileno())
        yield
    finally:
        _commands.pop()


@contextmanager
def reading_own_files() -> Iterator[None]:
    """For a look at what Pecia wrote earlier, which may then be replaced."""
    token = _noting.set(False)
    try:
        yield
    finally:
        _noting.reset(token)


def note_read(path: _Path | int) -> None:
    if _commands and _noting.get() and (identity := _identity(path)):
        _commands[-1].add(identity)


def was_read(path: _Path) -> bool:
    return bool(_commands) and _identity(path) in _commands[-1]


@cache
def _install_hook() -> None:
    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        # Scratch files, which are opened by the hundred thousand, are open for writing too.
        reads = event == "open" and not arguments[2] & (os.O_WRONLY | os.O_RDWR | os.O_CREAT)
        if (reads and not isinstance(arguments[0], int)) or event == "sqlite3.connect":
            note_read(arguments[0])

    sys.addaudithook(hook)


def _identity(path: _Path | int) -> tuple[int, int] | None:
    try:
        status = os.stat(path)  # noqa: PTH116
    except (OSError, ValueError):
        return None
    return status.st_dev, status.st_ino
