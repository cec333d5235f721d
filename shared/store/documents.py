"""Read a collection's documents.

A row's `metadata` holds the document's series, title, language, date and date as written where it
has them, and under "metadata" all its other fields.
"""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import sqlalchemy as sa

from pecia.shared.contracts.documents import Document
from pecia.shared.contracts.layout import Layout
from pecia.shared.errors import NotFoundError
from pecia.shared.store.collections import StoredCollection
from pecia.shared.store.database import in_chunks
from pecia.shared.store.tables.documents import documents, texts
from pecia.shared.text.own_columns import own_column_names
from pecia.shared.text.values import plain_value

_BY_ID = sa.select(documents).where(
    documents.c.collection == sa.bindparam("key"), documents.c.id == sa.bindparam("id")
)
_TEXTS = sa.select(texts.c.serial, texts.c.text).where(
    texts.c.collection == sa.bindparam("key"),
    texts.c.serial.in_(sa.bindparam("serials", expanding=True)),
)
# Few enough that a batch of books is small, and enough that short texts need few round trips.
_FETCHED_AT_ONCE = 200


def document_row(
    connection: sa.Connection, collection: StoredCollection, document_id: str, field: str = "id"
) -> Any:
    """The row of `documents` with this id. `field` is the request's field that gave it."""
    row = connection.execute(_BY_ID, {"key": collection.key, "id": document_id}).first()
    row = row or rows_by_id(connection, collection, [document_id]).get(document_id)
    if row is None:
        raise no_document(collection, document_id, field)
    return row


def rows_by_id(
    connection: sa.Connection, collection: StoredCollection, ids: Sequence[str]
) -> dict[str, Any]:
    """The row of `documents` for each of these ids that has one.

    An id that is not stored as written means the one document whose id differs from it only in
    its normal form or the spaces round it. No two ids get the same row.
    """

    query = sa.select(documents).where(documents.c.collection == collection.key)

    def rows(column: sa.Column[str], names: Sequence[str]) -> Iterator[Any]:
        for chunk in in_chunks(names) if collection.documents else ():
            yield from connection.execute(query.where(column.in_(chunk))).all()

    found = {row.id: row for row in rows(documents.c.id, ids)}
    missing = {plain_value(name): name for name in ids if name not in found}
    untidy = [plain for plain, name in missing.items() if plain != name]
    candidates = list(rows(documents.c.id, untidy))
    # Most collections have only plain ids, which spares a batch of new ones a second search.
    if missing and connection.scalar(
        query.where(documents.c.plain_id.is_not(None)).exists().select()
    ):
        candidates += rows(documents.c.plain_id, list(missing))
    alike = defaultdict(list)
    for row in candidates:
        alike[plain_value(row.id)].append(row)
    return found | {
        missing[plain]: row
        for plain, (row, *others) in alike.items()
        if not others and row.id not in found
    }


def serials_named(
    connection: sa.Connection, collection: StoredCollection, ids: Sequence[str]
) -> list[int]:
    """Of those of these documents that are there."""
    return [row.serial for row in rows_by_id(connection, collection, ids).values()]


def plain_id_of(document_id: str) -> str | None:
    """What `documents.plain_id` holds."""
    plain = plain_value(document_id)
    return None if plain == document_id else plain


def no_document(collection: StoredCollection, document_id: str, field: str) -> NotFoundError:
    return NotFoundError(f"{collection.name!r} has no document {document_id!r}", field=field)


def read_texts(
    connection: sa.Connection, collection: StoredCollection, serials: Iterable[int]
) -> dict[int, str]:
    """Texts by serial, without those that are gone."""
    return {
        serial: text
        for chunk in in_chunks(sorted(set(serials)))
        for serial, text in connection.execute(_TEXTS, {"key": collection.key, "serials": chunk})
    }


def read_documents(
    connection: sa.Connection,
    collection: StoredCollection,
    *conditions: sa.ColumnElement[bool],
    layouts: bool = False,
) -> Iterator[tuple[int, Document]]:
    """Each document that meets the conditions, with its serial, in the collection's order."""
    # Not a join, which Postgres makes quadratic for a collection that it has not yet counted.
    its = texts.c.collection == documents.c.collection, texts.c.serial == documents.c.serial
    text, layout = (
        sa.select(one).where(*its).scalar_subquery() for one in texts.c["text", "layout"]
    )
    content = text, layout if layouts else sa.null()
    query = (
        sa.select(documents.c.serial, documents.c.id, documents.c.metadata, *content)
        .where(documents.c.collection == collection.key, *conditions)
        .order_by(documents.c.position)
        .execution_options(yield_per=_FETCHED_AT_ONCE)
    )
    with connection.execute(query) as rows:
        for serial, document_id, described, whole, packed in rows:
            fields = {"id": document_id, "text": whole, "layout": unpack_layout(packed)}
            yield serial, Document.model_construct(**fields, **described)


def pack_layout(layout: Layout | None) -> bytes | None:
    # The fastest level already shrinks columns of numbers to a third.
    return zlib.compress(layout.model_dump_json().encode(), 1) if layout else None


def unpack_layout(packed: bytes | None) -> Layout | None:
    return Layout.model_validate_json(zlib.decompress(packed)) if packed else None


def column_names(connection: sa.Connection, key: int) -> list[str]:
    """The columns of their own that a collection's documents have."""
    query = sa.select(documents.c.metadata).where(documents.c.collection == key)
    with connection.execute(query.execution_options(yield_per=1000)) as rows:
        return own_column_names(described["metadata"] for described in rows.scalars())
