"""Move a collection's rows between arrays and a table whose columns are all whole numbers.

An array has the table's columns in their order, without the first, which is `collection`.
"""

from itertools import chain

import numpy as np
import sqlalchemy as sa

from pecia.shared.compute.arrays import Int64s
from pecia.shared.progress import report
from pecia.shared.store.statistics import refresh_statistics

# Rows sent in one go: they become Python objects first.
_BATCH = 20_000


def read_numbers(connection: sa.Connection, table: sa.Table, key: int) -> Int64s:
    """The rows in the order of their primary key."""
    columns = list(table.c)[1:]
    query = sa.select(*columns).where(table.c.collection == key).order_by(*table.primary_key)
    with connection.execute(query.execution_options(yield_per=_BATCH)) as rows:
        return np.fromiter(chain.from_iterable(rows), np.int64).reshape(-1, len(columns))


def write_difference(
    connection: sa.Connection, table: sa.Table, key: int, before: Int64s, after: Int64s
) -> None:
    """Turn the rows `before` into the rows `after`, touching only those that differ."""
    kept = rows_among(after, before)
    gone = np.delete(before, kept[kept >= 0], axis=0)
    quote = connection.dialect.identifier_preparer.quote
    mark = "?" if connection.dialect.paramstyle == "qmark" else "%s"
    where = " AND ".join(f"{quote(column.name)} = {mark}" for column in table.primary_key)
    values = ", ".join([mark] * len(table.c))
    for statement, rows in (
        (f"DELETE FROM {table.name} WHERE {where}", gone[:, : len(table.primary_key) - 1]),
        (f"INSERT INTO {table.name} VALUES ({values})", after[kept < 0]),
    ):
        for start in range(0, len(rows), _BATCH):
            report(f"Storing {table.name}", start, len(rows))
            batch = np.insert(rows[start : start + _BATCH], 0, key, axis=1)
            connection.exec_driver_sql(statement, list(zip(*batch.T.tolist(), strict=True)))
    refresh_statistics(connection, len(before), len(after), table)


def rows_among(rows: Int64s, others: Int64s) -> Int64s:
    """For each row, the place of an equal one in `others`, or -1."""
    if not len(others):
        return np.full(len(rows), -1)
    whole = np.dtype((np.void, 8 * rows.shape[1]))
    sought, known = (np.ascontiguousarray(one).view(whole)[:, 0] for one in (rows, others))
    order = np.argsort(known)
    places = order[np.searchsorted(known, sought, sorter=order).clip(max=len(known) - 1)]
    return np.where((others[places] == rows).all(axis=1), places, -1)
