"""Move a collection's rows between arrays and a table whose columns are all whole numbers.

An array has the table's columns in their order, without the first, which is `collection`.
"""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

import numpy as np
import sqlalchemy as sa

from pecia.shared.compute.arrays import Int64s
from pecia.shared.progress import report
from pecia.shared.store.database import in_chunks

# Rows sent in one go: they become Python objects first.
_BATCH = 20_000


def numbers_of(connection: sa.Connection, query: sa.Select[Any] | sa.CompoundSelect[Any]) -> Int64s:
    """The rows of any query for whole numbers."""
    with connection.execute(query.execution_options(yield_per=_BATCH)) as rows:
        values = chain.from_iterable(chain.from_iterable(rows.partitions()))
        return np.fromiter(values, np.int64).reshape(-1, len(query.selected_columns))


def some_numbers(connection: sa.Connection, query: sa.Select[Any]) -> Int64s:
    """The same in no order. Each column comes as one string, which is several times as fast."""
    joined = (
        sa.func.aggregate_strings(sa.cast(one, sa.Text), " ") for one in query.selected_columns
    )
    texts = connection.execute(query.with_only_columns(*joined, maintain_column_froms=True)).one()
    columns = [np.fromstring(text, np.int64, sep=" ") for text in texts if text]
    return np.column_stack(columns) if columns else np.empty((0, len(texts)), np.int64)


def each_number(connection: sa.Connection, query: sa.Select[Any]) -> Int64s:
    """The one column of a query, in no order."""
    return some_numbers(connection, query)[:, 0]


def read_numbers(connection: sa.Connection, table: sa.Table, key: int) -> Int64s:
    """The rows in the order of their primary key."""
    return numbers_of(connection, _rows_of(table, key).order_by(*table.primary_key))


def read_numbers_with(
    connection: sa.Connection, column: sa.Column[int], key: int, values: Int64s
) -> Int64s:
    """The rows that have one of these values in an indexed column, in no order."""
    query = _rows_of(column.table, key)
    chunks = list(in_chunks(np.unique(values).tolist())) or [[]]
    return np.concatenate([some_numbers(connection, query.where(column.in_(c))) for c in chunks])


def write_difference(
    connection: sa.Connection, table: sa.Table, key: int, before: Int64s, after: Int64s
) -> None:
    """Turn the rows `before` into the rows `after`, touching only those that differ."""
    width, quote = len(table.primary_key) - 1, connection.dialect.identifier_preparer.quote
    keys = [quote(column.name) for column in table.primary_key]
    others = [quote(column.name) for column in table.c if not column.primary_key]
    where = " AND ".join(f"{name} = {_mark(connection)}" for name in keys)
    insertion = _insertion(connection, table)
    if len(before) and others:
        changes = ", ".join(f"{name} = excluded.{name}" for name in others)
        insertion += f" ON CONFLICT ({', '.join(keys)}) DO UPDATE SET {changes}"
    gone = before[rows_among(before[:, :width], after[:, :width]) < 0, :width]
    for statement, rows in (
        (f"DELETE FROM {table.name} WHERE {where}", gone),
        (insertion, after[rows_among(after, before) < 0]),
    ):
        for start in range(0, len(rows), _BATCH):
            report(f"Storing {table.name}", start, len(rows))
            batch = np.insert(rows[start : start + _BATCH], 0, key, axis=1)
            connection.exec_driver_sql(statement, list(zip(*batch.T.tolist(), strict=True)))


def insert_plain(connection: sa.Connection, table: sa.Table, rows: Iterable[Sequence[Any]]) -> None:
    """Whole rows of numbers and bytes, which need none of SQLAlchemy's work on each."""
    if listed := list(map(tuple, rows)):
        connection.exec_driver_sql(_insertion(connection, table), listed)


def rows_among(rows: Int64s, others: Int64s) -> Int64s:
    """For each row, the place of an equal one in `others`, or -1."""
    if not len(others):
        return np.full(len(rows), -1)
    whole = np.dtype((np.void, 8 * rows.shape[1]))
    sought, known = (np.ascontiguousarray(one).view(whole)[:, 0] for one in (rows, others))
    order = np.argsort(known)
    places = order[np.searchsorted(known, sought, sorter=order).clip(max=len(known) - 1)]
    return np.where((others[places] == rows).all(axis=1), places, -1)


def _rows_of(table: sa.Table, key: int) -> sa.Select[Any]:
    return sa.select(*list(table.c)[1:]).where(table.c.collection == key)


def _insertion(connection: sa.Connection, table: sa.Table) -> str:
    names = ", ".join(map(connection.dialect.identifier_preparer.quote, table.c.keys()))
    marks = ", ".join([_mark(connection)] * len(table.c))
    return f"INSERT INTO {table.name} ({names}) VALUES ({marks})"


def _mark(connection: sa.Connection) -> str:
    return "?" if connection.dialect.paramstyle == "qmark" else "%s"
