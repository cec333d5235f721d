"""Write and read reviews."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from pecia.shared.contracts.findings import Review, ReviewedSpan, ReviewMatchRequest
from pecia.shared.errors import NotFoundError
from pecia.shared.store.database import insert_row
from pecia.shared.store.schema import now
from pecia.shared.store.tables.documents import documents
from pecia.shared.store.tables.findings import matches, reviewed_matches, reviews


def _of_side(side: str) -> sa.Label[str]:
    position = documents.c.position == reviews.c[f"{side}_position"]
    query = sa.select(documents.c.id).where(
        documents.c.collection == reviews.c.collection, position
    )
    return query.label(f"{side}_document")


REVIEWS = sa.select(reviews, _of_side("a"), _of_side("b"))


def add_review(connection: sa.Connection, key: int, request: ReviewMatchRequest) -> int:
    """It replaces the match's earlier review, which stays only if other matches have it too.

    The earlier note is kept unless another is given.
    """
    number, links = int(request.id), reviewed_matches
    columns = matches.c["a", "b", "a_start", "a_end", "b_start", "b_end"]
    match = connection.execute(
        sa.select(*columns).where(matches.c.collection == key, matches.c.id == number)
    ).first()
    if match is None:
        raise NotFoundError(
            f"there is no match {number}. A rerun may have replaced it; list the matches again",
            field="id",
        )
    position = sa.select(documents.c.position).where(documents.c.collection == key)
    row = match._asdict() | {
        "collection": key,
        "a_position": connection.scalar(position.where(documents.c.serial == match.a)),
        "b_position": connection.scalar(position.where(documents.c.serial == match.b)),
        "decision": request.decision,
        "created": now(),
    }
    link = links.c.collection == key, links.c.match == number
    earlier = connection.scalar(sa.select(links.c.review).where(*link))
    note = connection.scalar(sa.select(reviews.c.note).where(reviews.c.id == earlier))
    row["note"] = (note or "") if request.note is None else request.note
    connection.execute(links.delete().where(*link))
    unused = ~sa.exists().where(links.c.review == earlier)
    connection.execute(reviews.delete().where(reviews.c.id == earlier, unused))
    review = insert_row(connection, reviews, row)
    connection.execute(links.insert(), {"collection": key, "match": number, "review": review})
    return review


def review_records(connection: sa.Connection, rows: Sequence[Any]) -> list[Review]:
    """From rows of `REVIEWS`."""
    links = sa.select(reviewed_matches.c.review, reviewed_matches.c.match)
    links = links.where(reviewed_matches.c.review.in_([row.id for row in rows]))
    applied = defaultdict(list)
    for review, match in connection.execute(links.order_by(reviewed_matches.c.match)):
        applied[review].append(str(match))
    return [
        Review(
            id=str(row.id),
            a=ReviewedSpan(document=row.a_document, start=row.a_start, end=row.a_end),
            b=ReviewedSpan(document=row.b_document, start=row.b_start, end=row.b_end),
            decision=row.decision,
            note=row.note,
            created=row.created,
            matches=applied[row.id],
        )
        for row in rows
    ]
