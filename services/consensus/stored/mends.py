"""The rows that hold an edition's mends."""

from dataclasses import MISSING, fields
from typing import Any

import sqlalchemy as sa

from pecia.services.consensus.mending.mends import AFTER_A_WORD, Change
from pecia.services.consensus.publication import Publication
from pecia.services.consensus.stored.places import place_of
from pecia.shared.contracts.edition_review import Mend
from pecia.shared.store.schema import now
from pecia.shared.store.tables.editions import edition_mends

_SHOWN = ("kind", "level", "omission", "text", "language")


def mends_of(row: Any) -> sa.Select[Any]:
    return sa.select(edition_mends).where(edition_mends.c.edition == row.number)


def changes_of(connection: sa.Connection, row: Any) -> list[Change]:
    """Those that have a place, oldest first."""
    placed = mends_of(row).where(edition_mends.c.word.is_not(None))
    return [_change(one) for one in connection.execute(placed.order_by(edition_mends.c.id))]


def as_row(change: Change, edition: int) -> dict[str, Any]:
    details = {
        one.name: getattr(change, one.name)
        for one in fields(Change)
        if one.default not in (MISSING, getattr(change, one.name))
    }
    return {
        "edition": edition,
        "word": change.first,
        "words": change.end - change.first,
        "action": change.action,
        "details": details,
        "created": now(),
    }


def as_shown(mend: Any, book: Publication) -> Mend:
    change = None if mend.word is None else _change(mend)
    return Mend(
        id=mend.id,
        action=mend.action,
        word=change.word if change and change.holds_in(book) else None,
        words=mend.words,
        at=mend.details.get("at", ""),
        created=mend.created,
        **{name: mend.details.get(name) for name in _SHOWN},
    )


def _change(mend: Any) -> Change:
    first, end, _, stop = place_of(mend)
    # Where its own word has gone, a mend has the empty place before the next one.
    if stop == 0 and first and mend.action in AFTER_A_WORD:
        first, end = first - 1, first
    return Change(mend.id, mend.action, first, end, **mend.details)
