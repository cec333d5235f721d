"""Keep Postgres's planner from taking a new collection for an empty one.

It then reads the whole of one table for each row of another. Left alone, Postgres counts again
only once a tenth of a table has changed.
"""

import sqlalchemy as sa

# Any plan is quick on so few rows.
_UNPLANNED = 500


def refresh_statistics(
    connection: sa.Connection, before: int, after: int, *tables: sa.Table
) -> None:
    """Call it when one collection's rows in these tables have gone from `before` to `after`."""
    passed_a_power_of_two = after.bit_length() > before.bit_length()
    if after > _UNPLANNED and passed_a_power_of_two and connection.dialect.name == "postgresql":
        names = ", ".join(table.name for table in tables)
        connection.exec_driver_sql(f"ANALYZE (SKIP_LOCKED) {names}")
