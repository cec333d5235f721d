"""What is known of the last `find` on a collection."""

from typing import Any

import sqlalchemy as sa

from pecia.shared.store.tables.findings import find_runs


def last_run(connection: sa.Connection, key: int) -> Any:
    """The collection's row of `find_runs`, or None."""
    return connection.execute(sa.select(find_runs).where(find_runs.c.collection == key)).first()
