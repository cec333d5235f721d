"""The migrations take longer than most tests, so on an empty SQLite file they run only once."""

import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa

from pecia.shared.store import database
from pecia.shared.store.migrations import upgrade


@pytest.fixture(scope="session", autouse=True)
def new_stores_are_copies_of_the_first():
    """Older stores, Postgres, and the processes that a test starts still run them all."""
    first = sqlite3.connect(":memory:", check_same_thread=False)

    def upgrade_or_copy(connection):
        file = connection.connection.dbapi_connection
        if connection.dialect.name != "sqlite" or sa.inspect(connection).get_table_names():
            upgrade(connection)
        elif first.execute("SELECT 1 FROM sqlite_master").fetchall():
            first.backup(file)
        else:
            upgrade(connection)
            file.backup(first)

    with closing(first), pytest.MonkeyPatch.context() as patch:
        patch.setattr(database, "upgrade", upgrade_or_copy)
        yield
