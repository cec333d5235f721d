"""What must change with a removed or redated document, where a foreign key cannot say it."""

from collections.abc import Collection, Iterable, Sequence

import sqlalchemy as sa

from pecia.shared.store.database import in_chunks
from pecia.shared.store.tables.documents import documents
from pecia.shared.store.tables.findings import (
    WORD_GROUPS,
    copies,
    edited_copies,
    families,
    family_edits,
    family_sources,
    family_texts,
    family_words,
    matches,
    reviews,
)
from pecia.shared.text.dates import UNDATED


def families_in(connection: sa.Connection, key: int, serials: Sequence[int]) -> set[int]:
    """The families that have a copy in these documents."""
    query = sa.select(copies.c.family).where(copies.c.collection == key)
    return {
        family
        for chunk in in_chunks(serials)
        for family in connection.scalars(query.where(copies.c.serial.in_(chunk)))
    }


def recount(connection: sa.Connection, key: int, ids: Iterable[int]) -> None:
    """Measure families again, as a run does."""

    def of_copies(figure: sa.ColumnElement[int], otherwise: int = 0) -> sa.ScalarSelect[int]:
        return (
            sa.select(sa.func.coalesce(figure, otherwise))
            .select_from(copies.join(documents))
            .where(copies.c.collection == key, copies.c.family == families.c.id)
            .scalar_subquery()
        )

    length = copies.c.end - copies.c.start
    days = sa.func.max(documents.c.first_day) - sa.func.min(documents.c.last_day)
    printing = sa.cast(documents.c.first_day, sa.Text) + " " + sa.cast(documents.c.series, sa.Text)
    named = documents.c.series != ""
    change = families.update().values(
        size=of_copies(sa.func.count()),
        length=of_copies(sa.func.max(length)),
        characters=of_copies(sa.func.sum(length)),
        date_key=of_copies(sa.func.min(documents.c.date_key), UNDATED),
        documents=of_copies(sa.func.count(copies.c.serial.distinct())),
        series=of_copies(sa.func.count(sa.case((named, documents.c.series)).distinct())),
        printings=of_copies(sa.func.count(sa.case((named, printing)).distinct())),
        days=of_copies(sa.case((days > 0, days))),
    )
    for chunk in in_chunks(sorted(ids)):
        connection.execute(change.where(families.c.collection == key, families.c.id.in_(chunk)))


def after_loss(connection: sa.Connection, key: int, ids: Collection[int]) -> None:
    """For families that have lost a copy. What is left of each is held together."""
    recount(connection, key, ids)
    for chunk in in_chunks(sorted(ids)):
        theirs = families.c.collection == key, families.c.id.in_(chunk)
        connection.execute(families.update().where(*theirs).values(held=1))
    # A kept text may have the words of the copy that is gone.
    forget_texts(connection, key, ids)
    # An edit says nothing once all the copies on one side of it are gone.
    side = sa.exists().where(edited_copies.c.edit == family_edits.c.id)
    empty = ~side.where(edited_copies.c.moved) | ~side.where(~edited_copies.c.moved)
    connection.execute(family_edits.delete().where(family_edits.c.collection == key, empty))


def after_redating(connection: sa.Connection, key: int, serials: Sequence[int]) -> None:
    """For documents whose date or series has changed."""
    recount(connection, key, families_in(connection, key, serials))
    apart = sa.func.max(documents.c.first_day) - sa.func.min(documents.c.last_day)
    dated = sa.func.count(documents.c.first_day) == sa.func.count()
    days = sa.select(sa.case((~dated, UNDATED), (apart > 0, apart), else_=0)).where(
        documents.c.collection == key, documents.c.serial.in_([matches.c.a, matches.c.b])
    )
    change = matches.update().values(days=days.scalar_subquery())
    for chunk in in_chunks(serials):
        for side in matches.c["a", "b"]:
            connection.execute(change.where(matches.c.collection == key, side.in_(chunk)))


def forget_texts(connection: sa.Connection, key: int, ids: Collection[int]) -> None:
    """All that is kept of these families' wording. Until the next run it is read on the spot."""
    words = family_words.delete().where(family_words.c.key_group.in_(range(WORD_GROUPS)))
    for chunk in in_chunks(sorted(ids)):
        for deletion in (family_texts.delete(), family_sources.delete(), words):
            columns = deletion.table.c
            connection.execute(deletion.where(columns.collection == key, columns.family.in_(chunk)))


def forget_reviews(connection: sa.Connection, key: int, positions: Sequence[int]) -> None:
    for chunk in in_chunks(positions):
        either = reviews.c.a_position.in_(chunk) | reviews.c.b_position.in_(chunk)
        connection.execute(reviews.delete().where(reviews.c.collection == key, either))
