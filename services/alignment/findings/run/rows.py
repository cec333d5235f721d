"""A collection's stored matches and families as arrays, and the way to and from their tables."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np
import sqlalchemy as sa

from pecia.services.alignment.families.edits import Edit
from pecia.services.alignment.families.spans import on_line
from pecia.services.alignment.findings.run.reattaching import reattach_reviews
from pecia.shared.compute.arrays import Int64s
from pecia.shared.store.cascades import after_loss
from pecia.shared.store.numbers import insert_plain, read_numbers, write_difference
from pecia.shared.store.tables import findings as tables

# The columns of the tables.
ID = 0
SERIALS, OFFSETS, SPANS = slice(1, 3), slice(3, 7), slice(1, 7)
SIMILARITY, MATCH_FAMILY, LANGUAGES = 7, 9, 10
FAMILY, RANK, SERIAL, COPY = 0, 1, 2, slice(2, 5)
COPY_PART, COPY_LANGUAGE = slice(5, 7), 7
HELD, EDITED = 5, 10
PART = slice(2, 6)


@dataclass(frozen=True)
class Rows:
    """All or some of a collection's rows in the tables of these names."""

    matches: Int64s
    match_parts: Int64s
    copies: Int64s
    families: Int64s
    family_links: Int64s


def sides_of(matches: Int64s) -> Int64s:
    """Rows of `matches` as spans on the line of serials."""
    return on_line(matches[:, SERIALS], matches[:, OFFSETS].reshape(-1, 2, 2))


def spans_of(copies: Int64s) -> Int64s:
    """Rows of `copies` as spans on the line of serials."""
    return on_line(copies[:, SERIAL], copies[:, COPY][:, 1:])


def read_rows(connection: sa.Connection, key: int) -> Rows:
    """In the order of their keys."""
    return Rows(
        read_numbers(connection, tables.matches, key),
        read_numbers(connection, tables.match_parts, key),
        read_numbers(connection, tables.copies, key),
        read_numbers(connection, tables.families, key),
        read_numbers(connection, tables.family_links, key),
    )


def read_edits(connection: sa.Connection, key: int, serials: Int64s) -> list[Edit]:
    """Oldest first, with the copies that are in these documents, on the line of serials."""
    named = tables.edited_copies
    query = sa.select(
        named.c.edit, tables.family_edits.c.kind, *named.c["moved", "serial", "start", "end"]
    )
    query = query.join(tables.family_edits).where(named.c.collection == key)
    edits = []
    for (_, kind), its in groupby(
        connection.execute(query.order_by(named.c.edit)), lambda row: row[:2]
    ):
        rows = np.array([row[2:] for row in its], np.int64)
        rows = rows[np.isin(rows[:, 1], serials)]
        spans, moved = on_line(rows[:, 1], rows[:, 2:]), rows[:, 0] > 0
        edits.append(Edit(kind, spans[moved], spans[~moved]))
    return edits


def write_rows(
    connection: sa.Connection, key: int, before: Rows, after: Rows, heirs: Int64s, gone: Int64s
) -> None:
    """Documents that are `gone` since the run began are treated as if deleted just after it."""
    matches = after.matches[~np.isin(after.matches[:, SERIALS], gone).any(axis=1)]
    parts = after.match_parts[np.isin(after.match_parts[:, ID], matches[:, ID])]
    copies = after.copies[~np.isin(after.copies[:, SERIAL], gone)]
    write_difference(connection, tables.matches, key, before.matches, matches)
    write_difference(connection, tables.match_parts, key, before.match_parts, parts)
    write_difference(connection, tables.copies, key, before.copies, copies)
    write_difference(connection, tables.families, key, before.families, after.families)
    write_difference(connection, tables.family_links, key, before.family_links, after.family_links)
    insert_plain(connection, tables.family_heirs, np.insert(heirs, 0, key, axis=1).tolist())
    lost = [rows.copies[np.isin(rows.copies[:, SERIAL], gone), FAMILY] for rows in (before, after)]
    after_loss(connection, key, np.union1d(*lost).tolist())
    reattach_reviews(connection, key)
