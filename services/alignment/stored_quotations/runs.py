"""What is known of the searches for one collection's quotations of others."""

from typing import Any

import sqlalchemy as sa

from pecia.shared.contracts.stored_quotations import ReferenceState
from pecia.shared.errors import BadInputError, ForbiddenError, NotFoundError
from pecia.shared.store.access import visible_collections
from pecia.shared.store.collections import StoredCollection, collection_named
from pecia.shared.store.tables.documents import collections, documents
from pecia.shared.store.tables.quotations import quotation_runs as runs
from pecia.shared.store.tables.quotations import quotation_sources as sources


def reference_named(connection: sa.Connection, name: str) -> StoredCollection:
    try:
        return collection_named(connection, name)
    except (ForbiddenError, NotFoundError) as error:
        raise type(error)(error.message, field="against") from None


def visible_runs(connection: sa.Connection, collection: StoredCollection) -> dict[str, Any]:
    """By the name of the reference work, and only those that the caller's key may see."""
    query = (
        sa.select(runs, collections.c.name)
        .join(collections, collections.c.key == runs.c.reference)
        .where(runs.c.collection == collection.key, visible_collections())
        .order_by(runs.c.reference)
    )
    return {row.name: row for row in connection.execute(query)}


def chosen_run(
    connection: sa.Connection, collection: StoredCollection, name: str | None
) -> tuple[StoredCollection, Any]:
    """The reference work of this name, or else the only one, and its row of `quotation_runs`."""
    known = visible_runs(connection, collection)
    if name is None and len(known) > 1:
        raise BadInputError(f"name one of {', '.join(map(repr, known))}", field="against")
    name = name or next(iter(known), None)
    against = reference_named(connection, name) if name else None
    if against is None or against.name not in known:
        of_which = f" of {name!r}" if name else ""
        raise NotFoundError(
            f"{collection.name!r} has not been searched for quotations{of_which}. "
            "`pecia find --collection NAME --against REFERENCE` does that",
            field="against",
        )
    return against, known[against.name]


def count_quotations(connection: sa.Connection, key: int, reference: int) -> int:
    places = sa.select(sources.c.serial, sources.c.place).distinct()
    places = places.where(sources.c.collection == key, sources.c.reference == reference)
    return connection.execute(
        sa.select(sa.func.count()).select_from(places.subquery())
    ).scalar_one()


def state_of(connection: sa.Connection, run: Any) -> ReferenceState:
    newer = sa.select(sa.func.count()).where(
        (documents.c.collection == run.collection) & (documents.c.serial >= run.next_serial)
        | (documents.c.collection == run.reference)
        & (documents.c.revision > run.reference_revision)
    )
    return ReferenceState(
        against=run.name,
        quotations=count_quotations(connection, run.collection, run.reference),
        options=run.options,
        last_run=run.ended,
        pending=connection.execute(newer).scalar_one(),
    )


def forget(connection: sa.Connection, key: int, reference: int, *, places: bool = True) -> None:
    for table in (runs, sources) if places else (runs,):
        its = table.c.collection == key, table.c.reference == reference
        connection.execute(table.delete().where(*its))
