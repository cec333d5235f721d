"""The operations that split, merge and move families, and undo that."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import sqlalchemy as sa

from pecia.services.alignment.families.spans import NONE, heirs_of
from pecia.services.alignment.findings.edits.regrouping import (
    copies_of,
    mark_edited,
    regroup,
    spans_of,
)
from pecia.services.alignment.findings.heirs import present_id
from pecia.shared.context import Context
from pecia.shared.contracts import family_edits as api
from pecia.shared.contracts.collections import CollectionRequest
from pecia.shared.contracts.families import EditKind
from pecia.shared.contracts.findings import ReviewedSpan
from pecia.shared.contracts.jobs import Deleted
from pecia.shared.errors import BadInputError, ConflictError, NotFoundError
from pecia.shared.store.collections import collection_named
from pecia.shared.store.database import insert_row
from pecia.shared.store.paging import page
from pecia.shared.store.schema import now
from pecia.shared.store.tables.documents import documents
from pecia.shared.store.tables.findings import edited_copies, family_edits, find_runs


def split_family(context: Context, request: api.SplitFamilyRequest) -> api.FamilyEdit:
    with _changing(context, request) as (connection, key):
        moving, staying = _parted(_family(connection, key, request.id, "id"), request)
        if not staying:
            raise BadInputError(
                "these are all the family's copies; one must stay", field="documents"
            )
        return _edit(connection, key, "split", moving, staying, _new_id(connection, key))


def merge_families(context: Context, request: api.MergeFamiliesRequest) -> api.FamilyEdit:
    with _changing(context, request) as (connection, key):
        moving, joined = _two_families(connection, key, request.id, request.into)
        return _edit(connection, key, "merge", moving, joined, joined[0].family)


def move_copies(context: Context, request: api.MoveCopiesRequest) -> api.FamilyEdit:
    with _changing(context, request) as (connection, key):
        held, joined = _two_families(connection, key, request.id, request.into)
        moving, staying = _parted(held, request)
        kind: EditKind = "move" if staying else "merge"
        return _edit(connection, key, kind, moving, joined, joined[0].family)


def list_family_edits(context: Context, request: api.ListFamilyEditsRequest) -> api.FamilyEditPage:
    with context.store.read() as connection:
        key = collection_named(connection, request.collection).key
        query = family_edits.select().where(family_edits.c.collection == key)
        if request.family:
            touching = _edits_of(connection, key, {present_id(connection, key, request.family)})
            query = query.where(family_edits.c.id.in_(touching))
        rows, token = page(connection, query, [family_edits.c.id], request)
        return api.FamilyEditPage(edits=_records(connection, rows), next_page_token=token)


def undo_family_edit(context: Context, request: api.FamilyEditRequest) -> Deleted:
    with _changing(context, request) as (connection, key):
        which = family_edits.c.collection == key, family_edits.c.id == int(request.id)
        edit = connection.execute(family_edits.select().where(*which)).first()
        if edit is None:
            raise NotFoundError(
                f"{request.collection!r} has no family edit {request.id}", field="id"
            )
        source, target = (present_id(connection, key, one) for one in (edit.source, edit.target))
        if (last := max(_edits_of(connection, key, {source, target}))) > edit.id:
            raise ConflictError(
                f"edit {last} has since changed the same family; undo it first", field="id"
            )
        moving = copies_of(connection, key, target)
        if edit.kind != "split":
            named = edited_copies.select().where(
                edited_copies.c.edit == edit.id, edited_copies.c.moved
            )
            heirs = heirs_of(spans_of(connection.execute(named).all()), spans_of(moving))
            moving = [moving[row] for row in np.setdiff1d(heirs, NONE)]
        connection.execute(family_edits.delete().where(*which))
        # A family that has been merged away comes back under its old id.
        home = edit.source if source == target and edit.kind != "split" else source
        if moving and home != target:
            regroup(connection, key, moving, home)
        mark_edited(connection, key, [source, target])
    return Deleted()


@contextmanager
def _changing(context: Context, request: CollectionRequest) -> Iterator[tuple[sa.Connection, int]]:
    with context.store.write() as connection:
        yield connection, collection_named(connection, request.collection, lock=True).key


def _family(connection: sa.Connection, key: int, name: str, field: str) -> list[Any]:
    if rows := copies_of(connection, key, present_id(connection, key, name)):
        return rows
    raise NotFoundError(f"there is no family {name}", field=field)


def _two_families(
    connection: sa.Connection, key: int, name: str, into: str
) -> tuple[list[Any], list[Any]]:
    one, other = _family(connection, key, name, "id"), _family(connection, key, into, "into")
    if one[0].family == other[0].family:
        raise BadInputError(f"{name} and {into} are one family already", field="into")
    return one, other


def _parted(rows: Sequence[Any], request: api.SplitFamilyRequest) -> tuple[list[Any], list[Any]]:
    """The copies that the request names, and the others."""
    if request.starts and len(request.starts) != len(request.documents):
        raise BadInputError("give one for each of the documents, or none", field="starts")

    def name(row: Any) -> tuple[str, int | None]:
        return row.id, row.start if request.starts else None

    starts: Sequence[int | None] = request.starts or [None] * len(request.documents)
    named, held = dict.fromkeys(zip(request.documents, starts, strict=True)), set(map(name, rows))
    for document, start in named:
        if (document, start) not in held:
            where = "" if start is None else f" that starts at {start}"
            raise NotFoundError(
                f"family {request.id} has no copy in {document!r}{where}", field="documents"
            )
    return [row for row in rows if name(row) in named], [
        row for row in rows if name(row) not in named
    ]


def _new_id(connection: sa.Connection, key: int) -> int:
    mine = find_runs.c.collection == key
    number: int = connection.execute(sa.select(find_runs.c.next_family).where(mine)).scalar_one()
    connection.execute(find_runs.update().where(mine).values(next_family=number + 1))
    return number


def _edit(
    connection: sa.Connection,
    key: int,
    kind: EditKind,
    moving: Sequence[Any],
    anchors: Sequence[Any],
    target: int,
) -> api.FamilyEdit:
    about = {"kind": kind, "source": moving[0].family, "target": target, "created": now()}
    number = insert_row(connection, family_edits, {"collection": key, **about})
    named = [
        {"edit": number, "rank": rank, "collection": key, "moved": rank < len(moving)}
        | {"serial": row.serial, "start": row.start, "end": row.end}
        for rank, row in enumerate([*moving, *anchors])
    ]
    connection.execute(edited_copies.insert(), named)
    regroup(connection, key, moving, target)
    added = family_edits.select().where(family_edits.c.id == number)
    return _records(connection, connection.execute(added).all())[0]


def _edits_of(connection: sa.Connection, key: int, ids: set[int]) -> list[int]:
    """The edits that took copies from these families or their forebears, or gave them some."""
    query = sa.select(*family_edits.c["id", "source", "target"]).where(
        family_edits.c.collection == key
    )
    return [
        number
        for number, source, target in connection.execute(query).all()
        if any(present_id(connection, key, one) in ids for one in (source, target))
    ]


def _records(connection: sa.Connection, rows: Sequence[Any]) -> list[api.FamilyEdit]:
    query = sa.select(*edited_copies.c["edit", "start", "end"], documents.c.id).join(documents)
    query = query.where(edited_copies.c.edit.in_([row.id for row in rows]), edited_copies.c.moved)
    moved = defaultdict(list)
    for row in connection.execute(query.order_by(edited_copies.c.rank)):
        moved[row.edit].append(ReviewedSpan(document=row.id, start=row.start, end=row.end))
    return [
        api.FamilyEdit(
            id=str(row.id),
            kind=row.kind,
            source=str(row.source),
            target=str(row.target),
            copies=moved[row.id],
            created=row.created,
        )
        for row in rows
    ]
