"""Which series share most families, and which way the copies went."""

from collections import defaultdict
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import sqlalchemy as sa

from pecia.services.alignment.families.spans import NONE, paired, unpaired
from pecia.services.alignment.findings.queries import family_conditions, party_conditions
from pecia.services.alignment.findings.records import FAMILIES, Records
from pecia.services.alignment.findings.runs import last_run
from pecia.services.alignment.findings.texts import unjudged
from pecia.shared.compute.arrays import Bools, Int64s
from pecia.shared.contracts.findings import SeriesPair, SeriesPairs, SeriesPairsRequest
from pecia.shared.store.collections import StoredCollection
from pecia.shared.store.database import in_chunks
from pecia.shared.store.numbers import each_number, read_numbers_with, some_numbers
from pecia.shared.store.tables.documents import documents
from pecia.shared.store.tables.findings import copies, families, family_sources

if TYPE_CHECKING:
    from scipy import sparse

# So many of a series' documents must have one title for that to be the series' own.
_TITLES_READ = 3


class _Series(NamedTuple):
    """By serial: the number of each document's series or `NONE`, and whether it can be the filter's
    one side and its other."""

    names: list[str]
    numbers: Int64s
    sides: Bools


def series_pairs(
    connection: sa.Connection, collection: StoredCollection, wanted: SeriesPairsRequest
) -> SeriesPairs:
    """Documents without a series are left out."""
    series = _series_of(connection, collection, wanted)
    chosen = sa.select(families.c.id).where(*family_conditions(connection, collection, wanted))
    ids = each_number(connection, chosen)
    held = sa.select(copies.c.family * (1 << 32) + copies.c.serial)
    family, serial = unpaired(
        each_number(connection, held.where(copies.c.collection == collection.key))
    )
    counted = np.isin(family, ids, kind="table") & (series.numbers[serial] != NONE)
    family, serial = family[counted], serial[counted]
    if not len(family):
        return SeriesPairs(pairs=[])
    shape = family.max() + 1, len(series.names)
    one, other = (
        _members(family[side[serial]], series.numbers[serial[side[serial]]], shape)
        for side in series.sides
    )
    listed, total = _most_shared(one, other, wanted.limit)

    descents = _descents(connection, collection, ids)
    descents = descents[(series.numbers[descents[:, 1:]] != NONE).all(axis=1)]
    source, copy = series.numbers[descents[:, 1:]].T

    def flows(a: Int64s, b: Int64s) -> list[int]:
        counts = _has(one, descents[:, 0], a) & _has(other, descents[:, 0], b)
        pairs, sought = np.sort(paired(a, b)[counts]), paired(listed[:, 0], listed[:, 1])
        return list((pairs.searchsorted(sought, "right") - pairs.searchsorted(sought)).tolist())

    titles = _titles(connection, collection.key, series, np.unique(listed[:, :2]))
    pairs = [
        SeriesPair(
            a=series.names[a],
            b=series.names[b],
            families=count,
            a_to_b=a_to_b,
            b_to_a=b_to_a,
            a_title=titles.get(a),
            b_title=titles.get(b),
        )
        for (a, b, count), a_to_b, b_to_a in zip(
            listed.tolist(), flows(source, copy), flows(copy, source), strict=True
        )
    ]
    return SeriesPairs(pairs=pairs, total=total)


def _series_of(
    connection: sa.Connection, collection: StoredCollection, wanted: SeriesPairsRequest
) -> _Series:
    one, other = (
        sa.case((sa.and_(sa.true(), *side), 1), else_=0).label(None)
        for side in party_conditions(connection, collection, wanted)
    )
    named = sa.select(documents.c.serial, documents.c.series, one, other)
    serial, *alike = named.where(documents.c.collection == collection.key).subquery().c
    serials = sa.func.aggregate_strings(sa.cast(serial, sa.Text), " ")
    groups = connection.execute(sa.select(serials, *alike).group_by(*alike)).all()
    names = sorted({group.series for group in groups if group.series})
    known = {name: number for number, name in enumerate(names)}
    numbers = np.full(collection.next_serial, NONE)
    sides = np.zeros((collection.next_serial, 2), np.bool_)
    for listed, name, *passes in groups:
        theirs = np.fromstring(listed, np.int64, sep=" ")
        numbers[theirs], sides[theirs] = known.get(name, NONE), passes
    return _Series(names, numbers, sides.T)


def _members(family: Int64s, series: Int64s, shape: tuple[int, int]) -> "sparse.csr_array":
    """1 where a family has a copy in a series."""
    from scipy import sparse  # slow to load, and no other call here needs it

    return sparse.csr_array((np.ones(len(family), np.bool_), (family, series)), shape).astype("i4")


def _has(members: "sparse.csr_array", family: Int64s, series: Int64s) -> Bools:
    return np.greater(members[family, series], 0) if len(family) else family > 0


def _most_shared(
    one: "sparse.csr_array", other: "sparse.csr_array", limit: int
) -> tuple[Int64s, int]:
    """Rows of two series and the families that they share, and how many such rows there are."""
    from scipy import sparse

    shared = one.T @ other
    # A filter can make the two ways round differ. Each pair is given the way that counts more.
    more = sparse.triu(shared - shared.T, 1) < 0
    onward = sparse.triu(shared, 1)
    either = (onward - onward.multiply(more) + shared.multiply(more.T)).tocoo()
    either.eliminate_zeros()
    most = np.lexsort((either.col, either.row, -either.data))[:limit]
    return np.column_stack([either.row, either.col, either.data])[most].astype(np.int64), either.nnz


def _descents(connection: sa.Connection, collection: StoredCollection, ids: Int64s) -> Int64s:
    """The family, the source's serial and the copy's, for these families' copies with a source."""
    key, last = collection.key, last_run(connection, collection.key)
    query = sa.select(*family_sources.c["family", "source", "serial"])
    kept = some_numbers(connection, query.where(family_sources.c.collection == key))
    outdated = each_number(connection, unjudged(key))
    if last.revision < collection.revision:
        newer = sa.select(documents.c.serial).where(
            documents.c.collection == key, documents.c.revision > last.revision
        )
        theirs = sa.select(copies.c.family).where(
            copies.c.collection == key, copies.c.serial.in_(newer)
        )
        outdated = np.append(outdated, each_number(connection, theirs))
    judged = _judged_descents(connection, collection, ids[np.isin(ids, outdated)])
    holding = np.isin(kept[:, 0], ids) & ~np.isin(kept[:, 0], outdated)
    return np.concatenate([kept[holding], judged])


def _judged_descents(
    connection: sa.Connection, collection: StoredCollection, ids: Int64s
) -> Int64s:
    held = sorted(read_numbers_with(connection, copies.c.family, collection.key, ids).tolist())
    serials = {str(f): [row[2] for row in its] for f, its in groupby(held, lambda row: row[0])}
    records, descents = Records(connection, collection), []
    for chunk in in_chunks(ids.tolist()):
        query = FAMILIES.where(families.c.collection == collection.key, families.c.id.in_(chunk))
        descents += [
            (int(family.id), serials[family.id][copy.source], serial)
            for family in records.in_batches(query, records.families)
            for serial, copy in zip(serials[family.id], family.passages, strict=True)
            if copy.source is not None
        ]
    return np.array(descents, np.int64).reshape(-1, 3)


def _titles(connection: sa.Connection, key: int, series: _Series, wanted: Int64s) -> dict[int, str]:
    """By its number, the title of each series whose first documents all have the same."""
    order = np.argsort(series.numbers, kind="stable")
    ranks = np.arange(len(order)) - series.numbers[order].searchsorted(series.numbers[order])
    firsts = order[(ranks < _TITLES_READ) & np.isin(series.numbers[order], wanted)]
    query = sa.select(documents.c.serial, documents.c.metadata).where(documents.c.collection == key)
    titles: defaultdict[int, set[Any]] = defaultdict(set)
    for chunk in in_chunks(firsts.tolist()):
        for serial, described in connection.execute(query.where(documents.c.serial.in_(chunk))):
            titles[int(series.numbers[serial])].add(described.get("title"))
    return {number: some.pop() for number, some in titles.items() if len(some) == 1}
