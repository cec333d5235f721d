"""Put stored copies into another family, and bring all that follows from that up to date."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import sqlalchemy as sa

from pecia.services.alignment.families.gathering import relate
from pecia.services.alignment.families.spans import on_line, overlapping
from pecia.shared.compute.arrays import Int64s
from pecia.shared.store.cascades import forget_texts, recount
from pecia.shared.store.database import in_chunks
from pecia.shared.store.numbers import numbers_of
from pecia.shared.store.tables.documents import documents
from pecia.shared.store.tables.findings import (
    copies,
    edited_copies,
    families,
    family_edits,
    family_heirs,
    family_links,
    find_runs,
    matches,
)


def copies_of(connection: sa.Connection, key: int, *ids: int) -> list[Any]:
    """In time order, each with its document's id."""
    query = sa.select(
        *copies.c["family", "rank", "serial", "start", "end", "language"],
        *documents.c["id", "date_key"],
    )
    query = query.join(documents).where(copies.c.collection == key, copies.c.family.in_(ids))
    return sorted(
        connection.execute(query),
        key=lambda row: (row.date_key is None, row.date_key or 0, row.id, row.start, row.end),
    )


def spans_of(rows: Sequence[Any]) -> Int64s:
    held = np.array([(row.serial, row.start, row.end) for row in rows], np.int64).reshape(-1, 3)
    return on_line(held[:, 0], held[:, 1:])


def regroup(connection: sa.Connection, key: int, moving: Sequence[Any], target: int) -> None:
    """`target` is made if it is not there, and is the heir of a family that is left empty."""
    ids = sorted({target, *(row.family for row in moving)})
    leaving = {(row.family, row.rank) for row in moving}
    rows = copies_of(connection, key, *ids)
    groups = [target if (row.family, row.rank) in leaving else row.family for row in rows]
    parts = _relate(connection, key, ids, spans_of(rows), groups)

    connection.execute(copies.delete().where(copies.c.collection == key, copies.c.family.in_(ids)))
    sizes = dict.fromkeys(ids, 0)
    placed = []
    for row, family, part in zip(rows, groups, parts.tolist(), strict=True):
        values = key, family, sizes[family], row.serial, row.start, row.end, *part, row.language
        placed.append(dict(zip(copies.c.keys(), values, strict=True)))
        sizes[family] += 1
    if placed:
        connection.execute(copies.insert(), placed)

    theirs = families.c.collection == key, families.c.id.in_(ids)
    held = connection.scalar(sa.select(sa.func.max(families.c.held)).where(*theirs)) or 0
    connection.execute(families.delete().where(*theirs))
    connection.execute(
        family_heirs.delete().where(family_heirs.c.collection == key, family_heirs.c.id == target)
    )
    for family, size in sizes.items():
        if size:
            row = dict.fromkeys(families.c.keys(), 0) | {
                "collection": key,
                "id": family,
                "held": held,
            }
            connection.execute(families.insert(), row)
        else:
            copy = max((one for one in rows if one.family == family), key=_length)
            where = {"serial": copy.serial, "start": copy.start, "end": copy.end}
            connection.execute(
                family_heirs.insert(), {"collection": key, "id": family, "heir": target, **where}
            )
    recount(connection, key, ids)
    mark_edited(connection, key, ids)
    # An emptied family's text would outlive the deletion of its documents.
    forget_texts(connection, key, ids)


def mark_edited(connection: sa.Connection, key: int, ids: Sequence[int]) -> None:
    """Say which of the families an edit names, and tell a run under way that edits have changed."""
    named = sa.exists().where(
        copies.c.collection == key,
        copies.c.family == families.c.id,
        edited_copies.c.collection == key,
        edited_copies.c.serial == copies.c.serial,
        edited_copies.c.start < copies.c.end,
        copies.c.start < edited_copies.c.end,
    )
    left = sa.exists().where(
        family_edits.c.collection == key, family_edits.c.source == families.c.id
    )
    change = families.update().where(families.c.collection == key, families.c.id.in_(ids))
    connection.execute(change.values(edited=sa.case((named | left, 1), else_=0)))
    change = find_runs.update().where(find_runs.c.collection == key)
    connection.execute(change.values(edits=find_runs.c.edits + 1))


def _length(copy: Any) -> int:
    return int(copy.end - copy.start)


def _relate(
    connection: sa.Connection, key: int, ids: list[int], spans: Int64s, groups: list[int]
) -> Int64s:
    """Give these copies' matches their families, and link those. Returns the copies' parts."""
    theirs = sa.select(copies.c.serial).where(copies.c.collection == key, copies.c.family.in_(ids))
    query = sa.select(*matches.c["id", "family", "a", "b", "a_start", "a_end", "b_start", "b_end"])
    query = query.where(matches.c.collection == key)
    found = numbers_of(
        connection, sa.union(*(query.where(side.in_(theirs)) for side in matches.c["a", "b"]))
    )
    sides = on_line(found[:, 2:4], found[:, 4:].reshape(-1, 2, 2))
    touching = np.isin(found[:, 1], ids)
    touching[overlapping(sides.reshape(-1, 2), spans)[0] // 2] = True
    found, sides = found[touching], sides[touching]

    nearby = sa.select(*copies.c["family", "serial", "start", "end"])
    nearby = nearby.where(copies.c.collection == key, copies.c.family.not_in(ids))
    for chunk in in_chunks(np.unique(found[:, 2:4]).tolist()):
        others = numbers_of(connection, nearby.where(copies.c.serial.in_(chunk)))
        spans = np.concatenate([spans, on_line(others[:, 1], others[:, 2:])])
        groups = [*groups, *others[:, 0].tolist()]
    own = len(groups) - sum(family not in ids for family in groups)
    names, numbers = np.unique(groups, return_inverse=True)
    of_matches, parts, links = relate(sides, spans, numbers)

    for family in names.tolist():
        for chunk in in_chunks(
            found[(names[of_matches] == family) & (found[:, 1] != family), 0].tolist()
        ):
            change = matches.update().where(matches.c.collection == key, matches.c.id.in_(chunk))
            connection.execute(change.values(family=family))
    either = family_links.c.family.in_(ids) | family_links.c.other.in_(ids)
    connection.execute(family_links.delete().where(family_links.c.collection == key, either))
    links = names[links][np.isin(names[links], ids).any(axis=1)]
    if rows := [{"collection": key, "family": a, "other": b} for a, b in links.tolist()]:
        connection.execute(family_links.insert(), rows)
    return parts[:own]
