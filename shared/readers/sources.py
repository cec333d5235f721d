"""One file as a stream of bytes, wherever it lies and however it is packed."""

import bz2
import gzip
import io
import lzma
import os
import re
import shutil
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

from pecia.shared.contracts.operation import File
from pecia.shared.errors import BadInputError, PeciaError, TooLargeError
from pecia.shared.readers import limits

Input = str | os.PathLike[str] | File

STANDARD_INPUT = "-"
_PACKINGS: tuple[tuple[re.Pattern[bytes], Callable[[IO[bytes]], io.BufferedIOBase]], ...] = (
    (re.compile(rb"\x1f\x8b"), lambda raw: gzip.GzipFile(fileobj=raw, mode="rb")),
    (re.compile(rb"BZh[1-9]1AY&SY"), bz2.BZ2File),
    (re.compile(rb"\xfd7zXZ\0"), lzma.LZMAFile),
)
_BUFFER_BYTES = 1 << 16
_DAMAGE = (EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError)


@dataclass(frozen=True)
class Source:
    """One file. `name` is for messages, and `id` is what a document read from it is called.

    `found` marks a file that was met in a folder or an archive rather than named by the user.
    `failure` is why a folder or an archive could not be listed.
    """

    name: str
    id: str
    open_raw: Callable[[], IO[bytes]]
    size: int
    found: bool = False
    path: Path | None = None
    failure: PeciaError | None = None

    @property
    def suffix(self) -> str:
        return PurePosixPath(unpacked_name(self.name)).suffix.lower()

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The bytes, unpacked if they are in gzip, bzip2 or xz. The stream can seek."""
        try:
            with self.open_raw() as raw:
                magic = raw.read(10)
                raw.seek(0)
                unpack = next((one for sign, one in _PACKINGS if sign.match(magic)), None)
                if unpack:
                    yield io.BufferedReader(_Unpacked(unpack(raw), raw, self), _BUFFER_BYTES)
                else:
                    yield raw
        except _DAMAGE as error:
            raise self.error(f"the file is damaged or cut short ({error})") from error
        except (PermissionError, FileNotFoundError) as error:
            raise self.error(f"cannot read it ({error.strerror})") from error

    @contextmanager
    def as_file(self) -> Iterator[Path]:
        """The bytes in a file on the disk, for a library that needs one."""
        with self.open() as stream:
            if self.path and isinstance(getattr(stream, "raw", None), io.FileIO):
                yield self.path
                return
            with spooled(stream) as path:
                yield path

    def head(self, size: int) -> bytes:
        with self.open() as stream:
            return stream.read(size)

    def read(self) -> bytes:
        """The whole file, for a format that cannot be read piece by piece."""
        content = self.head(limits.MAX_TEXT_BYTES + 1)
        if len(content) > limits.MAX_TEXT_BYTES:
            raise self.too_long("the file")
        return content

    def error(self, problem: str, line: int | None = None, unit: str = "line") -> BadInputError:
        place = f"{self.name}, {unit} {line}" if line else self.name
        return BadInputError(f"{place}: {problem}.")

    def too_long(self, what: str) -> TooLargeError:
        limit = limits.MAX_TEXT_BYTES // limits.MEBIBYTE
        return TooLargeError(f"{self.name}: {what} is larger than the limit of {limit} MiB.")

    def past_limit(self, problem: str) -> TooLargeError:
        return TooLargeError(f"{self.name}: {problem}, which is the limit.")

    def check_expansion(self, packed: int, unpacked: int) -> None:
        if unpacked > max(limits.FREE_EXPANSION_BYTES, packed * limits.MAX_EXPANSION):
            raise TooLargeError(
                f"{self.name}: it unpacks to more than {limits.MAX_EXPANSION} times its size, "
                "which is the limit. If the file is sound, unpack it first."
            )


class _Unpacked(io.RawIOBase):
    def __init__(self, stream: io.BufferedIOBase, raw: IO[bytes], source: Source) -> None:
        self._stream = stream
        self._raw = raw
        self._source = source

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            size = self._stream.readinto(memoryview(buffer)[: limits.MEBIBYTE])
        except OSError as error:
            raise EOFError(error) from error
        packed = min(self._raw.tell(), self._source.size)
        self._source.check_expansion(packed, self._stream.tell())
        return size

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        if whence == os.SEEK_END:
            # Through readinto, so that the limit on expansion holds.
            while self.read(limits.MEBIBYTE):
                pass
        return self._stream.seek(offset, whence)


def natural_key(name: str) -> list[Any]:
    """Orders paths as people do: page 2 before page 10, and a folder's files together."""
    folded = name.casefold().replace("/", "\0")
    parts: list[Any] = re.split(r"([0-9]{1,30})", folded)
    parts[1::2] = map(int, parts[1::2])
    return [parts, name]


def unpacked_name(name: str) -> str:
    return re.sub(r"(?i)\.(?:gz|bz2|xz)$", "", name)


def uploaded(file: File) -> Source:
    name = input_name(file)
    return Source(name, name, partial(io.BytesIO, file.content), len(file.content))


def is_hidden(path: str) -> bool:
    """Whether an operating system, an office program or Spark left the file there."""
    parts = [part for part in path.split("/") if part not in (".", "..")]
    return any(part.startswith((".", "~$")) or part in ("__MACOSX", "_SUCCESS") for part in parts)


def input_name(given: Input) -> str:
    if isinstance(given, File):
        return given.name or "upload"
    if given == STANDARD_INPUT:
        return "stdin"
    return printable(Path(os.path.normpath(Path(given).absolute())).name)


def printable(name: str) -> str:
    """A file name whose bytes are not UTF-8 would be an id that no output can hold."""
    return os.fsencode(name).decode(errors="backslashreplace")


@contextmanager
def spooled(stream: IO[bytes]) -> Iterator[Path]:
    from pecia.shared.compute.spill import private_folder

    with private_folder() as folder:
        path = folder / "input"
        with path.open("wb") as copy:
            shutil.copyfileobj(stream, copy)
        yield path


def open_file(path: Path) -> IO[bytes]:
    return path.open("rb")
