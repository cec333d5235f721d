import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from pecia.shared.errors import PeciaError
from pecia.shared.store.database import Store
from pecia.shared.store.migrations import VERSION_TABLE, revisions
from pecia.shared.store.schema import whole_schema


def test_migrations_make_the_declared_tables(store):
    with store.read() as connection:
        migrated = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
        assert compare_metadata(migrated, whole_schema()) == []


def test_migrations_are_numbered_in_one_line():
    assert revisions() == [f"{number:04}" for number in range(1, len(revisions()) + 1)]


def test_a_store_from_a_newer_release_is_refused_untouched(store, context):
    with store.write() as connection:
        connection.execute(sa.text(f"UPDATE {VERSION_TABLE} SET version_num = '9999'"))
    with pytest.raises(PeciaError, match="newer Pecia"):
        Store(context.settings.home, context.settings.database_url)
    with store.read() as connection:
        assert connection.scalar(sa.text(f"SELECT * FROM {VERSION_TABLE}")) == "9999"
