"""Where a computation keeps arrays as long as its corpus: in memory, or in a scratch folder.

A stage is a function that takes such arrays and one block of them. It runs unchanged on threads,
with arrays in memory or on disk, and on Dask workers that share the folder.
"""

import math
import shutil
import tempfile
import threading
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import DTypeLike, NDArray

from pecia.shared.compute.arrays import Int64s
from pecia.shared.compute.memory_tuning import release_freed_pages
from pecia.shared.compute.parallel import parallel_map, spread
from pecia.shared.compute.spill import DiskArray, writing

Item = TypeVar("Item")
Result = TypeVar("Result")

# Letters or seeds handled in one go. Every block is a multiple of it.
CHUNK = 1 << 18
BLOCK_BITS = 25
MAX_BLOCK = 1 << BLOCK_BITS


@dataclass(frozen=True)
class Workspace:
    """With a `folder`, its arrays are `DiskArray`s. `block` is the letters that a task takes."""

    folder: str | None = None
    block: int = CHUNK

    def empty(self, shape: int | tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
        if self.folder is None:
            return np.empty(shape, dtype)
        path = Path(self.folder, uuid.uuid4().hex)
        array = DiskArray(str(path), tuple(np.atleast_1d(shape).tolist()), np.dtype(dtype))
        with writing(), path.open("xb") as file:
            file.truncate(math.prod(array.shape) * array.dtype.itemsize)
        return cast(NDArray[Any], array)

    def keep(self, values: NDArray[Any]) -> NDArray[Any]:
        if self.folder is None:
            return values
        array = self.empty(values.shape, values.dtype)
        array[:] = values
        return array

    def discard(self, arrays: Iterable[object]) -> None:
        for array in arrays:
            if isinstance(array, DiskArray):
                Path(str(array.file)).unlink()

    @contextmanager
    def for_a_while(self) -> Iterator["Workspace"]:
        """A part of the workspace, whose arrays are discarded afterwards."""
        if self.folder is None:
            yield self
            return
        with writing():
            folder = tempfile.mkdtemp(dir=self.folder)
        try:
            yield replace(self, folder=folder)
        finally:
            shutil.rmtree(folder, ignore_errors=True)

    def blocks(self, size: int) -> list[range]:
        return cut(range(size), self.block)

    def map(
        self, function: Callable[[Item], Result], items: Sequence[Item], stage: str | None = None
    ) -> list[Result]:
        """A task may be run twice, so it must not change what it reads.

        Tasks that fill one array write whole chunks of it. NFS sends whole pages, so two
        machines that wrote into one page could undo each other's work.
        """
        if not self.folder:
            return parallel_map(function, items, stage=stage)
        release_freed_pages()
        return spread(function, items, stage=stage)


IN_MEMORY = Workspace()


class Pool:
    """One array in memory that threads add to. The room that is never written takes no memory."""

    def __init__(self, room: int, dtype: DTypeLike) -> None:
        self.values: NDArray[Any] = np.empty(room, dtype)
        self._size = 0
        self._growing = threading.Lock()

    def put(self, values: NDArray[Any]) -> int:
        """The row of the first."""
        with self._growing:
            first, self._size = self._size, self._size + len(values)
        self.values[first : first + len(values)] = values
        return first

    def clear(self) -> None:
        self._size = 0


def cut(whole: range, size: int) -> list[range]:
    return [range(start, min(start + size, whole.stop)) for start in whole[::size]]


def gather(runs: Sequence[NDArray[Any]], cuts: Int64s) -> NDArray[Any]:
    """Rows `cuts[r, 0]:cuts[r, 1]` of each run `r`, one after another."""
    pieces = zip(runs, cuts.tolist(), strict=True)
    held = [run[start:stop] for run, (start, stop) in pieces if start < stop]
    return np.concatenate(held or [runs[0][:0]])
