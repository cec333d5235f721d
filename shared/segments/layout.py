"""A segment's file: its columns one after another, then their lengths, its format and a checksum.

Reading gigabytes at every start would take seconds. So beside a large file stands a note of what
it was like when it was last checked, and it is checked again only if it has changed, or when asked.
"""

import mmap
import os
import struct
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np
import xxhash
from numpy.typing import NDArray

from pecia.shared.compute.arrays import Int64s, UInt8s, UInt16s, UInt32s
from pecia.shared.text import spelling

# Raise this when the columns, or the way text is folded, change. Older files are then rebuilt.
FORMAT = 2


class Columns(NamedTuple):
    """Document `d` has the serial `serials[d]` and `lengths[d]` letters, which zeros follow.

    `word_bits` has a bit for each letter, set where a word begins or a document has ended. See
    `offsets` for the marks and landmarks, `codes` for the letters, and `tree` for the rest.
    """

    marks: UInt16s
    landmarks: UInt32s
    word_bits: UInt8s
    serials: Int64s
    lengths: Int64s
    alphabet: UInt16s
    codes: UInt8s
    suffixes: UInt32s
    samples: Int64s


_TYPES = ("<u2", "<u4", "u1", "<i8", "<i8", "<u2", "u1", "<u4", "<i8")
_MAGIC = b"PECIASEG"
# Each column's length, the magic, and a hash of the format and the spelling tables.
_CONTENTS = struct.Struct(f"<{len(_TYPES)}Q8sQ")
_CHECKSUM = struct.Struct("<Q")
_ALIGNMENT = 64
_READ_SIZE = 1 << 20
# A file up to this size is checked whenever it is opened, in some hundredths of a second.
_ALWAYS_CHECKED = 64 << 20
# About as many as Linux lets a process map.
_OPEN_FILES = 1 << 16


class DamagedSegmentError(Exception):
    """The file is missing, cut short, altered, or of another format."""


@cache
def _version() -> int:
    tables = {name: table for name, table in vars(spelling).items() if name.isupper()}
    plain = {
        name: sorted(one) if isinstance(one, set | frozenset) else one
        for name, one in tables.items()
    }
    return xxhash.xxh3_64_intdigest(ascii((FORMAT, plain)).encode())


def encode(parts: Iterable[tuple[str, NDArray[Any]]]) -> Iterator[bytes | memoryview]:
    """The pieces of a file, from one or more named parts of each column, in their order."""
    digest = xxhash.xxh3_64()
    for piece in _pieces(parts):
        digest.update(piece)
        yield piece
    yield _CHECKSUM.pack(digest.intdigest())


def _pieces(parts: Iterable[tuple[str, NDArray[Any]]]) -> Iterator[bytes | memoryview]:
    lengths: list[int] = []
    for name, named in groupby(parts, lambda part: part[0]):
        assert name == Columns._fields[len(lengths)]
        kind, length = np.dtype(_TYPES[len(lengths)]), 0
        for _, part in named:
            length += part.size
            yield np.ascontiguousarray(part, kind).ravel().data
        yield bytes(-length * kind.itemsize % _ALIGNMENT)
        lengths.append(length)
    yield _CONTENTS.pack(*lengths, _MAGIC, _version())


def write(path: Path, pieces: Iterable[bytes | memoryview]) -> None:
    with path.open("wb") as file:
        file.writelines(pieces)
        file.flush()
        os.fsync(file.fileno())


def read(path: Path, *, recheck: bool = False) -> Columns:
    """Map a file. It is checked first, unless it is as it was when it was last found sound."""
    _allow_open_files()
    try:
        with path.open("rb") as file:
            status = os.fstat(file.fileno())
            file.seek(max(status.st_size - _CONTENTS.size - _CHECKSUM.size, 0))
            *lengths, magic, version = _CONTENTS.unpack(file.read(_CONTENTS.size))
            if (magic, version) != (_MAGIC, _version()):
                raise DamagedSegmentError(path.name)
            if recheck or not _is_as_noted(path, status):
                _check(path, file, status)
            content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    except (FileNotFoundError, struct.error) as error:
        raise DamagedSegmentError(path.name) from error
    columns: list[NDArray[Any]] = []
    size = 0
    for length, kind in zip(lengths, _TYPES, strict=True):
        columns.append(np.frombuffer(content, kind, length, size))
        size += columns[-1].nbytes + -columns[-1].nbytes % _ALIGNMENT
    return Columns(*columns)


def note_of(path: Path) -> Path:
    return path.with_suffix(".checked")


def note_as_sound(path: Path, status: os.stat_result) -> None:
    """Without the note, as in a folder that cannot be written, the file is only checked again."""
    if status.st_size > _ALWAYS_CHECKED:
        with suppress(OSError):
            note_of(path).write_bytes(_described(status))


def seconds_unchecked(path: Path) -> float:
    """For how long a file has been taken on the word of its note."""
    try:
        return time.time() - note_of(path).stat().st_mtime
    except OSError:
        return 0


def _is_as_noted(path: Path, status: os.stat_result) -> bool:
    try:
        return note_of(path).read_bytes() == _described(status)
    except OSError:
        return False


def _described(status: os.stat_result) -> bytes:
    """No program can write to a file and leave the time of its last change as it was."""
    return f"{status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}".encode()


def _check(path: Path, file: BinaryIO, status: os.stat_result) -> None:
    """It streams, so nothing stays in memory."""
    digest, size = xxhash.xxh3_64(), status.st_size - _CHECKSUM.size
    file.seek(0)
    for done in range(0, size, _READ_SIZE):
        digest.update(file.read(min(_READ_SIZE, size - done)))
    if file.read() != _CHECKSUM.pack(digest.intdigest()):
        with suppress(OSError):
            note_of(path).unlink()
        raise DamagedSegmentError(path.name)
    note_as_sound(path, status)


@cache
def _allow_open_files() -> None:
    """Python keeps a mapped file open, and the usual soft limit is 1,024 files."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, _OPEN_FILES)), hard))
