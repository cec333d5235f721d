"""What word alignment reads from the store and keeps there: matched documents, and vectors."""

import uuid
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import sqlalchemy as sa

from pecia.services.alignment.words.vectors import Vectors, unpacked
from pecia.shared.contracts.layout import Layout
from pecia.shared.contracts.vectors import VectorsInfo
from pecia.shared.contracts.words import AlignMatchRequest
from pecia.shared.errors import NotFoundError
from pecia.shared.store.collections import StoredCollection, collection_named
from pecia.shared.store.database import Store
from pecia.shared.store.documents import document_row, read_documents, read_texts, serials_named
from pecia.shared.store.schema import now
from pecia.shared.store.tables.documents import documents
from pecia.shared.store.tables.vectors import vector_names, vectors

_DESCRIBED = [column for column in vectors.c if column is not vectors.c.content]
_TEXTS_AT_ONCE = 100
# The last model read, by its uid and by how many documents name its rows. It may take 200 MiB.
_loaded: dict[tuple[str, int], Vectors] = {}


def matched_texts(store: Store, request: AlignMatchRequest) -> tuple[str, str]:
    with store.read() as connection:
        collection = collection_named(connection, request.collection)

        def text_of(document: str, field: str) -> str:
            serial = document_row(connection, collection, document, field).serial
            return read_texts(connection, collection, [serial])[serial]

        a, b = request.passage.a.document, request.passage.b.document
        first = text_of(a, "passage.a.document") if request.text is None else request.text
        return first, text_of(b, "passage.b.document")


def corrected_layout(store: Store, request: AlignMatchRequest) -> Layout | None:
    """Of the document that is corrected. A text that was only checked has none."""
    if request.correct == "a" and request.text is not None:
        return None
    name = getattr(request.passage, request.correct).document
    with store.read() as connection:
        collection = collection_named(connection, request.collection)
        named = documents.c.serial.in_(serials_named(connection, collection, [name]))
        found = list(read_documents(connection, collection, named, layouts=True))
    return found[0][1].layout if found else None


def collection_texts(store: Store, collection: StoredCollection) -> Iterator[tuple[int, str]]:
    """With their serials. Each transaction is short, and ends before its texts are used."""
    query = sa.select(documents.c.serial).where(documents.c.collection == collection.key)
    with store.read() as connection:
        serials = connection.scalars(query.order_by(documents.c.position)).all()
    for first in range(0, len(serials), _TEXTS_AT_ONCE):
        wanted = serials[first : first + _TEXTS_AT_ONCE]
        with store.read() as connection:
            texts = read_texts(connection, collection, wanted)
        yield from ((serial, texts[serial]) for serial in wanted if serial in texts)


def save_vectors(
    connection: sa.Connection,
    collection: StoredCollection,
    model: Vectors,
    names: Mapping[int, Mapping[int, str]] | None = None,
) -> VectorsInfo:
    """A model that was trained here comes with `names`, from `names_by_document`."""
    _delete(connection, collection.key)
    row = {
        "uid": uuid.uuid4().hex,
        "collection": collection.key,
        "words": len(model.words),
        "subwords": len(model.subwords),
        "dimensions": model.table.shape[1],
        "created": now(),
        "names_apart": names is not None,
        "content": model.packed() if names is None else model.table.astype("<f2").tobytes(),
    }
    connection.execute(vectors.insert(), row)
    if names is not None:
        _save_names(connection, collection.key, names)
    return _described(connection, collection.name)


def load_vectors(store: Store, name: str) -> Vectors:
    with store.read() as connection:
        row = _row(connection, name)
        naming = sa.select(sa.func.count()).where(vector_names.c.collection == row.collection)
        version = row.uid, connection.execute(naming).scalar_one()
        if (model := _loaded.get(version)) is None:
            model = _read_model(connection, row)
            _loaded.clear()
            _loaded[version] = model
    if not model.words:
        raise NotFoundError(f"the texts behind the vectors of {name!r} are gone. Train them again")
    return model


def describe_vectors(store: Store, name: str) -> VectorsInfo:
    with store.read() as connection:
        return _described(connection, name)


def remove_vectors(store: Store, name: str) -> None:
    with store.write() as connection:
        _delete(connection, _row(connection, name).collection)
        store.after_commit(store.scrub)


def _save_names(
    connection: sa.Connection, key: int, names: Mapping[int, Mapping[int, str]]
) -> None:
    """Documents may have been deleted since they were read."""
    live = connection.scalars(sa.select(documents.c.serial).where(documents.c.collection == key))
    rows = [
        {
            "collection": key,
            "serial": serial,
            "names": "\n".join(names[serial].values()),
            "rows": np.fromiter(names[serial], "<i4").tobytes(),
        }
        for serial in names.keys() & live.all()
    ]
    if rows:
        connection.execute(vector_names.insert(), rows)


def _read_names(connection: sa.Connection, row: Any) -> tuple[dict[int, str], dict[int, str]]:
    """The words and the subwords that are left, each by its row of the table."""
    names: dict[int, str] = {}
    query = sa.select(vector_names).where(vector_names.c.collection == row.collection)
    for one in connection.execute(query):
        places = np.frombuffer(one.rows, "<i4").tolist()
        names.update(zip(places, one.names.split("\n"), strict=True))
    words = {place: name for place, name in names.items() if place < row.words}
    return words, {place: name for place, name in names.items() if place >= row.words}


def _read_model(connection: sa.Connection, row: Any) -> Vectors:
    query = sa.select(vectors.c.content).where(vectors.c.uid == row.uid)
    content = connection.execute(query).scalar_one()
    if not row.names_apart:
        return unpacked(content)
    words, subwords = _read_names(connection, row)
    table = np.frombuffer(content, "<f2").reshape(-1, row.dimensions)
    return Vectors(list(words.values()), list(subwords.values()), table[[*words, *subwords]])


def _described(connection: sa.Connection, name: str) -> VectorsInfo:
    row = _row(connection, name)
    sizes = map(len, _read_names(connection, row)) if row.names_apart else (row.words, row.subwords)
    figures = dict(zip(("words", "subwords"), sizes, strict=True))
    return VectorsInfo(collection=name, dimensions=row.dimensions, created=row.created, **figures)


def _delete(connection: sa.Connection, key: int) -> None:
    for table in (vectors, vector_names):
        connection.execute(table.delete().where(table.c.collection == key))


def _row(connection: sa.Connection, name: str) -> Any:
    owned = vectors.c.collection == collection_named(connection, name).key
    if row := connection.execute(sa.select(*_DESCRIBED).where(owned)).first():
        return row
    raise NotFoundError(f"{name!r} has no vectors. Train them, or upload a model")
