"""The operations on collections and documents."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

import sqlalchemy as sa

from pecia.shared.context import Context
from pecia.shared.contracts import collections as api
from pecia.shared.contracts.documents import DESCRIPTIVE_FIELDS, Document, ReadOptions
from pecia.shared.contracts.jobs import Job
from pecia.shared.contracts.operation import File, checked
from pecia.shared.contracts.uploads import UploadDocumentRequest
from pecia.shared.errors import BadInputError, ConflictError
from pecia.shared.readers.corpus import read_corpus
from pecia.shared.store import changes
from pecia.shared.store.access import visible_collections
from pecia.shared.store.collections import (
    StoredCollection,
    collection_named,
    create_if_absent,
    set_defaults,
)
from pecia.shared.store.dependents import Removal, dependents_of, release
from pecia.shared.store.documents import document_row, read_documents, read_texts, serials_named
from pecia.shared.store.filters import document_condition
from pecia.shared.store.paging import page
from pecia.shared.store.replies import forget_description
from pecia.shared.store.tables.documents import collections, documents
from pecia.shared.text.dates import UnreadDates, overlay
from pecia.shared.writers.downloads import records_file

_AGREEMENT = {"force", "delete_editions"}


def create_collection(context: Context, request: api.CreateCollectionRequest) -> api.Collection:
    with context.store.write() as connection:
        if not create_if_absent(connection, request.name, request, request.description):
            raise ConflictError(f"there is already a collection {request.name!r}", field="name")
        set_defaults(connection, request.name, request)
        return _described(collection_named(connection, request.name))


def list_collections(context: Context, request: api.ListCollectionsRequest) -> api.CollectionPage:
    with context.store.read() as connection:
        query = sa.select(collections).where(visible_collections())
        rows, token = page(connection, query, [collections.c.key], request)
    found = [_described(StoredCollection(*row[:-1])) for row in rows]
    return api.CollectionPage(collections=found, next_page_token=token)


def get_collection(context: Context, request: api.CollectionRequest) -> api.Collection:
    with context.store.read() as connection:
        return _described(collection_named(connection, request.collection))


def update_collection(context: Context, request: api.UpdateCollectionRequest) -> api.Collection:
    with context.store.write() as connection:
        collection = collection_named(connection, request.collection, lock=True)
        if request.description is not None:
            if collection.description not in ("", request.description):
                forget_description(connection, collection.key)
            change = collections.update().where(collections.c.name == request.collection)
            connection.execute(change.values(description=request.description))
        set_defaults(connection, request.collection, request)
        return _described(collection_named(connection, request.collection))


def delete_collection(context: Context, request: api.DeleteCollectionRequest) -> Job:
    with context.store.write() as connection:
        collection = collection_named(connection, request.collection, lock=True)
        agreed = request.model_dump(include=_AGREEMENT)
        touched = release(connection, Removal(collection.key), **agreed)
        connection.execute(collections.delete().where(collections.c.key == collection.key))
        context.store.after_commit(context.store.scrub)
        sweep = api.IndexRequest(collection=collection.name)
        summary = _summary({"deleted": collection.documents}, touched)
        return context.jobs.submit(api.INDEX, sweep, summary=summary)


def list_dependents(context: Context, request: api.ListDependentsRequest) -> api.Dependents:
    if request.replace and not request.id:
        raise BadInputError("name the documents that would be replaced", field="id")
    with context.store.read() as connection:
        collection = collection_named(connection, request.collection)
        rows = changes.rows_named(connection, collection, request.id) if request.id else None
        removal = Removal(collection.key, rows, request.replace)
        return api.Dependents(dependents=dependents_of(connection, removal))


def add_documents(context: Context, request: api.AddDocumentsRequest) -> Job:
    batch = request.documents
    if request.files:
        batch = [*batch, *read_corpus(request.files, request)]
    if not batch:
        raise BadInputError("there are none to add", field="documents")
    index = api.IndexRequest(**request.model_dump(include=set(api.IndexRequest.model_fields)))
    return _add(context, index, batch, request, replace=request.replace, create=request.create)


def replace_document(context: Context, request: api.ReplaceDocumentRequest) -> Job:
    document = checked(Document, {name: getattr(request, name) for name in Document.model_fields})
    index = api.IndexRequest(collection=request.collection)
    return _add(context, index, [document], request, replace=True, create=False)


def upload_document(context: Context, request: UploadDocumentRequest) -> Job:
    options = checked(ReadOptions, request.model_dump(include={"encoding", "input_format"}))
    corpus = read_corpus(request.files, options)
    read = corpus.document()
    given = request.model_dump(include={"id", *DESCRIPTIVE_FIELDS}, exclude_none=True)
    fields = overlay(dict(read), given) | {"metadata": read.metadata | request.metadata}
    index = api.IndexRequest(collection=request.collection)
    batch = [checked(Document, fields)]
    return _add(context, index, batch, request, replace=request.replace, create=request.create)


def list_documents(context: Context, request: api.ListDocumentsRequest) -> api.DocumentPage:
    with context.store.read() as connection:
        collection = collection_named(connection, request.collection)
        query = sa.select(documents).where(
            documents.c.collection == collection.key, document_condition(request)
        )
        if request.id:
            serials = serials_named(connection, collection, request.id)
            query = query.where(documents.c.serial.in_(serials))
        with_texts = bool(request.id) if request.text is None else request.text
        weight = documents.c.characters if with_texts else None
        rows, token = page(connection, query, [documents.c.position], request, weight)
        texts = read_texts(connection, collection, (row.serial for row in rows if with_texts))
    found = [_stored(row, text=texts.get(row.serial)) for row in rows]
    return api.DocumentPage(documents=found, next_page_token=token)


def get_document(context: Context, request: api.GetDocumentRequest) -> api.StoredDocument:
    with context.store.read() as connection:
        collection = collection_named(connection, request.collection)
        row = document_row(connection, collection, request.id)
        [(_, document)] = read_documents(
            connection, collection, documents.c.serial == row.serial, layouts=request.layout
        )
    return _stored(row, text=document.text, layout=document.layout)


def delete_documents(context: Context, request: api.DeleteDocumentsRequest) -> Job:
    return _delete(context, request, request.id)


def delete_document(context: Context, request: api.DocumentRequest) -> Job:
    return _delete(context, request, [request.id])


@contextmanager
def export_documents(context: Context, request: api.ExportDocumentsRequest) -> Iterator[File]:
    with context.store.read() as connection:
        collection = collection_named(connection, request.collection)
        found = read_documents(
            connection, collection, document_condition(request), layouts=request.format == "jsonl"
        )
        yield records_file(collection.name, request.format, (one.record() for _, one in found))


def _add(
    context: Context,
    index: api.IndexRequest,
    batch: Sequence[Document],
    request: api.AddDocumentsRequest | api.ReplaceDocumentRequest | UploadDocumentRequest,
    *,
    replace: bool,
    create: bool,
) -> Job:
    ready = changes.prepare(batch)
    with context.store.write() as connection:
        if create:
            create_if_absent(connection, index.collection)
        counts, touched = changes.add_documents(
            context.store,
            index.collection,
            ready,
            replace=replace,
            force=request.force,
            clear=request.clear_metadata,
        )
        unread = UnreadDates(one.date_as_written for one in batch if not one.date)
        if not unread:
            return _index(context, connection, index, _summary(counts, touched))
        counts["dates_not_understood"] = len(unread)
        job = _index(context, connection, index, _summary(counts, touched))
    # The values are in this reply alone, since a job outlives its documents.
    return job.model_copy(update={"summary": job.summary | {"notes": unread.notes()}})


def _delete(
    context: Context,
    request: api.DeleteDocumentsRequest | api.DocumentRequest,
    ids: Sequence[str],
) -> Job:
    with context.store.write() as connection:
        agreed = request.model_dump(include=_AGREEMENT)
        count, touched = changes.delete_documents(context.store, request.collection, ids, **agreed)
        index = api.IndexRequest(collection=request.collection)
        return _index(context, connection, index, _summary({"deleted": count}, touched))


def _summary(counts: Mapping[str, int], touched: Sequence[api.Dependent]) -> dict[str, Any]:
    """A job outlives what it deleted, so it keeps no title or name of that."""
    listed = [one.model_dump(exclude={"title", "documents"}, exclude_none=True) for one in touched]
    return {**counts, "dependents": listed} if listed else {**counts}


def _index(
    context: Context,
    connection: sa.Connection,
    request: api.IndexRequest,
    summary: Mapping[str, Any],
) -> Job:
    key = collection_named(connection, request.collection).key
    return context.jobs.submit(api.INDEX, request, collection_key=key, summary=summary)


def _described(collection: StoredCollection) -> api.Collection:
    fields = asdict(collection) | collection.folding | (collection.thresholds or {})
    return api.Collection.model_validate(fields | (collection.seeking or {}), extra="ignore")


def _stored(row: Any, **content: Any) -> api.StoredDocument:
    return api.StoredDocument(
        id=row.id, characters=row.characters, added=row.added, **row.metadata, **content
    )
