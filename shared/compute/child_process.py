"""A Python process of our own, spoken to in pickles. It ends when its parent does.

Unlike `multiprocessing`, it neither runs the user's script again nor outlives a `kill -9`.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Any


class Child:
    """Runs `serve()` of the module, with these environment variables added."""

    def __init__(self, module: str, **variables: str) -> None:
        path = os.pathsep.join(filter(None, sys.path))
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"import {module} as child; child.serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | variables | {"PYTHONPATH": path},
        )

    def send(self, message: object) -> None:
        assert self._process.stdin
        _write(message, self._process.stdin)

    def receive(self) -> Any:
        """Raises `EOFError` if it has died."""
        assert self._process.stdout
        try:
            return pickle.load(self._process.stdout)
        except pickle.UnpicklingError:
            raise EOFError from None

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def wait(self) -> None:
        self._process.wait()

    def end(self) -> None:
        self._process.kill()
        self._process.communicate()


def from_parent() -> Iterator[Any]:
    with suppress(EOFError):
        while True:
            yield pickle.load(sys.stdin.buffer)


def to_parent(*message: object) -> None:
    _write(message, sys.stdout.buffer)


def _write(message: object, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()
