import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
import sqlalchemy as sa

from pecia import BadInputError, Client
from pecia.shared.errors import UnavailableError
from pecia.shared.store.collections import create_if_absent
from pecia.shared.store.database import Store
from pecia.shared.store.engines import DATABASE_FILE
from pecia.shared.store.tables.documents import collections

COUNT = sa.select(sa.func.count()).select_from(collections)


def test_a_read_sees_one_moment(store):
    def create():
        with store.write() as connection:
            create_if_absent(connection, "a")

    with store.read() as connection:
        assert connection.scalar(COUNT) == 0
        thread = threading.Thread(target=create)
        thread.start()
        thread.join()
        assert connection.scalar(COUNT) == 0
    with store.read() as connection:
        assert connection.scalar(COUNT) == 1


def test_a_lock_excludes_another_opener_of_the_store(store, context):
    with closing(Store(store.home, context.settings.database_url)) as other:
        with store.lock("a"), other.lock("a", wait=False) as same, other.lock("b") as different:
            assert (same, different) == (False, True)
        with other.lock("a", wait=False) as released:
            assert released


def test_many_holders_of_locks_can_all_use_the_store(store):
    with ExitStack() as locks:
        assert all(locks.enter_context(store.lock(f"{one}", wait=False)) for one in range(40))
        with store.read() as connection:
            assert connection.scalar(sa.select(1)) == 1


def test_several_may_open_a_new_store_at_once(database, context):
    def count(_):
        with closing(Store(context.settings.home, context.settings.database_url)) as store:
            return len(sa.inspect(store.engine).get_table_names())

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(count, range(4)))) == 1


def test_a_full_disk_gives_a_plain_error_and_a_store_that_still_works(context):
    client = Client(transport=context)
    client.add("papers", [{"id": "a", "text": "x"}])

    def limit(connection, *_):
        connection.execute("PRAGMA max_page_count=200")

    sa.event.listen(context.store.engine, "checkout", limit)
    with pytest.raises(UnavailableError, match="disk is full"):
        client.add("papers", [{"id": "b", "text": "x"}, {"id": "c", "text": "x" * 2_000_000}])
    assert [one.id for one in client.each_document("papers")] == ["a"]


def test_what_is_no_store_is_reported_plainly(tmp_path):
    (tmp_path / DATABASE_FILE).write_text("a shopping list " * 100)
    with pytest.raises(UnavailableError, match="not a database"):
        Store(tmp_path)
    with pytest.raises(UnavailableError, match="PECIA_HOME"):
        Store(tmp_path / DATABASE_FILE)
    with pytest.raises(UnavailableError, match="cannot be used"):
        Store(tmp_path, f"postgresql:///pecia?host={tmp_path}")
    for url in ("mysql://host/pecia", "no url", "sqlite://"):
        with pytest.raises(BadInputError, match="PECIA_DATABASE_URL"):
            Store(tmp_path, url)


def test_sqlite_commits_to_the_disk(context):
    with context.store.read() as connection:
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2
    with closing(sqlite3.connect(context.store.home / DATABASE_FILE)) as plain:
        assert plain.execute("PRAGMA journal_mode").fetchone() == ("wal",)
