"""The rows that hold an edition's page images."""

from collections.abc import Iterable, Sequence
from typing import Any

import sqlalchemy as sa

from pecia.services.consensus.cutting import PagePlan, PrintedWord, plans_of
from pecia.services.consensus.stored.records import Copy
from pecia.shared.store.tables.editions import edition_images

_IMAGE = edition_images.c


def image_rows(copy: Copy, images: Iterable[tuple[int, bytes]]) -> list[dict[str, Any]]:
    """Of a witness's packed images, by their pages from 0."""
    found = list(images)
    plans = plans_of(copy.document) if found else []
    owner = {"witness": copy.document.id, "collection": copy.collection, "serial": copy.serial}
    return [
        owner
        | {"page": page, "image": image}
        | {"layout": [*plans[page][:2], [list(word) for word in plans[page].words]]}
        for page, image in found
    ]


def put_images(connection: sa.Connection, edition: int, rows: Iterable[dict[str, Any]]) -> None:
    for row in rows:
        key = {"edition": edition, "witness": row["witness"], "page": row["page"]}
        connection.execute(edition_images.delete().filter_by(**key))
        connection.execute(edition_images.insert(), row | key)


def drop_images(connection: sa.Connection, edition: int, witnesses: Sequence[str]) -> None:
    gone = edition_images.delete().where(_IMAGE.edition == edition, _IMAGE.witness.in_(witnesses))
    connection.execute(gone)


def page_image(
    connection: sa.Connection, edition: int, witness: str, page: int
) -> tuple[bytes, PagePlan] | None:
    query = sa.select(_IMAGE.image, _IMAGE.layout)
    row = connection.execute(query.filter_by(edition=edition, witness=witness, page=page)).first()
    if row is None:
        return None
    width, height, words = row.layout
    printed = [PrintedWord(text, line, tuple(box)) for text, line, box in words]
    return row.image, PagePlan(width, height, printed)
