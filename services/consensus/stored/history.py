"""What reviewers have done to an edition, and taking it back."""

from collections.abc import Callable
from typing import Any

import sqlalchemy as sa

from pecia.services.consensus.stored import mends, records
from pecia.shared.caller import caller
from pecia.shared.contracts.edition_review import ActionKind, Correction, Undone
from pecia.shared.errors import ConflictError, NotFoundError
from pecia.shared.store.tables.editions import (
    edition_actions,
    edition_corrections,
    edition_figures,
    edition_mends,
)

_ACTION, _CORRECTION = edition_actions.c, edition_corrections.c
_CHANGED_SINCE = "someone else has changed that since, so it cannot be undone"


def note_action(
    connection: sa.Connection, row: Any, kind: ActionKind, subject: object, before: Any = None
) -> None:
    """`before` is what the function for this kind in `_UNDO` needs to restore."""
    action = {"edition": row.number, "owner": caller().key, "kind": kind, "subject": str(subject)}
    connection.execute(edition_actions.insert(), action | {"before": before})


def undo_last(connection: sa.Connection, row: Any) -> Undone:
    """A key takes back its own last action, and the store's own user anyone's."""
    actions = sa.select(edition_actions).where(_ACTION.edition == row.number)
    own = actions if caller().key is None else actions.where(_ACTION.owner == caller().key)
    last = connection.execute(own.order_by(_ACTION.id.desc()).limit(1)).first()
    if last is None:
        raise NotFoundError("there is nothing of yours to undo", field="edition")
    later = actions.filter_by(kind=last.kind, subject=last.subject).where(_ACTION.id > last.id)
    if connection.execute(later).first():
        raise ConflictError(_CHANGED_SINCE)
    connection.execute(edition_actions.delete().where(_ACTION.id == last.id))
    return _UNDO[last.kind](connection, row, last)


def take_back(connection: sa.Connection, row: Any, number: int) -> Undone:
    """Delete a correction. Those that it replaced hold again."""
    own = sa.select(edition_corrections).where(_CORRECTION.edition == row.number)
    taken = connection.execute(own.where(_CORRECTION.id == number)).first()
    if taken is None or taken.replaced_by is not None:
        since = f". Correction {taken.replaced_by} has replaced it" if taken else ""
        raise NotFoundError(f"there is no correction {number}{since}", field="correction")
    replaced = (_CORRECTION.edition == row.number) & (_CORRECTION.replaced_by == number)
    restored = connection.execute(own.where(replaced).order_by(_CORRECTION.id)).all()
    connection.execute(edition_corrections.update().where(replaced).values(replaced_by=None))
    connection.execute(edition_corrections.delete().where(_CORRECTION.id == number))
    action = {"edition": row.number, "kind": "correction", "subject": str(number)}
    connection.execute(edition_actions.delete().filter_by(**action))
    records.touch(connection, row)
    first, *others = (
        Correction.model_validate(x, from_attributes=True) for x in [taken, *restored]
    )
    return Undone(kind="correction", correction=first, restored=others)


def take_back_mend(connection: sa.Connection, row: Any, number: int) -> Undone:
    taken = connection.execute(mends.mends_of(row).filter_by(id=number)).first()
    if taken is None:
        raise NotFoundError(f"there is no mend {number}", field="mend")
    shown = mends.as_shown(taken, records.publication(connection, row))
    connection.execute(edition_mends.delete().filter_by(id=number))
    action = {"edition": row.number, "kind": "mend", "subject": str(number)}
    connection.execute(edition_actions.delete().filter_by(**action))
    records.touch(connection, row)
    return Undone(kind="mend", mend=shown)


def set_description(
    connection: sa.Connection, row: Any, figure: str, wording: dict[str, str] | None
) -> None:
    key = {"edition": row.number, "figure": figure}
    connection.execute(edition_figures.delete().filter_by(**key))
    if wording:
        connection.execute(edition_figures.insert(), key | wording)
    records.touch(connection, row)


def rename_figure(connection: sa.Connection, row: Any, old: str, new: str) -> None:
    """For a figure whose caption a new build reads otherwise."""
    described = edition_figures.update().filter_by(edition=row.number, figure=old)
    connection.execute(described.values(figure=new))
    actions = edition_actions.update().filter_by(edition=row.number, kind="figure", subject=old)
    connection.execute(actions.values(subject=new))


def _undo_correction(connection: sa.Connection, row: Any, action: Any) -> Undone:
    number = int(action.subject)
    if connection.scalar(sa.select(_CORRECTION.replaced_by).where(_CORRECTION.id == number)):
        raise ConflictError(_CHANGED_SINCE)
    return take_back(connection, row, number)


def _undo_description(connection: sa.Connection, row: Any, action: Any) -> Undone:
    set_description(connection, row, action.subject, action.before)
    return Undone(kind="figure")


def _undo_details(connection: sa.Connection, row: Any, action: Any) -> Undone:
    records.set_options(connection, row, action.before)
    return Undone(kind="details")


def _undo_certificate(connection: sa.Connection, row: Any, action: Any) -> Undone:
    records.touch(connection, row, certificate=action.before)
    return Undone(kind="certificate")


_UNDO: dict[ActionKind, Callable[[sa.Connection, Any, Any], Undone]] = {
    "correction": _undo_correction,
    "figure": _undo_description,
    "details": _undo_details,
    "certificate": _undo_certificate,
    "mend": lambda connection, row, action: take_back_mend(connection, row, int(action.subject)),
}
