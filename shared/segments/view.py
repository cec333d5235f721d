"""An index together with the stored documents that its numbers stand for."""

from collections import OrderedDict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import sqlalchemy as sa

from pecia.shared.compute.arrays import Bools, Int64s
from pecia.shared.compute.parallel import batches
from pecia.shared.contracts.collections import DocumentFilter
from pecia.shared.contracts.documents import DESCRIPTIVE_FIELDS
from pecia.shared.contracts.passages import Match, Span
from pecia.shared.errors import UnavailableError
from pecia.shared.pages.places import Locator
from pecia.shared.segments.index import Index
from pecia.shared.segments.passages import Passages
from pecia.shared.store.collections import StoredCollection
from pecia.shared.store.database import in_chunks
from pecia.shared.store.documents import document_row, read_texts, serials_named, unpack_layout
from pecia.shared.store.filters import document_condition, is_filtering
from pecia.shared.store.tables.documents import documents, texts
from pecia.shared.text.dates import OPEN
from pecia.shared.text.folding import Folded, folding
from pecia.shared.text.punctuation import with_shared_punctuation

_SHOWN = (
    sa.select(
        *(documents.c[name] for name in ("serial", "id", "revision", "metadata")),
        texts.c.text,
        texts.c.layout.is_not(None).label("has_layout"),
    )
    .join_from(documents, texts)
    .where(
        documents.c.collection == sa.bindparam("key"),
        documents.c.serial.in_(sa.bindparam("serials", expanding=True)),
    )
)
# Texts read at once.
_READ_LETTERS = 1 << 22
# Unpacking a book's layout takes far longer than a search, so the latest are kept.
_KEPT_LOCATORS = 32
_locators: OrderedDict[tuple[str, int, int], Locator] = OrderedDict()
# So does a filter over many documents, which tends to be used again.
_KEPT_FILTERS = 32
_filtered: WeakKeyDictionary[Index, dict[tuple[int, str], Bools]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Shown:
    """What a reply shows of a document. `described` has its series, title, date and language."""

    id: str
    text: str
    described: dict[str, Any]
    locator: Locator | None

    def span(self, start: int, end: int) -> Span:
        places = self.locator.places(start, end) if self.locator and start < end else []
        return Span(self.id, start, end, tuple(places))

    def matches(self, other: "Shown", passages: Passages) -> list[Match]:
        """The records of passages that this text shares with a stored document."""
        pairs = np.tile([0, 1], (len(passages.offsets), 1))
        offsets = with_shared_punctuation([self.text, other.text], pairs, passages.offsets)
        parts = passages.part_offsets.widened(passages.offsets, offsets).records()
        return [
            Match(self.span(*here), other.span(*there), similarity, parts=shared)
            for (here, there), similarity, shared in zip(
                offsets.tolist(), passages.similarity.round(4).tolist(), parts, strict=True
            )
        ]


@dataclass(frozen=True)
class View:
    connection: sa.Connection
    collection: StoredCollection
    index: Index

    @property
    def unindexed(self) -> int:
        """Documents of a large batch that is still being indexed."""
        return self.collection.documents - int(np.count_nonzero(self.index.live))

    def fold(self, text: str) -> Folded:
        return folding(self.collection.folding_options).fold([text])

    def allowed(self, wanted: DocumentFilter, without: Iterable[str] = ()) -> Bools:
        """Which documents pass the filter, and have none of these ids."""
        allowed = self._passing(wanted) if is_filtering(wanted) else self.index.live
        if ids := list(without):
            serials = serials_named(self.connection, self.collection, ids)
            allowed = allowed & ~self.index.among(np.array(serials, np.int64))
        return allowed

    def why_none_allowed(self, allowed: Bools) -> str | None:
        if self.unindexed:
            return f"{self.unindexed:,} documents are still being indexed."
        if not self.collection.documents:
            return "The collection has no documents."
        return None if allowed.any() else "No document passes the filter."

    def number(self, document_id: str) -> int:
        """The index's number for the id in a request's field `document`."""
        row = document_row(self.connection, self.collection, document_id, "document")
        number = self.index.number(row.serial)
        if number is None:
            raise UnavailableError(f"{document_id!r} is still being indexed. Try again")
        return number

    def days(self) -> Int64s:
        """A row for each document: its first and last day, or `OPEN` where not known."""
        query = sa.select(documents.c.serial, documents.c.first_day, documents.c.last_day).where(
            documents.c.collection == self.collection.key, documents.c.date_key.is_not(None)
        )
        dated = {serial: (first, last) for serial, first, last in self.connection.execute(query)}
        ends = [dated.get(serial, (-OPEN, OPEN)) for serial in self.index.serials.tolist()]
        return np.array(ends, np.int64).reshape(-1, 2)

    def show(self, numbers: Iterable[int]) -> dict[int, Shown]:
        by_serial = {int(self.index.serials[number]): number for number in numbers}
        return {
            by_serial[row.serial]: Shown(
                row.id,
                row.text,
                {name: row.metadata.get(name) for name in DESCRIPTIVE_FIELDS},
                self._locator(row) if row.has_layout or "\f" in row.text else None,
            )
            for serials in in_chunks(list(by_serial))
            for row in self.connection.execute(
                _SHOWN, {"key": self.collection.key, "serials": serials}
            ).all()
        }

    def described(self, numbers: Iterable[int]) -> dict[int, tuple[str, dict[str, Any]]]:
        """Each document's id and its stored fields, without reading its text."""
        by_serial = {int(self.index.serials[number]): number for number in numbers}
        query = sa.select(documents.c.serial, documents.c.id, documents.c.metadata).where(
            documents.c.collection == self.collection.key
        )
        return {
            by_serial[row.serial]: (row.id, row.metadata)
            for serials in in_chunks(list(by_serial))
            for row in self.connection.execute(query.where(documents.c.serial.in_(serials)))
        }

    def each_shown(self, numbers: Sequence[int]) -> Iterator[tuple[int, Shown]]:
        """These documents in turn, with only a few of their texts in memory."""
        for run in batches(self.index.lengths[np.array(numbers, np.int64)].tolist(), _READ_LETTERS):
            yield from sorted(self.show(numbers[run.start : run.stop]).items())

    def texts(self, numbers: Int64s) -> Iterator[tuple[int, str]]:
        for run in batches(self.index.lengths[numbers].tolist(), _READ_LETTERS):
            batch = numbers[run.start : run.stop]
            serials = self.index.serials[batch].tolist()
            read = read_texts(self.connection, self.collection, serials)
            yield from zip(batch.tolist(), (read[serial] for serial in serials), strict=True)

    def _passing(self, wanted: DocumentFilter) -> Bools:
        key = (
            self.collection.revision,
            ascii([getattr(wanted, name) for name in DocumentFilter.model_fields]),
        )
        known = _filtered.setdefault(self.index, {})
        if (passing := known.get(key)) is None:
            if len(known) >= _KEPT_FILTERS:
                known.clear()
            passing = known[key] = self._where(document_condition(wanted))
        return passing

    def _where(self, condition: sa.ColumnElement[bool]) -> Bools:
        query = sa.select(documents.c.serial).where(
            documents.c.collection == self.collection.key, condition
        )
        return self.index.among(np.array(self.connection.scalars(query).all(), np.int64))

    def _locator(self, row: Any) -> Locator:
        key = self.collection.uid, row.serial, row.revision
        locator = _locators.pop(key, None)
        if locator is None:
            stored = (texts.c.collection == self.collection.key) & (texts.c.serial == row.serial)
            packed = self.connection.scalar(sa.select(texts.c.layout).where(stored))
            locator = Locator(row.text, unpack_layout(packed))
        _locators[key] = locator
        if len(_locators) > _KEPT_LOCATORS:
            _locators.popitem(last=False)
        return locator
