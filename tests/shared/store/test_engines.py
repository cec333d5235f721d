"""Stores on machines that are set up unlike ours."""

import os
import re
import sqlite3
import uuid

import psycopg
import pytest
import sqlalchemy as sa

from pecia import Client
from pecia.shared.contracts.documents import Document
from pecia.shared.store import changes, engines
from pecia.shared.store.collections import collection_named, create_if_absent
from pecia.shared.store.documents import read_documents
from tests.conftest import ROOT

TEXTS = [{"id": "a", "text": "Корабли плывут."}]


@pytest.fixture
def administer(postgres):
    url = postgres.new_database()
    with psycopg.connect(url, autocommit=True) as connection:
        connection.url = url
        yield connection


def test_no_statement_needs_a_newer_sqlite_than_3_34():
    sources = [*ROOT.glob("shared/**/*.py"), *ROOT.glob("services/**/*.py")]
    assert [path.name for path in sources if ".returning(" in path.read_text("utf-8")] == []


def test_an_older_sqlite_is_refused(pecia_command, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 26, 0))
    assert "a store needs 3.34" in pecia_command("collections", "list").stderr


@pytest.mark.skipif(not hasattr(os, "major"), reason="only Linux lists its mounts")
@pytest.mark.parametrize("kind", ["nfs4", "xfs"])
def test_only_sqlite_is_refused_a_home_on_nfs(database, pecia_command, monkeypatch, tmp_path, kind):
    device = tmp_path.stat().st_dev
    (mounts := tmp_path / "mounts").write_text(
        "40 1 999:999 / /elsewhere rw - nfs server:/other rw\n"
        f"41 1 {os.major(device)}:{os.minor(device)} / /home rw shared:1 - {kind} server:/home rw\n"
    )
    monkeypatch.setattr(engines, "_MOUNTS", mounts)
    result = pecia_command("collections", "list")
    if (database, kind) == ("sqlite", "nfs4"):
        assert re.search("PECIA_HOME: .* network file system .* local disk", result.stderr)
        assert list((tmp_path / "pecia-home").iterdir()) == []
    else:
        assert result.exit_code == 0


def test_a_role_that_does_not_own_the_schema_is_told_what_it_needs(
    administer, pecia_command, monkeypatch
):
    role = f"guest_{uuid.uuid4().hex}"
    administer.execute(f"CREATE ROLE {role} LOGIN")
    administer.execute("REVOKE ALL ON SCHEMA public FROM PUBLIC")
    monkeypatch.setenv("PECIA_DATABASE_URL", administer.url.replace("pecia@", f"{role}@"))
    for privileges in ("USAGE", "CREATE"):
        assert "GRANT USAGE, CREATE ON" in pecia_command("collections", "list").stderr
        administer.execute(f"GRANT {privileges} ON SCHEMA public TO {role}")
    with Client() as client:
        assert client.add("papers", TEXTS).summary["added"] == 1


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_a_database_in_another_encoding_works_or_is_refused(
    administer, pecia_command, monkeypatch, encoding
):
    name = f"test_{uuid.uuid4().hex}"
    administer.execute(f"CREATE DATABASE {name} ENCODING {encoding} LOCALE 'C' TEMPLATE template0")
    monkeypatch.setenv("PECIA_DATABASE_URL", re.sub(r"test_\w+", name, administer.url))
    if encoding == "LATIN1":
        assert "ENCODING 'UTF8'" in pecia_command("collections", "list").stderr
        return
    with Client() as client:
        client.add("статьи", TEXTS)
        client.wait(client.cluster_collection("статьи"))
        assert len(list(client.each_cluster("статьи", min_size=1))) == 1


@pytest.mark.parametrize("database", ["postgres"], indirect=True)
def test_postgres_knows_the_size_of_a_new_collection(store, context):
    client = Client(transport=context)
    for name in ("old", "new"):
        with store.write() as connection:
            connection.exec_driver_sql("ANALYZE")
        client.add_documents(name, [{"id": str(n), "text": ""} for n in range(600)], create=True)
    with store.read() as connection:
        for table in ("documents", "texts"):
            explain = f"EXPLAIN (FORMAT JSON) SELECT * FROM {table} WHERE collection = 2"
            assert connection.scalar(sa.text(explain))[0]["Plan"]["Plan Rows"] > 500


@pytest.mark.parametrize("database", ["postgres"], indirect=True)
def test_a_collection_that_postgres_has_not_counted_is_read_in_one_pass(store, monkeypatch):
    """As when the role may not analyse the tables, or a vacuum has them locked."""
    monkeypatch.setattr(changes, "refresh_statistics", lambda *_: None)
    for name, count in (("old", 5000), ("new", 300)):
        batch = changes.prepare([Document(id=str(n), text="") for n in range(count)])
        with store.write() as connection:
            connection.exec_driver_sql("ANALYZE")
            create_if_absent(connection, name)
            changes.add_documents(store, name, batch, replace=False)
    fetched = sa.text("SELECT sum(seq_tup_read + idx_tup_fetch) FROM pg_stat_xact_user_tables")
    with store.read() as connection:
        before = connection.scalar(fetched)
        assert len(list(read_documents(connection, collection_named(connection, "new")))) == 300
        assert connection.scalar(fetched) - before < 10_000
