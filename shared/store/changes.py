"""Add, replace and delete documents, within the caller's transaction."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from pecia.shared.compute.parallel import batches
from pecia.shared.contracts.collections import ADD_COUNTS, MAX_ID_LENGTH, Dependent
from pecia.shared.contracts.documents import DESCRIPTIVE_FIELDS, Document
from pecia.shared.contracts.operation import lone_surrogate_error
from pecia.shared.errors import BadInputError, ConflictError
from pecia.shared.progress import report
from pecia.shared.store.cascades import after_loss, after_redating, families_in, forget_reviews
from pecia.shared.store.checks import forget_in_checks
from pecia.shared.store.collections import StoredCollection, collection_named
from pecia.shared.store.database import Store, in_chunks
from pecia.shared.store.dependents import Removal, release
from pecia.shared.store.documents import no_document, pack_layout, plain_id_of, rows_by_id
from pecia.shared.store.filters import date_columns, field_digests
from pecia.shared.store.schema import now
from pecia.shared.store.statistics import refresh_statistics
from pecia.shared.store.tables.documents import collections, document_fields, documents, texts
from pecia.shared.text.dates import AS_WRITTEN, overlay

# Texts are encoded and sent to the database about this many characters at a time.
_INSERT_CHARACTERS = 4_000_000


@dataclass(slots=True)
class Incoming:
    """A document, made ready before the transaction begins."""

    id: str
    text: str
    digest: bytes
    described: dict[str, Any]
    layout: bytes | None


def prepare(batch: Sequence[Document]) -> list[Incoming]:
    """Check a batch. A document that it holds twice counts once."""
    ready: dict[str, Incoming] = {}
    for number, document in enumerate(batch):
        field = f"documents.{number}"
        if len(document.id) > MAX_ID_LENGTH:
            raise BadInputError(f"has over {MAX_ID_LENGTH} characters", field=f"{field}.id")
        described = {
            name: value
            for name in (*DESCRIPTIVE_FIELDS, AS_WRITTEN, "metadata")
            if (value := getattr(document, name)) is not None
        }
        try:
            digest = hashlib.sha256(document.text.encode()).digest()
            document.model_dump_json(exclude={"text", "layout"})
        except ValueError:
            raise lone_surrogate_error(document, field) from None
        one = Incoming(document.id, document.text, digest, described, pack_layout(document.layout))
        if ready.setdefault(one.id, one) != one:
            raise BadInputError(
                f"{one.id!r} is the id of two different documents", field=f"{field}.id"
            )
    return list(ready.values())


def add_documents(
    store: Store,
    name: str,
    batch: Sequence[Incoming],
    *,
    replace: bool,
    force: bool = False,
    clear: bool = False,
) -> tuple[dict[str, int], list[Dependent]]:
    """How many were added, replaced, updated and left unchanged, and the work that this touched.

    Unless `clear`, a document keeps the metadata that it is not sent again, and the same text
    keeps its layout.
    """
    with store.write() as connection:
        collection = collection_named(connection, name, lock=True)
        named = rows_by_id(connection, collection, [one.id for one in batch])
        stored = {row.id: row for row in named.values()}
        for one in batch:
            if one.id in named:
                one.id = named[one.id].id
        fresh = [
            one for one in batch if one.id not in stored or stored[one.id].digest != one.digest
        ]
        outdated = [stored[one.id] for one in fresh if one.id in stored]
        if outdated and not replace:
            raise _conflict(outdated)
        touched = release(connection, Removal(collection.key, outdated, True), force=force)
        for one in () if clear else batch:
            if one.id in stored:
                one.described = _merged(stored[one.id].metadata, one.described)
        same = [
            (stored[one.id], one)
            for one in batch
            if one.id in stored and stored[one.id].digest == one.digest
        ]
        updated = _update_all(connection, collection, same, clear=clear)
        _remove(store, connection, collection, outdated)
        _insert(connection, collection, fresh, {row.id: row.position for row in outdated})
        if fresh or updated:
            _count(connection, collection, fresh, outdated)
        grown = collection.documents, collection.documents + len(fresh) - len(outdated)
        refresh_statistics(connection, *grown, documents, texts, document_fields)
    counts = len(fresh) - len(outdated), len(outdated), updated, len(batch) - len(fresh) - updated
    return dict(zip(ADD_COUNTS, counts, strict=True)), touched


def describe(
    connection: sa.Connection,
    collection: StoredCollection,
    batch: Sequence[Incoming],
    cleared: Sequence[str] = (),
) -> int:
    """Give stored documents the batch's metadata, less some fields. Its texts are ignored."""
    dropped = {*cleared, AS_WRITTEN} if "date" in cleared else set(cleared)
    rows = rows_named(connection, collection, [one.id for one in batch])
    for one, row in zip(batch, rows, strict=True):
        merged = _merged(row.metadata, one.described)
        one.described = {name: value for name, value in merged.items() if name not in dropped}
    updated = _update_all(connection, collection, list(zip(rows, batch, strict=True)), clear=False)
    if updated:
        _count(connection, collection, [], [])
    return updated


def delete_documents(
    store: Store,
    name: str,
    ids: Sequence[str],
    *,
    force: bool = False,
    delete_editions: bool = False,
) -> tuple[int, list[Dependent]]:
    """How many were deleted, and the work that this touched."""
    with store.write() as connection:
        collection = collection_named(connection, name, lock=True)
        rows = rows_named(connection, collection, ids)
        removal = Removal(collection.key, rows)
        touched = release(connection, removal, force=force, delete_editions=delete_editions)
        _remove(store, connection, collection, rows)
        forget_reviews(connection, collection.key, [row.position for row in rows])
        forget_in_checks(connection, collection.key, [row.id for row in rows])
        _count(connection, collection, [], rows)
    return len(rows), touched


def rows_named(
    connection: sa.Connection, collection: StoredCollection, ids: Sequence[str]
) -> list[Any]:
    """The rows of `documents` with these ids, in their order. All must be there."""
    stored = rows_by_id(connection, collection, ids)
    for document_id in ids:
        if document_id not in stored:
            raise no_document(collection, document_id, "id")
    return [stored[document_id] for document_id in dict.fromkeys(ids)]


def _conflict(rows: Sequence[Any]) -> ConflictError:
    others = f", as are {len(rows) - 1:,} more" if len(rows) > 1 else ""
    return ConflictError(
        f"{rows[0].id!r} is already stored with another text{others}. Nothing was added. "
        "Use other ids, or ask to replace (--replace, or replace=true)",
        field="documents",
    )


def _merged(stored: dict[str, Any], given: dict[str, Any]) -> dict[str, Any]:
    return overlay(dict(stored), given) | {"metadata": stored["metadata"] | given["metadata"]}


def _columns(collection: StoredCollection, described: dict[str, Any]) -> dict[str, Any]:
    return {
        "revision": collection.revision + 1,
        "series": described.get("series"),
        **date_columns(described.get("date")),
        "metadata": described,
    }


def _insert(
    connection: sa.Connection,
    collection: StoredCollection,
    fresh: Sequence[Incoming],
    positions: dict[str, int],
) -> None:
    added = now()
    for part in batches([len(one.text) + 1 for one in fresh], _INSERT_CHARACTERS):
        report("Storing", part.start, len(fresh))
        heads, bodies, fields = [], [], []
        for index in part:
            one, serial = fresh[index], collection.next_serial + index
            key = {"collection": collection.key, "serial": serial}
            heads.append(
                {
                    **key,
                    **_columns(collection, one.described),
                    "id": one.id,
                    "plain_id": plain_id_of(one.id),
                    "position": positions.get(one.id, serial),
                    "characters": len(one.text),
                    "digest": one.digest,
                    "added": added,
                }
            )
            bodies.append({**key, "text": one.text, "layout": one.layout})
            fields += [{**key, "digest": digest} for digest in field_digests(one.described)]
        for table, rows in ((documents, heads), (texts, bodies), (document_fields, fields)):
            if rows:
                connection.execute(table.insert(), rows)


def _update_all(
    connection: sa.Connection,
    collection: StoredCollection,
    pairs: Sequence[tuple[Any, Incoming]],
    *,
    clear: bool,
) -> int:
    """For rows of `documents` and what has come for each. Gives how many had anything new."""
    updated = sum(_update(connection, collection, row, one, clear) for row, one in pairs)
    redated = [
        row.serial
        for row, one in pairs
        if any(one.described.get(name) != row.metadata.get(name) for name in ("series", "date"))
    ]
    after_redating(connection, collection.key, redated)
    return updated


def _update(
    connection: sa.Connection, collection: StoredCollection, row: Any, one: Incoming, clear: bool
) -> bool:
    """Bring what is known of an unchanged text up to date, and say whether anything was new."""

    def its(table: sa.Table) -> sa.ColumnElement[bool]:
        return sa.and_(table.c.collection == collection.key, table.c.serial == row.serial)

    described, new_layout = one.described, False
    if one.layout or clear:
        differs = texts.c.layout.is_distinct_from(one.layout)
        change = texts.update().where(its(texts), differs).values(layout=one.layout)
        new_layout = connection.execute(change).rowcount > 0
    if described == row.metadata and not new_layout:
        return False
    connection.execute(documents.update().where(its(documents)), _columns(collection, described))
    connection.execute(document_fields.delete().where(its(document_fields)))
    key = {"collection": collection.key, "serial": row.serial}
    if fields := [{**key, "digest": digest} for digest in field_digests(described)]:
        connection.execute(document_fields.insert(), fields)
    return True


def _remove(
    store: Store, connection: sa.Connection, collection: StoredCollection, rows: Sequence[Any]
) -> None:
    """Foreign keys take along everything that is stored about these texts."""
    serials = [row.serial for row in rows]
    families = families_in(connection, collection.key, serials)
    for chunk in in_chunks(serials):
        connection.execute(
            documents.delete().where(
                documents.c.collection == collection.key, documents.c.serial.in_(chunk)
            )
        )
    after_loss(connection, collection.key, families)
    if rows:
        store.after_commit(store.scrub)


def _count(
    connection: sa.Connection,
    collection: StoredCollection,
    fresh: Sequence[Incoming],
    removed: Sequence[Any],
) -> None:
    growth = sum(len(one.text) for one in fresh) - sum(row.characters for row in removed)
    connection.execute(
        collections.update().where(collections.c.key == collection.key),
        {
            "revision": collection.revision + 1,
            "next_serial": collection.next_serial + len(fresh),
            "documents": collection.documents + len(fresh) - len(removed),
            "characters": collection.characters + growth,
        },
    )
