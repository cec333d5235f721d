"""Keep each family's text and sources, for as long as its copies and their dates are the same.

What is kept is checked whenever it is read. A family that has changed is judged again on the spot.
"""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import sqlalchemy as sa

from pecia.shared.contracts.passages import Family
from pecia.shared.store.database import in_chunks
from pecia.shared.store.tables.documents import documents
from pecia.shared.store.tables.findings import copies, families, family_texts


class KeptText(NamedTuple):
    """`sources` has each copy's source, reason and confidence."""

    text: str
    rebuilt: bool
    typical: int | None
    sources: list[Any]

    @classmethod
    def of(cls, family: Family) -> "KeptText":
        sources = [[p.source, p.source_reason, p.source_confidence] for p in family.passages]
        return cls(family.text, family.rebuilt, family.typical, sources)


def digest_of(held: Iterable[Sequence[int]]) -> int:
    """Of each copy's serial, start and end, and the revision of its document."""
    digest = hashlib.blake2b(repr([tuple(one) for one in held]).encode(), digest_size=8)
    return int.from_bytes(digest.digest(), signed=True)


def kept_texts(connection: sa.Connection, key: int, ids: Sequence[int]) -> dict[int, KeptText]:
    """For those of the families whose kept text still holds."""
    return {row.family: KeptText(*row[2:]) for row in _still_true(connection, key, ids)}


def with_texts(batch: list[Family], kept: dict[int, KeptText]) -> list[Family]:
    """A family that has nothing kept must come with all its copies."""
    if unknown := [one for one in batch if int(one.id) not in kept]:
        from pecia.services.alignment.texts.judging import judge  # lists seldom need its kernels

        judge(unknown)
    for family in batch:
        if known := kept.get(int(family.id)):
            family.text, family.rebuilt, family.typical, sources = known
            for copy, source in zip(family.passages, sources, strict=False):
                copy.source, copy.source_reason, copy.source_confidence = source
    return batch


def earliest_copies(family: Family, most: int | None) -> Family:
    """The family with only so many copies, and no place that points beyond them."""
    if most is not None and most < family.size:
        del family.passages[most:]
        family.typical = family.typical if (family.typical or 0) < most else None
        for copy in family.passages:
            if (copy.source or 0) >= most:
                copy.source = copy.source_confidence = None
                copy.source_reason = "It is not among the copies that were asked for."
    return family


def unjudged(key: int) -> sa.Select[Any]:
    """The ids of the families that have lost their kept text, to a deletion or an edit."""
    kept = sa.exists().where(
        family_texts.c.collection == key, family_texts.c.family == families.c.id
    )
    # Mostly there are none, which counting shows ten times as fast.
    counts = (
        sa.select(sa.func.count()).where(table.c.collection == key).correlate(None)
        for table in (families, family_texts)
    )
    some = next(counts).scalar_subquery() != next(counts).scalar_subquery()
    return sa.select(families.c.id).where(some, families.c.collection == key, ~kept)


def _still_true(connection: sa.Connection, key: int, ids: Sequence[int]) -> Iterator[Any]:
    held = (
        sa.select(*copies.c["family", "serial", "start", "end"], documents.c.revision)
        .select_from(copies.join(documents))
        .where(copies.c.collection == key)
        .order_by(copies.c.family, copies.c.rank)
    )
    kept = sa.select(*family_texts.c["family", "digest", *KeptText._fields]).where(
        family_texts.c.collection == key
    )
    for chunk in in_chunks(ids):
        rows = connection.execute(held.where(copies.c.family.in_(chunk))).all()
        digests = {
            family: digest_of(row[1:] for row in its)
            for family, its in groupby(rows, lambda row: row[0])
        }
        for row in connection.execute(kept.where(family_texts.c.family.in_(chunk))).all():
            if row.digest == digests.get(row.family):
                yield row
