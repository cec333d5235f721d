"""Keep a collection's segments in step with its documents.

Adding, merging and repairing are all one step: build a range of serials from the database. A file
is on disk before the table lists it, and is removed only after the table has dropped it.
"""

import uuid
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import sqlalchemy as sa

from pecia.services.indexing import planning
from pecia.services.indexing.building import build_segment
from pecia.shared.compute.parallel import batches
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

    @classmethod
    def of(cls, listed: Sequence[Listed]) -> "_Range":
        return cls(listed[0].first_serial, listed[-1].end_serial)


class Upkeep:
    def __init__(self, store: Store, name: str, options: MemoryOptions | None = None) -> None:
        options = options or CorpusMemoryOptions()
        self._spare = options.spare_bytes()
        self._size = planning.segment_characters(self._spare)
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
                self._replace(ranges)

    def merge(self, *, fully: bool) -> None:
        """Merge what is due or, `fully`, all that can be. It holds up neither adds nor searches."""
        with self._store.lock(f"merge {self._collection.uid}", wait=fully) as held:
            if held:
                listed, live = self._sizes()
                built = [one.characters for one in listed]
                runs = planning.merges(built, live, self._size, fully=fully)
                self._replace([_Range.of(listed[run.start : run.stop]) for run in runs])
        self._folder.sweep()
        forget_removed_files()

    def check(self, *, fully: bool) -> None:
        """Rebuild what has decayed unseen: of all files, or of one that is overdue."""
        self.repair(self._folder.remove_decayed(fully=fully))

    def repair(self, names: Sequence[str]) -> None:
        """Build again those of these segments whose files are missing or damaged."""
        if len(names) > 1:
            self._rebuild_as_one(names)
        for one in self._listed():
            if one.name in names:
                with self._folder.holding(one.name):
                    if not self._folder.is_sound(one.name):
                        self._build(one.name, _Range.of([one]))

    def _rebuild_as_one(self, names: Sequence[str]) -> None:
        """Damaged neighbours, such as all the small segments of an older format, are merged."""

        def is_damaged(one: Listed) -> bool:
            return one.name in names and not self._folder.is_sound(one.name)

        with self._store.lock(f"merge {self._collection.uid}"):
            for damaged, neighbours in groupby(self._listed(), is_damaged):
                listed = list(neighbours) if damaged else []
                runs = planning.cut([one.characters for one in listed], self._size)
                self._replace([_Range.of(listed[r.start : r.stop]) for r in runs if len(r) > 1])
        self._folder.sweep()

    def _replace(self, ranges: list[_Range]) -> None:
        """Build each range, and list it in place of the segments that it covers."""
        for held in ranges:
            name = uuid.uuid4().hex
            with self._folder.holding(name):
                self._list(self._build(name, held))

    def _build(self, name: str, held: _Range) -> Listed:
        with self._store.read() as connection:
            rows = self._documents(connection, held)
        runs = batches(
            [size + 1 for _, size in rows], planning.characters_read_at_once(self._spare)
        )
        read: list[int] = []

        # Each group is read at its own moment, so that no reader holds up the database's log.
        def groups() -> Iterator[dict[int, str]]:
            for done, run in enumerate(runs):
                report("Indexing", done, len(runs))
                with self._store.read() as connection:
                    texts = read_texts(connection, self._collection, (rows[at][0] for at in run))
                read.append(sum(map(len, texts.values())))
                yield texts

        built = build_segment(groups(), self._collection.folding_options, self._spare)
        self._folder.put(name, layout.encode(built), sound=True)
        return Listed(name, *held, sum(read))

    def _documents(self, connection: sa.Connection, held: _Range) -> list[tuple[int, int]]:
        """The serials of a range, and each one's characters."""
        query = sa.select(documents.c.serial, documents.c.characters)
        query = query.where(in_range(self._collection, *held)).order_by(documents.c.serial)
        return [(serial, size) for serial, size in connection.execute(query)]

    def _listed(self) -> list[Listed]:
        with self._store.read() as connection:
            return listed_segments(connection, self._collection)

    def _list(self, built: Listed) -> None:
        own = segments.c.collection == self._collection.key
        covered = segments.c.first_serial.between(built.first_serial, built.end_serial - 1)
        with self._store.write() as connection:
            if self._current(connection, lock=True):
                connection.execute(segments.delete().where(own, covered))
                connection.execute(
                    segments.insert(), {"collection": self._collection.key, **built._asdict()}
                )

    def _unindexed(self) -> tuple[_Range, list[tuple[int, int]]]:
        """The serials past the last segment, and each one's characters."""
        with self._store.read() as connection:
            current = self._current(connection)
            first = indexed_up_to(listed_segments(connection, self._collection))
            new = _Range(first, current.next_serial if current else first)
            return new, self._documents(connection, new)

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
