"""A collection's documents as a run sees them. A text is read only when it is asked for."""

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
from pecia.shared.store.tables.documents import documents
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


def unread_corpus(connection: sa.Connection, collection: StoredCollection) -> Corpus:
    """Those that the `collection` had when its row was read. It needs the connection open."""
    kept: dict[int, str] = {}
    characters = 0

    def read(serial: int) -> str:
        nonlocal characters
        if serial not in kept:
            if characters > _CHARACTERS_KEPT:
                kept.clear()
                characters = 0
            kept.update(read_texts(connection, collection, [serial]))
            characters += len(kept[serial])
        return kept[serial]

    query = sa.select(*documents.c["serial", "revision", "id", "characters", "metadata"]).where(
        documents.c.collection == collection.key, documents.c.serial < collection.next_serial
    )
    rows = connection.execute(query.order_by(documents.c.position)).all()
    unread = [
        _Unread(name, _UnreadText(read, serial, length), described)
        for serial, _, name, length, described in rows
    ]
    serials, revisions = (np.array([row[at] for row in rows], np.int64) for at in (0, 1))
    return Corpus(unread, serials, revisions)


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
