"""Open a collection's index as it stands at one moment of the database."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import sqlalchemy as sa

from pecia.shared.context import Context
from pecia.shared.contracts import indexes as api
from pecia.shared.errors import NotFoundError, UnavailableError
from pecia.shared.segments import layout
from pecia.shared.segments.folder import (
    Folder,
    Listed,
    in_range,
    indexed_up_to,
    listed_segments,
    sweep_deleted_collections,
)
from pecia.shared.segments.index import Index
from pecia.shared.segments.segment import Segment
from pecia.shared.segments.view import View
from pecia.shared.store.collections import StoredCollection, collection_named
from pecia.shared.store.tables.documents import documents

# Each retry follows a merge or a repair that came in between.
_ATTEMPTS = 8

# A file's name, inode, size and time. Reading a mapped file that has been cut short would end the
# process, so every request looks first.
_Stamp = tuple[str, int, int, int]


@dataclass(frozen=True)
class _Opened:
    stamps: list[_Stamp]
    # Rises with each text that is deleted or replaced.
    removals: int
    index: Index


class _LackingError(Exception):
    def __init__(self, names: list[str]) -> None:
        self.names = names


_opened: dict[Path, _Opened] = {}
_opening: dict[Path, threading.Lock] = {}


@contextmanager
def viewing(context: Context, name: str, *, whole: bool = False) -> Iterator[View]:
    """The index and the documents of one moment. The indexing service supplies what is lacking.

    Unless it is wanted `whole`, it does not wait for a large batch that is being indexed.
    """
    prepared = False
    for _ in range(_ATTEMPTS):
        lacking: list[str] = []
        with context.store.read() as connection:
            collection = collection_named(connection, name)
            listed = listed_segments(connection, collection)
            folder = Folder(context.store, collection)
            if prepared or indexed_up_to(listed) >= collection.next_serial:
                try:
                    index = _open(connection, collection, folder, listed)
                except _LackingError as error:
                    lacking = error.names
                else:
                    yield View(connection, collection, index)
                    return
        context.call(
            api.PREPARE_INDEX,
            api.PrepareIndexRequest(collection=name, lacking=lacking, whole=whole),
        )
        prepared = True
        if sum(_copy(context, name, folder, one) for one in lacking):
            folder.sweep()
            sweep_deleted_collections(context.store)
    raise UnavailableError(f"the index of {name!r} is being rebuilt. Try again")


def forget_removed_files() -> None:
    """Unmap segments that are no longer on disk, so that their space is freed."""
    for path, opened in list(_opened.items()):
        both = zip(opened.stamps, opened.index.segments, strict=True)
        kept = [(stamp, segment) for stamp, segment in both if _stamp(path / stamp[0]) == stamp]
        if len(kept) < len(opened.stamps):
            index = Index([segment for _, segment in kept])
            _opened[path] = _Opened([stamp for stamp, _ in kept], opened.removals, index)


def _open(
    connection: sa.Connection, collection: StoredCollection, folder: Folder, listed: list[Listed]
) -> Index:
    removals = collection.next_serial - collection.documents
    stamps = [_stamp(folder.file(one.name)) for one in listed]
    with _opening.setdefault(folder.path, threading.Lock()):
        before = _opened.get(folder.path) or _Opened([], 0, Index([]))
        if (before.stamps, before.removals) == (stamps, removals):
            for kept in before.index.segments:
                kept.map_ahead()
            return before.index
        known = dict(zip(before.stamps, before.index.segments, strict=True))
        segments, lacking = [], []
        for one, stamp in zip(listed, stamps, strict=True):
            segment = known.get(stamp)
            if segment is None or before.removals != removals:
                try:
                    columns = segment.columns if segment else layout.read(folder.file(one.name))
                except layout.DamagedSegmentError:
                    lacking.append(one.name)
                    continue
                segment = segment or Segment(columns, np.ones(len(columns.serials), np.bool_))
                if removals:
                    held = in_range(collection, one.first_serial, one.end_serial)
                    segment = _without_deleted(connection, segment, held)
            segments.append(segment)
        if lacking:
            raise _LackingError(lacking)
        opened = _opened[folder.path] = _Opened(stamps, removals, Index(segments))
        return opened.index


def _without_deleted(
    connection: sa.Connection, segment: Segment, held: sa.ColumnElement[bool]
) -> Segment:
    # Documents only ever leave a range, so an equal count means the same ones.
    if connection.scalar(sa.select(sa.func.count()).where(held)) == segment.live.sum():
        return segment
    serials = connection.scalars(sa.select(documents.c.serial).where(held)).all()
    return Segment(segment.columns, np.isin(segment.columns.serials, serials))


def _stamp(file: Path) -> _Stamp:
    try:
        found = file.stat()
    except OSError:
        return file.name, 0, 0, 0
    return file.name, found.st_ino, found.st_size, max(found.st_mtime_ns, found.st_ctime_ns)


def _copy(context: Context, collection: str, folder: Folder, name: str) -> bool:
    """Fetch a segment from an indexing service with another folder. False if there is no need."""

    def parts() -> Iterator[bytes]:
        request = api.ReadSegmentRequest(collection=collection, segment=name)
        while content := context.call(api.READ_SEGMENT, request).content:
            yield content
            request = request.model_copy(update={"offset": request.offset + len(content)})

    # It is not found if it has been merged away in the meantime.
    with suppress(NotFoundError):
        if not folder.is_sound(name):
            with folder.holding(name):
                folder.put(name, parts())
            return True
    return False
