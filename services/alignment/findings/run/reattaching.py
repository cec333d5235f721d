"""Tie reviews to the matches that a rerun has found, by where they overlap."""

from itertools import groupby
from typing import Any

import sqlalchemy as sa

from pecia.shared.store.tables.documents import documents
from pecia.shared.store.tables.findings import matches, reviewed_matches, reviews

# A review passes to a match that covers half of it, or lies half within it, on both sides.
_OF_THE_SHORTER = 0.5
# But what was said of a phrase is no verdict on a whole chapter around it.
_OF_THE_MATCH = 0.25

# A document's serial, a start and an end.
Side = tuple[int, int, int]


def reattach_reviews(connection: sa.Connection, key: int) -> None:
    """Each match takes the review that fits it best, or the latest of those that fit alike."""
    best: dict[int, tuple[float, int]] = {}
    for review, rows in groupby(connection.execute(_candidates(key)), lambda row: row.review):
        for fit, match in _fitting(list(rows)):
            best[match] = max(best.get(match, (0, 0)), (fit, review))
    connection.execute(reviewed_matches.delete().where(reviewed_matches.c.collection == key))
    if best:
        connection.execute(
            reviewed_matches.insert(),
            [
                {"collection": key, "match": match, "review": one}
                for match, (_, one) in best.items()
            ],
        )


def _candidates(key: int) -> sa.CompoundSelect[Any]:
    """Each review beside each match of its two documents. New dates may have turned the pair."""

    def columns(table: sa.Table, sides: str) -> list[sa.Column[int]]:
        return [table.c[side + suffix] for side in sides for suffix in ("", "_start", "_end")]

    a, b = documents.alias("first"), documents.alias("second")
    ways = [
        sa.select(reviews.c.id.label("review"), matches.c.id.label("match"))
        .add_columns(*columns(reviews, "ab"), *columns(matches, sides))
        .where(*(table.c.collection == key for table in (reviews, matches, a, b)))
        .where(a.c.position == reviews.c.a_position, b.c.position == reviews.c.b_position)
        .where(matches.c[sides[0]] == a.c.serial, matches.c[sides[1]] == b.c.serial)
        for sides in ("ab", "ba")
    ]
    return sa.union_all(*ways).order_by("review")


def _fitting(rows: list[Any]) -> list[tuple[float, int]]:
    """The matches that one review applies to, each with how well it fits."""
    then = rows[0][2:5], rows[0][5:8]
    # Offsets into a text that has been replaced say little, so the other side decides.
    kept = [side for side in (0, 1) if then[side][0] == rows[0][8 + 3 * side]]
    found = []
    for row in rows:
        now = row[8:11], row[11:14]
        fit = min(_fit(then[side], now[side]) for side in kept or (0, 1))
        shift = sum(abs(then[side][1] - now[side][1]) for side in (0, 1))
        if fit:
            found.append((fit, -shift, row.match))
    if len(kept) == 1:
        found = sorted(found)[-1:]
    return [(fit, match) for fit, _, match in found]


def _fit(reviewed: Side, found: Side) -> float:
    shared = min(reviewed[2], found[2]) - max(reviewed[1], found[1])
    then, now = reviewed[2] - reviewed[1], found[2] - found[1]
    enough = shared >= max(_OF_THE_SHORTER * min(then, now), _OF_THE_MATCH * now)
    return shared / max(then, now) if enough else 0
