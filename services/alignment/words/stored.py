"""What word alignment reads from the store and keeps there: matched documents, and vectors."""

import uuid
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa

from pecia.services.alignment.words.vectors import Vectors, unpacked
from pecia.shared.contracts.vectors import VectorsInfo
from pecia.shared.contracts.words import AlignMatchRequest
from pecia.shared.errors import NotFoundError
from pecia.shared.store.collections import StoredCollection, collection_named
from pecia.shared.store.database import Store
from pecia.shared.store.documents import document_row, read_texts
from pecia.shared.store.schema import now
from pecia.shared.store.tables.documents import documents
from pecia.shared.store.tables.vectors import vectors

_DESCRIBED = [vectors.c[name] for name in VectorsInfo.model_fields if name != "collection"]
_TEXTS_AT_ONCE = 100
# The last model read, by its uid. One is kept, as it may take 200 MiB.
_loaded: dict[str, Vectors] = {}


def matched_texts(store: Store, request: AlignMatchRequest) -> tuple[str, str]:
    with store.read() as connection:
        collection = collection_named(connection, request.collection)

        def text_of(document: str, field: str) -> str:
            serial = document_row(connection, collection, document, field).serial
            return read_texts(connection, collection, [serial])[serial]

        a, b = request.passage.a.document, request.passage.b.document
        first = text_of(a, "passage.a.document") if request.text is None else request.text
        return first, text_of(b, "passage.b.document")


def collection_texts(store: Store, collection: StoredCollection) -> Iterator[str]:
    """Read in short transactions, each of which ends before its texts are used."""
    query = sa.select(documents.c.serial).where(documents.c.collection == collection.key)
    with store.read() as connection:
        serials = connection.scalars(query.order_by(documents.c.position)).all()
    for first in range(0, len(serials), _TEXTS_AT_ONCE):
        wanted = serials[first : first + _TEXTS_AT_ONCE]
        with store.read() as connection:
            texts = read_texts(connection, collection, wanted)
        yield from (texts[serial] for serial in wanted if serial in texts)


def save_vectors(
    connection: sa.Connection, collection: StoredCollection, model: Vectors
) -> VectorsInfo:
    figures = {"words": len(model.words), "subwords": len(model.subwords)}
    row = figures | {"dimensions": model.table.shape[1], "created": now()}
    connection.execute(vectors.delete().where(vectors.c.collection == collection.key))
    stored = {"uid": uuid.uuid4().hex, "collection": collection.key, "content": model.packed()}
    connection.execute(vectors.insert(), row | stored)
    return VectorsInfo.model_validate(row | {"collection": collection.name})


def load_vectors(store: Store, name: str) -> Vectors:
    with store.read() as connection:
        uid = _row(connection, name, vectors.c.uid).uid
        if (model := _loaded.get(uid)) is None:
            model = unpacked(_row(connection, name, vectors.c.content).content)
            _loaded.clear()
            _loaded[uid] = model
        return model


def describe_vectors(store: Store, name: str) -> VectorsInfo:
    with store.read() as connection:
        return VectorsInfo(collection=name, **_row(connection, name, *_DESCRIBED)._asdict())


def remove_vectors(store: Store, name: str) -> None:
    with store.write() as connection:
        uid = _row(connection, name, vectors.c.uid).uid
        connection.execute(vectors.delete().where(vectors.c.uid == uid))


def _row(connection: sa.Connection, name: str, *columns: sa.Column[Any]) -> Any:
    owned = vectors.c.collection == collection_named(connection, name).key
    if row := connection.execute(sa.select(*columns).where(owned)).first():
        return row
    raise NotFoundError(f"{name!r} has no vectors. Train them, or upload a model")
