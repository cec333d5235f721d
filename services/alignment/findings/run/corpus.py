"""A collection's documents as a run sees them. A text is read only when it is asked for."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import sqlalchemy as sa

from pecia.services.alignment.passages.finding import time_order
from pecia.shared.compute.arrays import Int64s
from pecia.shared.contracts.held import HeldDocument
from pecia.shared.store.collections import StoredCollection
from pecia.shared.store.documents import read_texts
from pecia.shared.store.numbers import numbers_of
from pecia.shared.store.tables.documents import collections, documents
from pecia.shared.text.held import HeldText

_CHARACTERS_KEPT = 128_000_000


@dataclass(frozen=True)
class Corpus:
    """Documents in the collection's order, with their serials and revisions."""

    documents: Sequence[HeldDocument]
    serials: Int64s
    revisions: Int64s

    @cached_property
    def places(self) -> Int64s:
        """By serial."""
        return places_by_serial(self.serials)

    @cached_property
    def order(self) -> list[int]:
        return time_order(self.documents)


def places_by_serial(serials: Int64s) -> Int64s:
    places = np.zeros(serials.max(initial=0) + 1, np.int64)
    places[serials] = np.arange(len(serials))
    return places


def serials_and_revisions(
    connection: sa.Connection, key: int, *conditions: sa.ColumnElement[bool]
) -> tuple[Int64s, Int64s]:
    query = sa.select(documents.c.serial, documents.c.revision).where(documents.c.collection == key)
    rows = numbers_of(connection, query.where(*conditions).order_by(documents.c.position))
    return rows[:, 0], rows[:, 1]


class UnreadCorpora:
    """Gives a collection's documents, whose texts come through the connection last given.

    They are listed and read again only if the collection has changed.
    """

    def __init__(self) -> None:
        self._kept: dict[int, str] = {}
        self._characters = 0
        self._listed: dict[tuple[int, int], Corpus] = {}

    def corpus(self, connection: sa.Connection, collection: StoredCollection) -> Corpus:
        """Those that the `collection` had when its row was read, and still has."""
        self._connection, self._collection = connection, collection
        revision = sa.select(collections.c.revision).where(collections.c.key == collection.key)
        state = collection.next_serial, connection.scalar(revision) or 0
        if state not in self._listed:
            self._listed = {state: self._list()}
        return self._listed[state]

    def _list(self) -> Corpus:
        described = sa.type_coerce(documents.c.metadata, sa.Text)
        query = sa.select(*documents.c["serial", "revision", "id", "characters"], described).where(
            documents.c.collection == self._collection.key,
            documents.c.serial < self._collection.next_serial,
        )
        rows = self._connection.execute(query.order_by(documents.c.position)).all()
        # As one list they are parsed in a third of the time.
        parsed = json.loads(f"[{','.join(row[4] for row in rows)}]")
        unread = [
            _Unread(row[2], _UnreadText(self._read, row[0], row[3]), metadata)
            for row, metadata in zip(rows, parsed, strict=True)
        ]
        serials, revisions = (np.array([row[at] for row in rows], np.int64) for at in (0, 1))
        return Corpus(unread, serials, revisions)

    def _read(self, serial: int) -> str:
        if serial not in self._kept:
            if self._characters > _CHARACTERS_KEPT:
                self._kept, self._characters = {}, 0
            self._kept |= read_texts(self._connection, self._collection, [serial])
            self._characters += len(self._kept[serial])
        return self._kept[serial]


@dataclass(slots=True)
class _UnreadText:
    read: Callable[[int], str]
    serial: int
    length: int

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, span: slice, /) -> str:
        return self.read(self.serial)[span]


class _Unread:
    """It has no layout, which a run does not use."""

    layout = None

    def __init__(self, name: str, text: HeldText, described: dict[str, Any]) -> None:
        self.id, self.text, self.metadata = name, text, described["metadata"]
        self.series, self.title = described.get("series"), described.get("title")
        self.date, self.language = described.get("date"), described.get("language")
        self.date_as_written = described.get("date_as_written")
