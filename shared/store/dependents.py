"""The hand-made work that a delete or replace would touch, and the caller's agreement to that.

Each kind of work has a function in `_KINDS`. `tied_to_documents` makes one from a table.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from pecia.shared.contracts.collections import Dependent, Effect
from pecia.shared.errors import ConflictError
from pecia.shared.store.access import visible_editions
from pecia.shared.store.checks import dependent_checks
from pecia.shared.store.tables.documents import collections
from pecia.shared.store.tables.editions import (
    edition_corrections,
    edition_figures,
    edition_mends,
    edition_witnesses,
    editions,
)
from pecia.shared.store.tables.findings import edited_copies, reviews

# The rows that count as an edition's decisions: each table, and which of its rows.
_DECISIONS: list[tuple[sa.Table, sa.ColumnElement[bool]]] = [
    (edition_corrections, edition_corrections.c.replaced_by.is_(None)),
    (edition_figures, sa.true()),
    (edition_mends, sa.true()),
]
_NAMED_IN_A_REFUSAL = 10


@dataclass(frozen=True)
class Removal:
    """`rows` of `documents` are deleted, or their texts replaced. None is the whole collection."""

    collection: int
    rows: Sequence[Any] | None = None
    replacing: bool = False


Kind = Callable[[sa.Connection, Removal], Iterator[Dependent]]


def tied_to_documents(kind: str, *positions: sa.Column[int], when_replaced: Effect) -> Kind:
    """For a table with a column `collection`, whose rows go with the documents at `positions`."""
    table = positions[0].table

    def find(connection: sa.Connection, removal: Removal) -> Iterator[Dependent]:
        names = {row.position: row.id for row in removal.rows or ()}
        held = sa.select(*positions).where(table.c.collection == removal.collection)
        touched = [
            row
            for row in connection.execute(held)
            if removal.rows is None or any(position in names for position in row)
        ]
        if touched:
            yield Dependent(
                kind=kind,
                effect=when_replaced if removal.replacing else "deleted",
                count=len(touched),
                documents=sorted({names[one] for row in touched for one in row if one in names}),
            )

    return find


def _editions(connection: sa.Connection, removal: Removal) -> Iterator[Dependent]:
    key, fields = removal.collection, edition_witnesses.c
    names = {row.serial: row.id for row in removal.rows or ()}
    drawing = sa.select(fields.edition).where(fields.collection == key)
    witnesses = defaultdict(list)
    used = fields.source.is_not(None).label("used")
    query = sa.select(fields.edition, fields.collection, fields.serial, used)
    for one in connection.execute(query.where(fields.edition.in_(drawing))):
        goes = one.collection == key and (removal.rows is None or one.serial in names)
        witnesses[one.edition].append((one, goes))
    candidates = (
        sa.select(
            *editions.c["number", "id", "title", "collection"], visible_editions().label("visible")
        )
        .outerjoin(collections)
        .where((editions.c.collection == key) | editions.c.number.in_(drawing))
        .order_by(editions.c.number)
    )
    for row in connection.execute(candidates).all():
        number = row.number
        lost = {one.serial for one, goes in witnesses[number] if goes}
        left = any(one.used and not goes for one, goes in witnesses[number])
        effect: Effect = "loses witnesses" if left else "loses all witnesses"
        if removal.rows is None and row.collection == key:
            effect = "deleted"
        elif not lost:
            continue
        found = Dependent(kind="edition", effect=effect)
        found.documents = sorted(names[serial] for serial in lost if serial in names)
        if row.visible:
            found.id, found.title = row.id, row.title
            found.decisions = decisions_in(connection, number)
        yield found


def _family_edits(connection: sa.Connection, removal: Removal) -> Iterator[Dependent]:
    """An edit stands while one copy on each side of it does."""
    names = {row.serial: row.id for row in removal.rows or ()}
    sides = defaultdict(set)
    named = sa.select(*edited_copies.c["edit", "moved", "serial"])
    for edit, moved, serial in connection.execute(
        named.where(edited_copies.c.collection == removal.collection)
    ):
        sides[edit, moved].add(serial)
    lost = {
        side: held for side, held in sides.items() if removal.rows is None or held <= names.keys()
    }
    if lost:
        yield Dependent(
            kind="family edit",
            effect="deleted",
            count=len({edit for edit, _ in lost}),
            documents=sorted(
                {names[one] for held in lost.values() for one in held if one in names}
            ),
        )


def _kept_checks(connection: sa.Connection, removal: Removal) -> Iterator[Dependent]:
    return dependent_checks(
        connection, removal.collection, removal.rows, replacing=removal.replacing
    )


_KINDS: list[Kind] = [
    _editions,
    _family_edits,
    _kept_checks,
    tied_to_documents("review", reviews.c.a_position, reviews.c.b_position, when_replaced="kept"),
]


def dependents_of(connection: sa.Connection, removal: Removal) -> list[Dependent]:
    if removal.rows is not None and not removal.rows:
        return []
    return [one for kind in _KINDS for one in kind(connection, removal)]


def decisions_in(connection: sa.Connection, edition: int) -> int:
    counts = (
        sa.select(sa.func.count()).where(table.c.edition == edition, which)
        for table, which in _DECISIONS
    )
    certificate = connection.scalar(sa.select(editions.c.certificate).filter_by(number=edition))
    return bool(certificate) + sum(connection.execute(count).scalar_one() for count in counts)


def release(
    connection: sa.Connection, removal: Removal, *, force: bool, delete_editions: bool = False
) -> list[Dependent]:
    """Call this before a removal. It refuses one that the caller has not agreed to."""
    found = dependents_of(connection, removal)
    bare = [one for one in found if one.id and one.effect == "loses all witnesses"]
    doomed = bare if delete_editions else []
    if not force:
        advice = " To delete the editions that lose all witnesses, add --delete-editions."
        can_delete = bare and not delete_editions and not removal.replacing
        require_force([one for one in found if one not in doomed], advice if can_delete else "")
    for one in doomed:
        connection.execute(editions.delete().where(editions.c.id == one.id))
        one.effect = "deleted"
    return found


def require_force(found: Sequence[Dependent], advice: str = "") -> None:
    if losing := [one for one in found if one.effect != "kept"]:
        listed = "; ".join(map(str, losing[:_NAMED_IN_A_REFUSAL]))
        if len(losing) > _NAMED_IN_A_REFUSAL:
            listed += f"; and {len(losing) - _NAMED_IN_A_REFUSAL:,} more"
        raise ConflictError(
            f"nothing was changed, as hand-made work would be lost: {listed}. "
            f"To go ahead, add --force.{advice}",
            field="force",
        )
