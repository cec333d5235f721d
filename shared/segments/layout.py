"""A segment's file: a header, then its columns one after another, each aligned to 64 bytes."""

import mmap
import os
import struct
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import xxhash
from numpy.typing import NDArray

from pecia.shared.compute.arrays import Int32s, Int64s, UInt16s, UInt32s
from pecia.shared.text import spelling

# Raise this when the columns, or the way text is folded, change. Older files are then rebuilt.
FORMAT = 1


class Columns(NamedTuple):
    """Document `d` has the serial `serials[d]` and the letters `bounds[d]:bounds[d + 1] - 1`.

    A 0 follows each document. See `tree` for `suffixes`, `slots` and `owners`, and `offsets`
    for `marks` and the landmarks.
    """

    serials: Int64s
    bounds: Int64s
    letters: UInt16s
    suffixes: UInt32s
    slots: Int64s
    owners: Int32s
    marks: UInt16s
    landmarks: Int64s
    landmark_starts: Int32s
    landmark_ends: Int32s


_TYPES = ("<i8", "<i8", "<u2", "<u4", "<i8", "<i4", "<u2", "<i8", "<i4", "<i4")
_MAGIC = b"PECIASEG"
# The magic, a hash of the format and spelling tables, a checksum, and each column's length.
_HEADER = struct.Struct(f"<8sQQ{len(_TYPES)}Q")
_CHECKED_FROM = 24
_ALIGNMENT = 64
_READ_SIZE = 1 << 20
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


def encode(columns: Columns) -> Iterator[bytes | memoryview]:
    """The pieces of the file, in order."""
    lengths = [len(column) for column in columns]
    pieces: list[bytes | memoryview] = [_HEADER.pack(_MAGIC, 0, 0, *lengths)[_CHECKED_FROM:]]
    size = _HEADER.size
    for column, kind in zip(columns, _TYPES, strict=True):
        content = np.ascontiguousarray(column, kind).data
        pieces += [bytes(-size % _ALIGNMENT), content]
        size += -size % _ALIGNMENT + content.nbytes
    yield _HEADER.pack(_MAGIC, _version(), _checksum(pieces), *lengths)[:_CHECKED_FROM]
    yield from pieces


def write(path: Path, pieces: Iterable[bytes | memoryview]) -> None:
    with path.open("wb") as file:
        file.writelines(pieces)
        file.flush()
        os.fsync(file.fileno())


def read(path: Path) -> Columns:
    """Check the whole file, and map it. The check streams, so nothing stays in memory."""
    _allow_open_files()
    try:
        with path.open("rb") as file:
            magic, version, checksum, *lengths = _HEADER.unpack(file.read(_HEADER.size))
            file.seek(_CHECKED_FROM)
            rest = iter(lambda: file.read(_READ_SIZE), b"")
            if (magic, version) != (_MAGIC, _version()) or checksum != _checksum(rest):
                raise DamagedSegmentError(path.name)
            # Kernels compile once for read-only arrays and again for others. Nothing writes.
            content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)
    except (FileNotFoundError, struct.error) as error:
        raise DamagedSegmentError(path.name) from error
    columns: list[NDArray[Any]] = []
    size = _HEADER.size
    for length, kind in zip(lengths, _TYPES, strict=True):
        size += -size % _ALIGNMENT
        columns.append(np.frombuffer(content, kind, length, size))
        size += columns[-1].nbytes
    return Columns(*columns)


@cache
def _allow_open_files() -> None:
    """Python keeps a mapped file open, and the usual soft limit is 1,024 files."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, _OPEN_FILES)), hard))


def _checksum(pieces: Iterable[bytes | memoryview]) -> int:
    digest = xxhash.xxh3_64()
    for piece in pieces:
        digest.update(piece)
    return digest.intdigest()
