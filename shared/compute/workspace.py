"""Where a computation keeps arrays as long as its corpus: in memory, or in a scratch folder.

A stage is a function that takes such arrays and one block of them. It runs unchanged on threads,
with arrays in memory or on disk, and on Dask workers that share the folder.
"""

import math
import mmap
import os
import shutil
import tempfile
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import DTypeLike, NDArray

from pecia.shared.compute.arrays import Int64s
from pecia.shared.compute.parallel import parallel_map, spread
from pecia.shared.errors import BadInputError, PeciaError

Item = TypeVar("Item")
Result = TypeVar("Result")

# Letters or seeds handled in one go. Every block is a multiple of it.
CHUNK = 1 << 18
BLOCK_BITS = 25
MAX_BLOCK = 1 << BLOCK_BITS
# Linux caches a file in pieces as large as its writes, and maps a whole piece at a touch.
_WRITE_BYTES = 1 << 16
# Scattered rows are looked up in this much of a file at a time.
_WINDOW_BYTES = 1 << 25
_PREFIX = "pecia-scratch-"


@dataclass(frozen=True)
class DiskArray:
    """An array in a file. It pickles as its path.

    It has a length and takes slices and arrays of indices. `np.asarray` maps it for a kernel to
    read, and what that touches takes up memory only until the mapped array is dropped.
    """

    path: str
    shape: tuple[int, ...]
    dtype: np.dtype[Any]

    def __len__(self) -> int:
        return self.shape[0]

    def __array__(self, dtype: object = None, copy: object = None) -> NDArray[Any]:
        if not len(self):
            return np.empty(self.shape, self.dtype)
        with Path(self.path).open("r+b", buffering=0) as file:
            # Numba would compile every kernel once more for a read-only array.
            return np.ndarray(self.shape, self.dtype, mmap.mmap(file.fileno(), 0))

    def __getitem__(self, rows: slice | Int64s) -> NDArray[Any]:
        if not isinstance(rows, slice):
            return self._take(rows)
        start, stop, _ = rows.indices(len(self))
        values = np.empty((max(stop - start, 0), *self.shape[1:]), self.dtype)
        with open(self.path, "rb") as file:  # noqa: PTH123
            file.seek(start * self._row_bytes)
            if file.readinto(values.data) != values.nbytes:
                raise PeciaError(f"the scratch file {self.path} has been cut short")
        return values

    def __setitem__(self, rows: slice, values: NDArray[Any]) -> None:
        content = np.ascontiguousarray(values, self.dtype).reshape(-1).view(np.uint8)
        with writing(self.path), Path(self.path).open("r+b") as file:
            file.seek(rows.indices(len(self))[0] * self._row_bytes)
            for start in range(0, len(content), _WRITE_BYTES):
                file.write(content[start : start + _WRITE_BYTES].data)

    @property
    def _row_bytes(self) -> int:
        return math.prod(self.shape[1:]) * self.dtype.itemsize

    def _take(self, rows: Int64s) -> NDArray[Any]:
        wanted = rows.ravel()
        values, order = np.empty(len(wanted), self.dtype), np.argsort(wanted)
        windows = wanted[order] // (_WINDOW_BYTES // self._row_bytes)
        for places in np.split(order, np.flatnonzero(np.diff(windows)) + 1):
            values[places] = np.asarray(self)[wanted[places]]
        return values.reshape(rows.shape)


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
        with writing(array.path), path.open("xb") as file:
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
                Path(array.path).unlink()

    def blocks(self, size: int) -> list[range]:
        return cut(range(size), self.block)

    def map(
        self, function: Callable[[Item], Result], items: Sequence[Item], stage: str | None = None
    ) -> list[Result]:
        """A task may be run twice, so it must not change what it reads.

        Tasks that fill one array write whole chunks of it. NFS sends whole pages, so two
        machines that wrote into one page could undo each other's work.
        """
        return (spread if self.folder else parallel_map)(function, items, stage=stage)


IN_MEMORY = Workspace()


def cut(whole: range, size: int) -> list[range]:
    return [range(start, min(start + size, whole.stop)) for start in whole[::size]]


def gather(runs: Sequence[NDArray[Any]], cuts: Int64s) -> NDArray[Any]:
    """Rows `cuts[r, 0]:cuts[r, 1]` of each run `r`, one after another."""
    pieces = zip(runs, cuts.tolist(), strict=True)
    held = [run[start:stop] for run, (start, stop) in pieces if start < stop]
    return np.concatenate(held or [runs[0][:0]])


@contextmanager
def scratch_folder() -> Iterator[str]:
    """A private folder that every worker can reach. A later run removes one that a kill left."""
    from filelock import FileLock

    root = scratch_root()
    for lock in root.glob(f"{_PREFIX}*.lock"):
        with suppress(OSError), FileLock(lock, blocking=False):
            _remove(lock.with_suffix(""))
    folder = root / f"{_PREFIX}{uuid.uuid4().hex}"
    with ExitStack() as cleanup:
        with writing(str(folder)):
            cleanup.enter_context(FileLock(folder.with_suffix(".lock")))
            cleanup.callback(_remove, folder)
            folder.mkdir(mode=0o700)
        spread(_check_reach, [folder])
        yield str(folder)


def _remove(folder: Path) -> None:
    """The lock goes last, so that a removal which is cut short is finished later."""
    shutil.rmtree(folder, ignore_errors=True)
    if not folder.exists():
        with suppress(OSError):
            folder.with_suffix(".lock").unlink()


def scratch_root() -> Path:
    """/tmp comes last, as many systems keep it in memory."""
    chosen = os.environ.get("PECIA_SCRATCH") or os.environ.get("TMPDIR")
    usual = "/var/tmp" if os.access("/var/tmp", os.W_OK) else tempfile.gettempdir()
    return Path(chosen or usual).resolve()


def _check_reach(folder: Path) -> None:
    if not os.access(folder, os.W_OK):
        raise BadInputError(
            f"a Dask worker cannot write in {folder.parent}. Set PECIA_SCRATCH to a folder that "
            "all machines share under one path, and run them as one user",
            field="scheduler",
        )


@contextmanager
def writing(path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise PeciaError(
            f"cannot write scratch files in {Path(path).parent}: {error.strerror}. "
            "Set PECIA_SCRATCH to another folder"
        ) from None
