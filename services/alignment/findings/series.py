"""Which series share most families, and which way the copies went."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import numpy as np
import sqlalchemy as sa

from pecia.services.alignment.findings.queries import family_conditions, party_conditions
from pecia.services.alignment.findings.records import FAMILIES, Records
from pecia.services.alignment.findings.texts import kept_texts
from pecia.shared.contracts.findings import SeriesPair, SeriesPairs, SeriesPairsRequest
from pecia.shared.store.collections import StoredCollection
from pecia.shared.store.database import in_chunks
from pecia.shared.store.tables.documents import documents
from pecia.shared.store.tables.findings import copies, families

# So many of a series' documents must have one title for that to be the series' own.
_TITLES_READ = 3


def series_pairs(
    connection: sa.Connection, collection: StoredCollection, wanted: SeriesPairsRequest
) -> SeriesPairs:
    """Documents without a series are left out."""
    from scipy import sparse  # slow to load, and no other call here needs it

    # Whether each document can be the filter's one side, and whether its other.
    sides = party_conditions(connection, collection, wanted)
    passes = (sa.case((sa.and_(sa.true(), *one), 1), else_=0) for one in sides)
    named = sa.select(documents.c.serial, documents.c.series, *passes)
    rows = connection.execute(named.where(documents.c.collection == collection.key))
    about = {row[0]: row[1:] for row in rows if row[1]}
    names = sorted({series for series, _, _ in about.values()})
    numbers = {name: number for number, name in enumerate(names)}
    chosen = sa.select(families.c.id).where(*family_conditions(connection, collection, wanted))
    query = sa.select(copies.c.family, copies.c.serial).where(
        copies.c.collection == collection.key, copies.c.family.in_(chosen)
    )
    held = connection.execute(query.order_by(copies.c.family, copies.c.rank)).all()
    members = [
        {(f, numbers[about[one][0]]) for f, one in held if one in about and about[one][side]}
        for side in (1, 2)
    ]
    if not all(members):
        return SeriesPairs(pairs=[])
    shape = held[-1][0] + 1, len(names)
    in_a, in_b = (
        sparse.csr_array((np.ones(len(one), np.int64), tuple(np.array(list(one)).T)), shape)
        for one in members
    )
    shared = in_a.T @ in_b
    # A filter can make the two ways round differ. Each pair is given the way that counts more.
    more = sparse.triu(shared - shared.T, 1) < 0
    onward = sparse.triu(shared, 1)
    either = (onward - onward.multiply(more) + shared.multiply(more.T)).tocoo()
    either.eliminate_zeros()
    most = np.lexsort((either.col, either.row, -either.data))[: wanted.limit]
    listed = np.column_stack([either.row, either.col, either.data])[most].tolist()

    flows: defaultdict[tuple[int, int], Counter[int]] = defaultdict(Counter)
    for family, source, copy in _descents(connection, collection, held):
        if source in about and copy in about:
            flows[numbers[about[source][0]], numbers[about[copy][0]]][family] += 1

    def flow(a: int, b: int, way: tuple[int, int]) -> int:
        counts = flows[way].items()
        return sum(count for f, count in counts if (f, a) in members[0] and (f, b) in members[1])

    titles = _titles(connection, collection.key, about, {names[n] for p in listed for n in p[:2]})
    pairs = [
        SeriesPair(
            a=names[a],
            b=names[b],
            families=count,
            a_to_b=flow(a, b, (a, b)),
            b_to_a=flow(a, b, (b, a)),
            a_title=titles.get(names[a]),
            b_title=titles.get(names[b]),
        )
        for a, b, count in listed
    ]
    return SeriesPairs(pairs=pairs, total=either.nnz)


def _descents(
    connection: sa.Connection, collection: StoredCollection, held: Any
) -> Iterator[tuple[int, int, int]]:
    """The family, the source's serial and the copy's, for each copy with a source."""
    serials = {f: [row[1] for row in its] for f, its in groupby(held, lambda row: row[0])}
    for chunk in in_chunks(list(serials)):
        kept = kept_texts(connection, collection.key, chunk)
        sources = {family: [one[0] for one in text.sources] for family, text in kept.items()}
        changed = families.c.id.in_([one for one in chunk if one not in kept])
        records = Records(connection, collection)
        query = FAMILIES.where(families.c.collection == collection.key, changed)
        for family in records.in_batches(query, records.families):
            sources[int(family.id)] = [one.source for one in family.passages]
        for number, places in sources.items():
            for serial, place in zip(serials[number], places, strict=True):
                if place is not None:
                    yield number, serials[number][place], serial


def _titles(
    connection: sa.Connection, key: int, about: dict[int, Any], wanted: set[str]
) -> dict[str, str]:
    """The title of each series whose first documents all have the same."""
    firsts: defaultdict[str, list[int]] = defaultdict(list)
    for serial in sorted(about):
        if about[serial][0] in wanted and len(firsts[about[serial][0]]) < _TITLES_READ:
            firsts[about[serial][0]].append(serial)
    query = sa.select(documents.c.series, documents.c.metadata).where(documents.c.collection == key)
    titles = defaultdict(set)
    for chunk in in_chunks([serial for some in firsts.values() for serial in some]):
        for series, described in connection.execute(query.where(documents.c.serial.in_(chunk))):
            titles[series].add(described.get("title"))
    return {series: some.pop() for series, some in titles.items() if len(some) == 1}
