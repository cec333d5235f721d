"""The last number that each table has given out, which a deleted row may have had."""

from collections.abc import Iterator, Mapping

import sqlalchemy as sa

from pecia.shared.store.schema import whole_schema

_SQLITE_COUNTERS = sa.table("sqlite_sequence", sa.column("name"), sa.column("seq"))


def read_counters(connection: sa.Connection) -> dict[str, int]:
    """By the table's name."""
    if connection.dialect.name == "sqlite":
        return {row.name: row.seq for row in connection.execute(sa.select(_SQLITE_COUNTERS))}
    last_used = "SELECT last_value - (NOT is_called)::int FROM {}"
    return {
        column.table.name: connection.exec_driver_sql(
            last_used.format(_sequence(connection, column))
        ).scalar_one()
        for column in _counted_columns()
    }


def advance_counters(connection: sa.Connection, counters: Mapping[str, int]) -> None:
    """Move each past these numbers and past its table's rows. None moves back."""
    present = read_counters(connection)
    for column in _counted_columns():
        name = column.table.name
        highest = connection.scalar(sa.select(sa.func.max(column))) or 0
        last = max(highest, counters.get(name, 0))
        if last <= present.get(name, 0):
            continue
        if connection.dialect.name != "sqlite":
            connection.execute(sa.select(sa.func.setval(_sequence(connection, column), last)))
        elif column.table.dialect_options["sqlite"]["autoincrement"]:
            connection.execute(_SQLITE_COUNTERS.delete().where(_SQLITE_COUNTERS.c.name == name))
            connection.execute(_SQLITE_COUNTERS.insert().values(name=name, seq=last))


def _counted_columns() -> Iterator[sa.Column[int]]:
    columns = (table.autoincrement_column for table in whole_schema().sorted_tables)
    return (column for column in columns if column is not None)


def _sequence(connection: sa.Connection, column: sa.Column[int]) -> str:
    name = sa.func.pg_get_serial_sequence(column.table.name, column.name)
    return str(connection.scalar(sa.select(name)))
