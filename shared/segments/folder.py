"""Where a collection's segments are kept, and the table that lists them.

A row names a range of serials. Its file holds the documents of that range that were live when it
was built, so a file built again at any later time serves just as well.
"""

import os
import shutil
import time
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import sqlalchemy as sa

from pecia.shared.context import Context
from pecia.shared.errors import UnavailableError
from pecia.shared.segments import layout
from pecia.shared.store.collections import StoredCollection
from pecia.shared.store.database import Store
from pecia.shared.store.tables.documents import collections, documents
from pecia.shared.store.tables.segments import segments

FOLDER = "index"
_SWEEP_SECONDS = 30
# A disk can change a file without a trace, so a large one is checked again after this long.
_RECHECK_SECONDS = 24 * 3600

_LISTED = (
    sa.select(
        segments.c.name, segments.c.first_serial, segments.c.end_serial, segments.c.characters
    )
    .where(segments.c.collection == sa.bindparam("key"))
    .order_by(segments.c.first_serial)
)


class Listed(NamedTuple):
    """A row of `segments`. `characters` counts the documents that were deleted since, too."""

    name: str
    first_serial: int
    end_serial: int
    characters: int


def listed_segments(connection: sa.Connection, collection: StoredCollection) -> list[Listed]:
    return [Listed(*row) for row in connection.execute(_LISTED, {"key": collection.key})]


def indexed_up_to(listed: list[Listed]) -> int:
    return listed[-1].end_serial if listed else 0


def in_range(collection: StoredCollection, first: int, end: int) -> sa.ColumnElement[bool]:
    """The rows of `documents` with these serials."""
    return (documents.c.collection == collection.key) & documents.c.serial.between(first, end - 1)


class Folder:
    """Whoever writes a segment holds its lock until the table lists it."""

    def __init__(self, store: Store, collection: StoredCollection) -> None:
        self._store, self._collection = store, collection
        self.path = store.home / FOLDER / collection.uid

    def file(self, name: str) -> Path:
        return self.path / f"{name}.segment"

    @contextmanager
    def holding(self, name: str, *, wait: bool = True) -> Iterator[bool]:
        with self._store.lock(f"segment {name}", wait=wait, once=True) as held:
            yield held

    def is_sound(self, name: str, *, recheck: bool = False) -> bool:
        try:
            layout.read(self.file(name), recheck=recheck)
        except layout.DamagedSegmentError:
            return False
        return True

    def remove_decayed(self, *, fully: bool = False) -> list[str]:
        """Check all files, or one that is overdue. Removes the damaged ones, and names them.

        Other processes have them open, and see by that that they must look again.
        """
        names = self.listed_names()
        ages = {name: layout.seconds_unchecked(self.file(name)) for name in names}
        overdue = [name for name in names if ages[name] > _RECHECK_SECONDS][:1]
        damaged = []
        for name in names if fully else overdue:
            with self.holding(name):
                if not self.is_sound(name, recheck=True):
                    damaged.append(name)
                    with suppress(OSError):
                        self.file(name).unlink()
        return damaged

    def put(self, name: str, pieces: Iterable[bytes | memoryview], *, sound: bool = False) -> None:
        """Write a file so that it is either whole and on disk, or absent.

        It is known to be `sound` if it was built here, and not fetched.
        """
        draft = self.path / f"{name}.{uuid.uuid4().hex}.draft"
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            layout.write(draft, pieces)
            draft.replace(self.file(name))
            self._sync()
            if sound:
                layout.note_as_sound(self.file(name), self.file(name).stat())
        except OSError as error:
            raise UnavailableError(f"the index cannot be written: {error.strerror}") from error
        finally:
            with suppress(OSError):
                draft.unlink()

    def sweep(self) -> None:
        """Remove the files that were merged away, or left behind by a crash."""
        kept = self._listed_files()
        for path in self.path.glob("*"):
            if path not in kept:
                with self.holding(path.name.partition(".")[0], wait=False) as abandoned:
                    if abandoned and path not in self._listed_files():
                        with suppress(OSError):
                            path.unlink()

    def listed_names(self) -> list[str]:
        with self._store.read() as connection:
            return [one.name for one in listed_segments(connection, self._collection)]

    def _listed_files(self) -> set[Path]:
        files = {self.file(name) for name in self.listed_names()}
        return files | set(map(layout.note_of, files))

    def _sync(self) -> None:
        if os.name == "posix":
            descriptor = os.open(self.path, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)


def sweep_deleted_collections(store: Store) -> list[Folder]:
    """Returns the folders that stay."""
    # Folders first: one that appears later belongs to a collection that the query will see.
    paths = list((store.home / FOLDER).glob("[0-9a-f]" * 32))
    with store.read() as connection:
        held = {
            row.uid: StoredCollection(*row) for row in connection.execute(sa.select(collections))
        }
    for path in paths:
        if path.name not in held:
            shutil.rmtree(path, ignore_errors=True)
    return [Folder(store, held[path.name]) for path in paths if path.name in held]


class Sweeper:
    """A merge clears only its own home, so each server clears the copies that it has fetched.

    It also checks its files in turn. The next query rebuilds one that has decayed.
    """

    def __init__(self, context: Context) -> None:
        self._context, self._last = context, time.monotonic()

    def sweep_if_due(self) -> None:
        if time.monotonic() - self._last >= _SWEEP_SECONDS:
            self._last = time.monotonic()
            for folder in sweep_deleted_collections(self._context.store):
                folder.sweep()
                folder.remove_decayed()
