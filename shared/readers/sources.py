"""Inputs as streams of bytes: files, folders, standard input, uploads, gzip and zip.

Archives are read in place. Nothing is ever unpacked to the disk under a name that an archive chose.
"""

import bz2
import gzip
import io
import os
import re
import shutil
import sys
import tempfile
import weakref
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

from pecia.shared.contracts.operation import File
from pecia.shared.errors import BadInputError, TooLargeError
from pecia.shared.readers import limits
from pecia.shared.readers.earlier_results import results_in

Input = str | os.PathLike[str] | File

STANDARD_INPUT = "-"
_GZIP_MAGIC = b"\x1f\x8b"
_BZIP2_MAGIC = re.compile(rb"BZh[1-9]1AY&SY")
_ZIP_MAGIC = (b"PK\x03\x04", b"PK\x05\x06")
_BUFFER_BYTES = 1 << 16

# Documents that are zip files inside, each known by one member.
ZIPPED_DOCUMENTS = {
    "word/document.xml": "docx",
    "xl/workbook.xml": "xlsx",
    "META-INF/container.xml": "epub",
    "META-INF/manifest.xml": "opendocument",
}


@dataclass(frozen=True)
class Source:
    """One file. `name` is for messages, and `id` is what a document read from it is called.

    `found` marks a file that was met in a folder or an archive rather than named by the user.
    """

    name: str
    id: str
    open_raw: Callable[[], IO[bytes]]
    size: int
    found: bool = False
    path: Path | None = None

    @property
    def suffix(self) -> str:
        return PurePosixPath(unpacked_name(self.name)).suffix.lower()

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The bytes, unpacked if they are in gzip or bzip2. The stream can seek."""
        try:
            with self.open_raw() as raw:
                magic = raw.read(10)
                raw.seek(0)
                if magic.startswith(_GZIP_MAGIC):
                    yield io.BufferedReader(
                        _Unpacked(gzip.GzipFile(fileobj=raw, mode="rb"), raw, self), _BUFFER_BYTES
                    )
                elif _BZIP2_MAGIC.match(magic):
                    yield io.BufferedReader(_Unpacked(bz2.BZ2File(raw), raw, self), _BUFFER_BYTES)
                else:
                    yield raw
        except (EOFError, zlib.error, zipfile.BadZipFile) as error:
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
            with _spooled(stream) as path:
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


def walk(inputs: Sequence[Input], cleanup: ExitStack) -> Iterator[Source]:
    """Every file of the inputs in order. They can be opened until `cleanup` is closed."""
    names = [input_name(given) for given in inputs]
    repeated = {name for name, count in Counter(names).items() if count > 1}
    for given in inputs:
        if not isinstance(given, File) and given != STANDARD_INPUT and not Path(given).exists():
            raise BadInputError(f"{given}: there is no such file or folder.")
    for given, name in zip(inputs, names, strict=True):
        if name in repeated and not isinstance(given, File):
            name = _printable(Path(given).as_posix())
        if not isinstance(given, File) and given != STANDARD_INPUT and Path(given).is_dir():
            prefix = f"{name}/" if len(inputs) > 1 else ""
            for source in _folder(Path(given), prefix, set()):
                yield from _unpacked(source, cleanup, lead=True)
        else:
            yield from _unpacked(_single(given, name, cleanup), cleanup, lead=len(inputs) > 1)


def open_archive(source: Source, cleanup: ExitStack) -> dict[str, Source]:
    """The files in a zip archive by name, once its sizes are known to be within the limits."""
    with ExitStack() as opening:
        stream = opening.enter_context(source.open())
        try:
            archive = zipfile.ZipFile(stream)
        except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
            raise source.error(f"the file is damaged or cut short ({error})") from error
        # It is closed as soon as its members are let go: a folder may hold thousands of archives.
        cleanup.callback(weakref.finalize(archive, opening.pop_all().close))
    entries = [entry for entry in archive.infolist() if not entry.is_dir()]
    if len(entries) > limits.MAX_ARCHIVE_MEMBERS:
        raise TooLargeError(f"{source.name}: it has over {limits.MAX_ARCHIVE_MEMBERS:,} files.")
    # zipfile never reads past a member's declared size, so these sizes can be trusted.
    unpacked = sum(entry.file_size for entry in entries)
    source.check_expansion(source.size, unpacked)

    def opened(entry: zipfile.ZipInfo) -> IO[bytes]:
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise source.error("it uses a rare kind of compression. Unpack it first")
        try:
            return archive.open(entry)
        except RuntimeError as error:
            raise source.error("it is encrypted. Unpack it first") from error

    members = {}
    for entry in entries:
        path = entry.filename.replace("\\", "/")
        if path in members:
            raise source.error(f'it holds two files called "{path}"')
        # A member counts as its share of the archive, so packing twice gains no allowance.
        share = source.size * entry.file_size // max(unpacked, 1)
        members[path] = Source(f"{source.name}/{path}", path, partial(opened, entry), share, True)
    return members


def unpacked_name(name: str) -> str:
    return re.sub(r"(?i)\.(?:gz|bz2)$", "", name)


def uploaded(file: File) -> Source:
    name = input_name(file)
    return Source(name, name, partial(io.BytesIO, file.content), len(file.content))


def is_zip(head: bytes) -> bool:
    return head.startswith(_ZIP_MAGIC)


def is_hidden(path: str) -> bool:
    """Whether an operating system, an office program or Spark left the file there."""
    parts = [part for part in path.split("/") if part not in (".", "..")]
    return any(part.startswith((".", "~$")) or part in ("__MACOSX", "_SUCCESS") for part in parts)


def input_name(given: Input) -> str:
    if isinstance(given, File):
        return given.name or "upload"
    if given == STANDARD_INPUT:
        return "stdin"
    return _printable(Path(os.path.normpath(Path(given).absolute())).name)


def _printable(name: str) -> str:
    """A file name whose bytes are not UTF-8 would be an id that no output can hold."""
    return os.fsencode(name).decode(errors="backslashreplace")


def _single(given: Input, name: str, cleanup: ExitStack) -> Source:
    if isinstance(given, File):
        return uploaded(given)
    path = Path(given)
    if given == STANDARD_INPUT or not path.is_file():
        # A pipe can be read only once, and telling the format takes a look at the start.
        pipe = sys.stdin.buffer if given == STANDARD_INPUT else path.open("rb")
        path = cleanup.enter_context(_spooled(pipe))
    shown = "standard input" if given == STANDARD_INPUT else _printable(os.fspath(given))
    return Source(shown, name, partial(_open_file, path), path.stat().st_size, False, path)


def _folder(folder: Path, prefix: str, above: set[Path]) -> Iterator[Source]:
    # A link back to an enclosing folder would never end.
    if (real := folder.resolve()) in above:
        return
    try:
        paths = sorted(folder.iterdir(), key=lambda path: natural_key(path.name))
    except OSError as error:
        raise BadInputError(f"{folder}: cannot read it ({error.strerror}).") from error
    results = results_in(folder)
    for path in (one for one in paths if one not in results):
        name, shown = prefix + _printable(path.name), _printable(str(path))
        if path.is_file():
            yield Source(shown, name, partial(_open_file, path), path.stat().st_size, True, path)
        elif path.is_dir() and not is_hidden(path.name):
            yield from _folder(path, f"{name}/", above | {real})


def _unpacked(source: Source, cleanup: ExitStack, lead: bool, depth: int = 1) -> Iterator[Source]:
    """The source itself, or the files in it if it is a zip archive."""
    maybe_archive = source.suffix == ".zip" or not source.found
    if not maybe_archive or (source.found and is_hidden(source.id)) or not is_zip(source.head(4)):
        yield source
        return
    if depth > limits.MAX_ARCHIVE_DEPTH:
        raise TooLargeError(
            f"{source.name}: archives are nested over {limits.MAX_ARCHIVE_DEPTH} deep."
        )
    members = open_archive(source, cleanup)
    if members.keys() & ZIPPED_DOCUMENTS.keys():
        yield source
        return
    prefix = re.sub(r"(?i)\.zip$", "", source.id) + "/" if lead else ""
    for path in sorted(members, key=natural_key):
        member = replace(members[path], id=prefix + path)
        yield from _unpacked(member, cleanup, lead=True, depth=depth + 1)


@contextmanager
def _spooled(stream: IO[bytes]) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "input"
        with path.open("wb") as copy:
            shutil.copyfileobj(stream, copy)
        yield path


def _open_file(path: Path) -> IO[bytes]:
    return path.open("rb")
