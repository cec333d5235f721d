"""The operations on the metadata of stored documents."""

from collections.abc import Iterator, Sequence
from typing import Any

import sqlalchemy as sa

from pecia.shared.context import Context
from pecia.shared.contracts import describing as api
from pecia.shared.contracts.collections import CollectionRequest
from pecia.shared.contracts.documents import DESCRIPTIVE_FIELDS, Document, ReadOptions
from pecia.shared.contracts.operation import checked
from pecia.shared.contracts.read_report import ReadReport
from pecia.shared.errors import BadInputError
from pecia.shared.readers.outcome import tell
from pecia.shared.readers.rows import MetadataTable, Row, document_of
from pecia.shared.store import changes
from pecia.shared.store.collections import collection_named
from pecia.shared.store.tables.documents import documents
from pecia.shared.text.dates import UnreadDates


def describe_documents(context: Context, request: api.DescribeDocumentsRequest) -> api.Described:
    given = request.model_dump(include=set(DESCRIPTIVE_FIELDS), exclude_none=True)
    if bool(request.metadata) == bool(request.id) or bool(given) != bool(request.id):
        raise BadInputError("give an id with what is to change, or else a table", field="id")
    reading = ReadOptions(metadata=request.metadata, date_order=request.date_order)
    table = MetadataTable(reading) if request.metadata else None
    cleared = [name for name, value in given.items() if not value.strip()]
    with context.store.write() as connection:
        collection = collection_named(connection, request.collection, lock=True)
        if table:
            held = sa.select(documents.c.id).where(documents.c.collection == collection.key)
            batch = list(_described_by(table, connection.scalars(held).all()))
        else:
            batch = [_corrected(request.id or "", given)]
        updated = changes.describe(connection, collection, changes.prepare(batch), cleared)
    return api.Described(updated=updated)


def count_series(context: Context, request: CollectionRequest) -> api.SeriesCounts:
    series, count = documents.c.series, sa.func.count()
    with context.store.read() as connection:
        key = collection_named(connection, request.collection).key
        query = sa.select(series, count).where(documents.c.collection == key, series.is_not(None))
        query = query.group_by(series).order_by(count.desc(), series).limit(api.MAX_SERIES)
        rows = connection.execute(query).all()
    return api.SeriesCounts(series=[api.SeriesCount(series=one, documents=n) for one, n in rows])


def _corrected(name: str, given: dict[str, Any]) -> Document:
    kept = {field: value.strip() for field, value in given.items() if value.strip()}
    document = checked(Document, {"id": name, "text": ""} | kept)
    if "date" in kept and not document.date:
        raise BadInputError(
            "this is not understood. Write it as 1850, 1850-03-12 or 1850/1859", field="date"
        )
    return document


def _described_by(table: MetadataTable, ids: Sequence[str]) -> Iterator[Document]:
    if not ids:
        raise BadInputError("it has no documents to describe", field="collection")
    report, unread = ReadReport(), UnreadDates()
    for name in ids:
        row: Row = name, "", {}
        if table.describe(row, ""):
            unread.count(row[2])
            yield document_of(row)
        else:
            report.without_metadata.add(name)
    table.check_use(report)
    tell(report, [*report.in_words(), *unread.notes()])
