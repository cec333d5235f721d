"""The files in zip and tar archives. None is ever written under a name that an archive chose."""

import re
import tarfile
import weakref
import zipfile
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from functools import partial
from typing import IO, cast

from pecia.shared.errors import TooLargeError
from pecia.shared.readers import limits
from pecia.shared.readers.sources import Source, printable, unpacked_name

ARCHIVE_SUFFIX = re.compile(r"(?i)\.(?:zip|tar|tgz|tbz2?|txz)$")

_ZIP_MAGIC = (b"PK\x03\x04", b"PK\x05\x06")
_TAR_MAGIC = re.compile(rb"(?s).{257}ustar(?:\x0000|  \0)")
# Documents that are zip files inside, each known by one member.
_ZIPPED_DOCUMENTS = {
    "word/document.xml": "docx",
    "xl/workbook.xml": "xlsx",
    "META-INF/container.xml": "epub",
    "META-INF/manifest.xml": "opendocument",
    "[Content_Types].xml": "office",
}


def is_zip(head: bytes) -> bool:
    return head.startswith(_ZIP_MAGIC)


def zipped_document(members: Mapping[str, Source]) -> str | None:
    return next((kind for name, kind in _ZIPPED_DOCUMENTS.items() if name in members), None)


def is_archive(source: Source) -> bool:
    """A DOCX or an EPUB is none, though it is a zip file."""
    head = source.head(tarfile.BLOCKSIZE)
    if is_zip(head):
        with ExitStack() as cleanup:
            return not zipped_document(open_archive(source, cleanup))
    return bool(_TAR_MAGIC.match(head) or ARCHIVE_SUFFIX.search(unpacked_name(source.name)))


def files_in(source: Source, cleanup: ExitStack) -> dict[str, Source]:
    """The files in a zip or tar archive, by name."""
    return (open_archive if is_zip(source.head(4)) else _open_tar)(source, cleanup)


def open_archive(source: Source, cleanup: ExitStack, names: str | None = None) -> dict[str, Source]:
    """The files in a zip archive by name, once its sizes are known to be within the limits.

    `names` is the encoding of the names, where a format prescribes one.
    """
    with ExitStack() as opening:
        stream = opening.enter_context(source.open())
        try:
            archive = zipfile.ZipFile(stream, metadata_encoding=names)
        except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
            raise source.error(f"the file is damaged or cut short ({error})") from error
        # It is closed as soon as its members are let go: a folder may hold thousands of archives.
        cleanup.callback(weakref.finalize(archive, opening.pop_all().close))
    entries = [entry for entry in archive.infolist() if not entry.is_dir()]
    _check_count(source, len(entries))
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
        members[path] = _member(source, path, partial(opened, entry), entry.file_size, unpacked)
    return members


def _open_tar(source: Source, cleanup: ExitStack) -> dict[str, Source]:
    """A packed tar can only be read from its start, so it is unpacked into one temporary file."""
    with ExitStack() as opening:
        stream = opening.enter_context(opening.enter_context(source.as_file()).open("rb"))
        try:
            archive = tarfile.TarFile(fileobj=stream, encoding="utf-8")
            entries = _tar_entries(source, archive)
            # tarfile takes a header that is damaged or missing for the end.
            stream.seek(archive.offset)
            if stream.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
                raise tarfile.ReadError("it has no proper end")
        except (tarfile.TarError, ValueError, OverflowError, RecursionError) as error:
            raise source.error(f"the file is damaged or cut short ({error})") from error
        unpacked = sum(entry.size for entry in entries.values())
        source.check_expansion(source.size, unpacked)

        def opened(entry: tarfile.TarInfo) -> IO[bytes]:
            return cast(IO[bytes], archive.extractfile(entry))

        cleanup.callback(weakref.finalize(archive, opening.pop_all().close))
    return {
        path: _member(source, path, partial(opened, entry), entry.size, unpacked)
        for path, entry in entries.items()
    }


def _tar_entries(source: Source, archive: tarfile.TarFile) -> dict[str, tarfile.TarInfo]:
    """A later file replaces an earlier one of its name. A symbolic link is never followed."""
    entries: dict[str, tarfile.TarInfo] = {}
    for count, entry in enumerate(archive, 1):
        _check_count(source, count)
        path, linked = (printable(one).removeprefix("./") for one in (entry.name, entry.linkname))
        if entry.isfile():
            entries[path] = entry
        elif entry.islnk() and linked in entries:
            entries[path] = entries[linked]
    return entries


def _check_count(source: Source, count: int) -> None:
    if count > limits.MAX_ARCHIVE_MEMBERS:
        raise TooLargeError(f"{source.name}: it has over {limits.MAX_ARCHIVE_MEMBERS:,} files.")


def _member(
    archive: Source, path: str, opened: Callable[[], IO[bytes]], size: int, unpacked: int
) -> Source:
    # A member counts as its share of the archive, so packing twice gains no allowance.
    share = archive.size * size // max(unpacked, 1)
    return Source(f"{archive.name}/{path}", path, opened, share, True)
