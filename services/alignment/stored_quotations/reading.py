"""Read a collection's stored quotations. They are cited as they are read, from the documents."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby, starmap
from typing import Any

import sqlalchemy as sa

from pecia.services.alignment.quotations.citing import citation, is_within
from pecia.services.alignment.quotations.index import Searched, passage_index
from pecia.services.alignment.quotations.ranking import Borrowing, Ranked
from pecia.services.alignment.quotations.records import quotation_records
from pecia.services.alignment.quotations.reference import Reference
from pecia.services.alignment.quotations.units import work_of
from pecia.services.alignment.stored_quotations.runs import chosen_run
from pecia.shared.contracts.documents import Document
from pecia.shared.contracts.passages import Match, Part, Span, how_found
from pecia.shared.contracts.quotations import PassageIndex, Quotation
from pecia.shared.contracts.stored_quotations import QuotationQuery
from pecia.shared.store.collections import StoredCollection, collection_named
from pecia.shared.store.database import in_chunks
from pecia.shared.store.documents import document_row, read_documents
from pecia.shared.store.filters import document_condition
from pecia.shared.store.languages import tags_in
from pecia.shared.store.tables.documents import documents
from pecia.shared.store.tables.findings import SIMILARITY_SCALE
from pecia.shared.store.tables.quotations import quotation_sources as sources

_FETCHED_AT_ONCE = 2000
# Up to this length, a document takes less time to read than its own query would take.
_SHORT = 2000


class StoredQuotations:
    """Those that a query asks for, within one transaction."""

    def __init__(self, connection: sa.Connection, query: QuotationQuery) -> None:
        self._connection, self._query = connection, query
        self.collection = collection_named(connection, query.collection)
        self.against, self._run = chosen_run(connection, self.collection, query.against)
        self._work = _Work(connection, self.against)
        self.reference = self._work.reference
        self._conditions = [
            documents.c.collection == self.collection.key,
            document_condition(query),
        ]
        if query.document:
            row = document_row(connection, self.collection, query.document, "document")
            self._conditions.append(documents.c.serial == row.serial)
        self._source = None
        if query.source:
            row = document_row(connection, self.against, query.source, "source")
            self._source = self._work.numbers[row.serial]

    def places(self, after: list[int] | None = None) -> Iterator[tuple[Any, Ranked]]:
        """Each with a row of its `place` and its document's `id`, `serial` and `position`."""
        order = documents.c.position, sources.c.place
        its = sources.c.collection == documents.c.collection, sources.c.serial == documents.c.serial
        query = (
            sa.select(sources, documents.c.position, documents.c.id)
            .where(*its, *self._conditions, sources.c.reference == self.against.key)
            .order_by(*order, sources.c.rank)
            .execution_options(yield_per=_FETCHED_AT_ONCE)
        )
        if after:
            bounds = (sa.literal(value, sa.BigInteger) for value in after)
            query = query.where(sa.tuple_(*order) > sa.tuple_(*bounds))
        with self._connection.execute(query) as rows:
            for _, some in groupby(rows, lambda row: (row.serial, row.place)):
                ranked = list(some)
                place = list(map(self._borrowing, ranked))
                if any(map(self._is_wanted, place if self._query.parallels else place[:1])):
                    yield ranked[0], place

    def quotations(self, after: list[int] | None = None) -> Iterator[tuple[Any, Quotation]]:
        for serial, some in groupby(self.places(after), lambda one: one[0].serial):
            rows, places = zip(*some, strict=True)
            document = _document(self._connection, self.collection, serial)
            yield from zip(rows, quotation_records(document, places, self.reference), strict=True)

    def records(self) -> Iterator[Quotation]:
        return (quotation for _, quotation in self.quotations())

    def matches(self) -> Iterator[Match]:
        for row, place in self.places():
            for one in place:
                source = Span(self._work.ids[one.source], one.b_start, one.b_end)
                quoting = Span(row.id, one.a_start, one.a_end)
                yield Match(
                    quoting, source, one.similarity, None, one.parts, *how_found(one.languages)
                )

    def index(self) -> PassageIndex:
        by_serial = groupby(self.places(), lambda one: one[0].serial)
        places = {serial: [place for _, place in some] for serial, some in by_serial}
        self._work.read_ahead(one.source for one in chain(*chain(*places.values())))
        query = sa.select(documents).where(*self._conditions).order_by(documents.c.position)
        corpus = (
            Searched(
                *(row.id, row.characters, row.series),
                *(row.metadata.get("title"), row.metadata.get("date"), places.get(row.serial, [])),
            )
            for row in self._connection.execute(query)
            # One that has come since the last run has not been searched.
            if row.serial < self._run.next_serial
        )
        return passage_index(corpus, self.reference)

    def _borrowing(self, row: Any) -> Borrowing:
        spans = row.a_start, row.a_end, row.b_start, row.b_end
        parts = tuple(starmap(Part, row.parts or [spans]))
        similarity = row.similarity / SIMILARITY_SCALE
        return Borrowing(
            self._work.numbers[row.source], *spans, similarity, parts, tags_in(row.languages)
        )

    def _is_wanted(self, match: Borrowing) -> bool:
        if self._source not in (None, match.source):
            return False
        wanted = self._query.passage
        return not wanted or any(
            is_within(citation([one]), wanted) for one in self.reference.cited(match)
        )


class _Work:
    """The reference work. `numbers` has each serial's place in it, and `ids` each place's id."""

    def __init__(self, connection: sa.Connection, collection: StoredCollection) -> None:
        self._connection, self._collection = connection, collection
        query = sa.select(*documents.c["serial", "id", "characters", "metadata"])
        query = query.where(documents.c.collection == collection.key).order_by(documents.c.position)
        self._serials, self.ids, self._lengths, works = [], [], [], []
        for serial, name, characters, described in connection.execute(query):
            self._serials.append(serial)
            self.ids.append(name)
            self._lengths.append(characters)
            works.append(work_of(name, described.get("title"), described["metadata"])[0])
        self.numbers = {serial: number for number, serial in enumerate(self._serials)}
        self.reference = Reference(works, self._lengths, self._document)
        self._read: dict[int, Document] = {}

    def read_ahead(self, numbers: Iterable[int]) -> None:
        short = sorted({self._serials[one] for one in numbers if self._lengths[one] <= _SHORT})
        for chunk in in_chunks(short):
            these = documents.c.serial.in_(chunk)
            self._read.update(
                read_documents(self._connection, self._collection, these, layouts=True)
            )

    def _document(self, number: int) -> Document:
        serial = self._serials[number]
        return self._read.get(serial) or _document(self._connection, self._collection, serial)


def _document(connection: sa.Connection, collection: StoredCollection, serial: int) -> Document:
    its = documents.c.serial == serial
    [(_, document)] = read_documents(connection, collection, its, layouts=True)
    return document
