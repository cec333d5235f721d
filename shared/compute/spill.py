"""Keep arrays in memory up to a budget, and on disk beyond it."""

import tempfile
import threading
from collections.abc import Callable
from functools import partial
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from pecia.shared.compute.workspace import scratch_root

# Calling it gives the array back.
Spilled = Callable[[], NDArray[Any]]


class Spill:
    """Its file has no name, so nothing stays behind however the process ends."""

    def __init__(self, budget: int) -> None:
        self.spilled = 0
        self._room = budget
        self._file: IO[bytes] | None = None
        self._lock = threading.Lock()

    def put(self, array: NDArray[Any]) -> Spilled:
        """Keep an array of one dimension."""
        with self._lock:
            if array.nbytes <= self._room:
                self._room -= array.nbytes
                return lambda: array
            self._file = self._file or tempfile.TemporaryFile(dir=scratch_root())  # noqa: SIM115
            place = self._file.seek(self.spilled)
            self.spilled += self._file.write(array.data)
            return partial(self._read, self._file, place, len(array), array.dtype)

    def _read(self, file: IO[bytes], place: int, count: int, kind: np.dtype[Any]) -> NDArray[Any]:
        with self._lock:
            file.seek(place)
            return np.fromfile(file, kind, count)

    def close(self) -> None:
        if self._file:
            self._file.close()
