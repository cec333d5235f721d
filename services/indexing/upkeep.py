"""Keep a collection's segments in step with its documents.

Adding, merging and repairing are all one step: build a range of serials from the database. A file
is on disk before the table lists it, and is removed only after the table has dropped it.
"""

import uuid
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from typing import NamedTuple

import sqlalchemy as sa

from pecia.services.indexing import planning
from pecia.services.indexing.building import build_segment
from pecia.shared.compute.parallel import parallel_map, spread
from pecia.shared.contracts.memory import CorpusMemoryOptions, MemoryOptions
from pecia.shared.progress import report
from pecia.shared.segments import layout
from pecia.shared.segments.folder import Folder, Listed, in_range, indexed_up_to, listed_segments
from pecia.shared.segments.opening import forget_removed_files
from pecia.shared.store.collections import StoredCollection, collection_named
from pecia.shared.store.database import Store
from pecia.shared.store.documents import read_texts
from pecia.shared.store.tables.documents import collections, documents
from pecia.shared.store.tables.segments import segments

# A search waits for this many new characters, about a quarter of a second, to be indexed.
_WORTH_WAITING = 2_000_000


class _Range(NamedTuple):
    first: int
    end: int


class Upkeep:
    def __init__(self, store: Store, name: str, options: MemoryOptions | None = None) -> None:
        options = options or CorpusMemoryOptions()
        self._size, self._at_once = planning.within(
            options.spare_bytes(), on_workers=bool(options.scheduler)
        )
        self._store = store
        with store.read() as connection:
            self._collection = collection_named(connection, name)
        self._folder = Folder(store, self._collection)

    def append(self, *, patient: bool = True) -> None:
        """Index what is new. If not `patient`, leave a large batch to whoever is at it already."""
        wait = patient or sum(size for _, size in self._unindexed()[1]) <= _WORTH_WAITING
        with self._store.lock(f"append {self._collection.uid}", wait=wait) as held:
            if held:
                (first, end), rows = self._unindexed()
                runs = planning.cut([size for _, size in rows], self._size)
                cuts = [first, *(rows[run.start][0] for run in runs[1:]), end]
                ranges = list(map(_Range, cuts, cuts[1:])) if first < end else []
                self._replace(ranges, "Indexing")

    def merge(self, *, fully: bool) -> None:
        """Merge what is due or, `fully`, all that can be. It holds up neither adds nor searches."""
        with self._store.lock(f"merge {self._collection.uid}", wait=fully) as held:
            if held:
                listed, live = self._sizes()
                built = [one.characters for one in listed]
                runs = planning.merges(built, live, self._size, fully=fully)
                ranges = [
                    _Range(listed[run[0]].first_serial, listed[run[-1]].end_serial) for run in runs
                ]
                self._replace(ranges, "Merging")
        self._folder.sweep()
        forget_removed_files()

    def repair(self, names: Sequence[str]) -> None:
        """Build again those of these segments whose files are missing or damaged."""

        def rebuild(one: Listed) -> None:
            with self._folder.holding(one.name):
                if not self._folder.is_sound(one.name):
                    self._build([(one.name, _Range(one.first_serial, one.end_serial))])

        with self._store.read() as connection:
            listed = listed_segments(connection, self._collection)
        wanted = [one for one in listed if one.name in names]
        for wave in _waves(len(wanted), self._at_once, "Rebuilding"):
            parallel_map(rebuild, wanted[wave])

    def _replace(self, ranges: list[_Range], stage: str) -> None:
        """Build each range, and list it in place of the segments that it covers."""
        for wave in _waves(len(ranges), self._at_once, stage):
            named = [(uuid.uuid4().hex, one) for one in ranges[wave]]
            with ExitStack() as locks:
                for name, _ in named:
                    locks.enter_context(self._folder.holding(name))
                self._list(self._build(named))

    def _build(self, named: list[tuple[str, _Range]]) -> list[Listed]:
        texts = [self._texts(held) for _, held in named]
        built = spread(partial(build_segment, options=self._collection.folding_options), texts)

        def write(at: int) -> Listed:
            name, held = named[at]
            self._folder.put(name, layout.encode(built[at]))
            return Listed(name, *held, sum(map(len, texts[at].values())))

        return parallel_map(write, range(len(named)))

    def _texts(self, held: _Range) -> dict[int, str]:
        query = sa.select(documents.c.serial).where(in_range(self._collection, *held))
        with self._store.read() as connection:
            return read_texts(connection, self._collection, connection.scalars(query).all())

    def _list(self, built: list[Listed]) -> None:
        own = segments.c.collection == self._collection.key
        with self._store.write() as connection:
            if self._current(connection, lock=True):
                for one in built:
                    covered = segments.c.first_serial.between(one.first_serial, one.end_serial - 1)
                    connection.execute(segments.delete().where(own, covered))
                    connection.execute(
                        segments.insert(), {"collection": self._collection.key, **one._asdict()}
                    )

    def _unindexed(self) -> tuple[_Range, list[tuple[int, int]]]:
        """The serials past the last segment, and each one's characters."""
        with self._store.read() as connection:
            current = self._current(connection)
            first = indexed_up_to(listed_segments(connection, self._collection))
            new = _Range(first, current.next_serial if current else first)
            query = sa.select(documents.c.serial, documents.c.characters)
            query = query.where(in_range(self._collection, *new)).order_by(documents.c.serial)
            return new, [(serial, size) for serial, size in connection.execute(query)]

    def _sizes(self) -> tuple[list[Listed], list[int]]:
        with self._store.read() as connection:
            current = self._current(connection)
            listed = listed_segments(connection, self._collection)
            built = [one.characters for one in listed]
            if current is None or current.next_serial == current.documents:
                return listed, built
            return listed, [live_characters(connection, current, one) for one in listed]

    def _current(self, connection: sa.Connection, *, lock: bool = False) -> StoredCollection | None:
        """The collection's row as it is now, unless it has been deleted."""
        query = sa.select(collections).where(collections.c.key == self._collection.key)
        row = connection.execute(query.with_for_update(key_share=True) if lock else query).first()
        return StoredCollection(*row) if row else None


def live_characters(connection: sa.Connection, collection: StoredCollection, one: Listed) -> int:
    held = in_range(collection, one.first_serial, one.end_serial)
    return int(connection.scalar(sa.select(sa.func.sum(documents.c.characters)).where(held)) or 0)


def _waves(count: int, size: int, stage: str) -> Iterator[slice]:
    for first in range(0, count, size):
        report(stage, first, count)
        yield slice(first, first + size)
