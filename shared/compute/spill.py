"""Arrays and texts in scratch files, for what does not fit in memory."""

import math
import mmap
import os
import shutil
import tempfile
import threading
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from pecia.shared.compute.arrays import Int64s
from pecia.shared.compute.parallel import spread
from pecia.shared.errors import BadInputError, PeciaError

# Linux caches a file in pieces as large as its writes, and maps a whole piece at a touch.
_WRITE_BYTES = 1 << 16
# Scattered rows are looked up in this much of a file at a time.
_WINDOW_BYTES = 1 << 25
_SMALL_FILE_BYTES = 8 << 20
_PREFIX = "pecia-scratch-"
# Every character of a text takes the same room, so that a passage can be read by its offsets.
_ENCODINGS = {1: "latin-1", 2: "utf-16-le", 4: "utf-32-le"}
_FIRST_SURROGATE = 0xD800
# A file without a name has one position for all threads.
_seeking = threading.Lock()


@dataclass(frozen=True, slots=True)
class DiskArray:
    """An array in a file, from byte `offset`. It pickles if the file is given by its path.

    It has a length and takes slices and arrays of indices. `np.asarray` maps it for a kernel to
    read, and what that touches takes up memory only until the mapped array is dropped.
    """

    file: str | IO[bytes]
    shape: tuple[int, ...]
    dtype: np.dtype[Any]
    offset: int = 0

    def __len__(self) -> int:
        return self.shape[0]

    def __array__(self, dtype: object = None, copy: object = None) -> NDArray[Any]:
        if not len(self):
            return np.empty(self.shape, self.dtype)
        with self._open_at(0) as file:
            # Numba would compile every kernel once more for a read-only array.
            return np.ndarray(self.shape, self.dtype, mmap.mmap(file.fileno(), 0), self.offset)

    def __getitem__(self, rows: slice | Int64s) -> NDArray[Any]:
        if not isinstance(rows, slice):
            return self._take(rows)
        start, stop, _ = rows.indices(len(self))
        values = np.empty((max(stop - start, 0), *self.shape[1:]), self.dtype)
        with self._open_at(start) as file:
            if file.readinto(values.data) != values.nbytes:
                raise PeciaError("a scratch file has been cut short")
        return values

    def __setitem__(self, rows: slice, values: NDArray[Any]) -> None:
        content = np.ascontiguousarray(values, self.dtype).reshape(-1).view(np.uint8)
        with writing(), self._open_at(rows.indices(len(self))[0]) as file:
            for start in range(0, len(content), _WRITE_BYTES):
                file.write(content[start : start + _WRITE_BYTES].data)

    @contextmanager
    def _open_at(self, row: int) -> Iterator[Any]:
        place = self.offset + row * self._row_bytes
        if isinstance(self.file, str):
            with open(self.file, "r+b") as file:  # noqa: PTH123
                file.seek(place)
                yield file
        else:
            with _seeking:
                self.file.seek(place)
                yield self.file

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


# `array[:]` gives either in memory.
Spilled = NDArray[Any] | DiskArray


@dataclass(frozen=True, slots=True)
class DiskText:
    """A text in a file, whose slices are strings."""

    characters: Spilled

    def __len__(self) -> int:
        return len(self.characters)

    def __getitem__(self, span: slice) -> str:
        part = self.characters[span]
        return str(part.data, _ENCODINGS[part.itemsize], "surrogatepass")


class Spill:
    """Keeps arrays in memory up to a budget of bytes, and the rest in one file.

    Without a `folder` that file has no name, so nothing stays behind however the process ends.
    """

    def __init__(self, budget: int = 0, folder: str | None = None) -> None:
        self.spilled = 0
        self._room = budget
        self._path = folder and str(Path(folder, uuid.uuid4().hex))
        self._file: IO[bytes] | None = None

    def put(self, array: NDArray[Any]) -> Spilled:
        if array.nbytes <= self._room:
            self._room -= array.nbytes
            return array
        with writing(), _seeking:
            self._file = self._file or self._create()
            offset = self._file.seek(self.spilled)
            self.spilled += self._file.write(array.data)
            self._file.flush()
        return DiskArray(self._path or self._file, array.shape, array.dtype, offset)

    def put_bytes(self, content: bytes) -> Spilled:
        return self.put(np.frombuffer(content, np.uint8))

    def put_text(self, text: str) -> DiskText:
        points = np.frombuffer(text.encode(_ENCODINGS[4], "surrogatepass"), "<u4")
        highest = points.max(initial=0)
        width = 1 if highest < 1 << 8 else 2 if highest < _FIRST_SURROGATE else 4
        return DiskText(self.put(points.astype(f"<u{width}")))

    def close(self) -> None:
        if self._file:
            self._file.close()

    def _create(self) -> IO[bytes]:
        if self._path:
            return Path(self._path).open("xb")
        return tempfile.TemporaryFile(dir=scratch_root())


@contextmanager
def scratch_folder() -> Iterator[str]:
    """A private folder that every worker can reach."""
    with private_folder() as folder:
        spread(_check_reach, [folder])
        yield str(folder)


@contextmanager
def private_folder() -> Iterator[Path]:
    """Removed afterwards. A later run removes one that a kill left."""
    from filelock import FileLock

    remove_abandoned_scratch()
    folder = scratch_root() / f"{_PREFIX}{uuid.uuid4().hex}"
    with ExitStack() as cleanup:
        with writing():
            cleanup.enter_context(FileLock(folder.with_suffix(".lock")))
            cleanup.callback(_remove, folder)
            folder.mkdir(mode=0o700)
        yield folder


def scratch_file() -> IO[bytes]:
    """In memory while it is small, and then a file without a name."""
    return tempfile.SpooledTemporaryFile(_SMALL_FILE_BYTES, dir=str(scratch_root()))


def remove_abandoned_scratch() -> None:
    from filelock import FileLock

    for lock in scratch_root().glob(f"{_PREFIX}*.lock"):
        with suppress(OSError), FileLock(lock, blocking=False):
            _remove(lock.with_suffix(""))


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
def writing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise PeciaError(
            f"cannot write scratch files in {scratch_root()}: {error.strerror}. "
            "Set PECIA_SCRATCH to another folder"
        ) from None
