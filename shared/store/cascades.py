"""What must change with a removed document, where a foreign key cannot say it."""

from collections.abc import Iterable, Sequence

import sqlalchemy as sa

from pecia.shared.store.database import in_chunks
from pecia.shared.store.tables.documents import documents
from pecia.shared.store.tables.findings import copies, families, family_texts, reviews

# Sorts after every date.
UNDATED = 1 << 40


def families_in(connection: sa.Connection, key: int, serials: Sequence[int]) -> set[int]:
    """The families that have a copy in these documents."""
    query = sa.select(copies.c.family).where(copies.c.collection == key)
    return {
        family
        for chunk in in_chunks(serials)
        for family in connection.scalars(query.where(copies.c.serial.in_(chunk)))
    }


def recount(connection: sa.Connection, key: int, ids: Iterable[int]) -> None:
    """Measure families again that have lost a copy, and hold what is left of each together."""

    def of_copies(figure: sa.ColumnElement[int], otherwise: int = 0) -> sa.ScalarSelect[int]:
        return (
            sa.select(sa.func.coalesce(figure, otherwise))
            .select_from(copies.join(documents))
            .where(copies.c.collection == key, copies.c.family == families.c.id)
            .scalar_subquery()
        )

    length = copies.c.end - copies.c.start
    change = families.update().values(
        size=of_copies(sa.func.count()),
        length=of_copies(sa.func.max(length)),
        characters=of_copies(sa.func.sum(length)),
        date_key=of_copies(sa.func.min(documents.c.date_key), UNDATED),
        held=1,
    )
    for chunk in in_chunks(sorted(ids)):
        connection.execute(change.where(families.c.collection == key, families.c.id.in_(chunk)))
        # A kept text may have the words of the copy that is gone.
        theirs = family_texts.c.collection == key, family_texts.c.family.in_(chunk)
        connection.execute(family_texts.delete().where(*theirs))


def forget_reviews(connection: sa.Connection, key: int, positions: Sequence[int]) -> None:
    for chunk in in_chunks(positions):
        either = reviews.c.a_position.in_(chunk) | reviews.c.b_position.in_(chunk)
        connection.execute(reviews.delete().where(reviews.c.collection == key, either))
