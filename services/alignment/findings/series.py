"""Which series share most families, and which way the copies went."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import sqlalchemy as sa

from pecia.shared.contracts.findings import SeriesPair
from pecia.shared.store.tables.documents import documents
from pecia.shared.store.tables.findings import copies, families


def series_pairs(
    connection: sa.Connection, key: int, conditions: Sequence[sa.ColumnElement[bool]], limit: int
) -> list[SeriesPair]:
    """Of the families that meet the conditions. Documents without a series are left out."""
    from scipy import sparse  # slow to load, and no other call here needs it

    named = sa.select(documents.c.serial, documents.c.series).where(documents.c.collection == key)
    series_of = {serial: series for serial, series in connection.execute(named) if series}
    names = sorted(set(series_of.values()))
    numbers = {name: number for number, name in enumerate(names)}
    chosen = sa.select(families.c.id).where(*conditions)
    query = sa.select(*copies.c["family", "rank", "serial", "source"]).where(
        copies.c.collection == key, copies.c.family.in_(chosen)
    )
    rows = [row for row in connection.execute(query).all() if row[2] in series_of]
    if not rows:
        return []
    series = {(family, rank): numbers[series_of[serial]] for family, rank, serial, _ in rows}
    flows = Counter(
        (series.get((family, source)), series[family, rank]) for family, rank, _, source in rows
    )
    members = np.array(list({(family, number) for (family, _), number in series.items()}))
    has = sparse.csr_array((np.ones(len(members), np.int64), tuple(members.T)))
    shared = sparse.triu(has.T @ has, 1, format="coo")
    most = np.lexsort((shared.col, shared.row, -shared.data))[:limit]
    return [
        SeriesPair(a=names[a], b=names[b], families=count, a_to_b=flows[a, b], b_to_a=flows[b, a])
        for a, b, count in np.column_stack([shared.row, shared.col, shared.data])[most].tolist()
    ]
