import gzip
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import pytest

from pecia import Client
from tests.invented import prose

PAPERS = [
    {"id": f"{name}\0é", "text": f"{prose(name)}\0 {prose('reprinted')}", "page": 1}
    for name in "abc"
]


@pytest.fixture
def move_to(request, tmp_path, monkeypatch):
    """Point the settings at a new, empty store."""

    def move_to(kind):
        monkeypatch.setenv("PECIA_HOME", str(tmp_path / "restored"))
        monkeypatch.delenv("PECIA_DATABASE_URL", raising=False)
        if kind == "postgres":
            url = request.getfixturevalue("postgres").new_database()
            monkeypatch.setenv("PECIA_DATABASE_URL", url)

    return move_to


@pytest.fixture
def backup(tmp_path, pecia_command):
    with Client() as client:
        client.add("papers", PAPERS)
    assert pecia_command("backup", tmp_path / "backup.gz").exit_code == 0
    return tmp_path / "backup.gz"


def everything(client):
    return [
        list(client.each_document("papers", text=True)),
        list(client.each_match("papers")),
        list(client.each_review("papers")),
        list(client.each_job(kind="find")),
        list(client.each_key()),
        client.search("papers", PAPERS[1]["text"][:60]).hits,
    ]


@pytest.mark.parametrize("target", ["sqlite", "postgres"])
def test_all_is_restored_into_either_database(database, target, move_to, pecia_command, tmp_path):
    file = tmp_path / "backup.gz"
    with Client() as client:
        client.add("papers", PAPERS)
        client.wait(client.find_in_collection("papers"))
        client.review_match("papers", next(client.each_match("papers")).id, decision="accepted")
        client.create_key("reader", collection=["papers"])
        before = everything(client)
    assert all(before)
    assert "3 documents in 1 collection" in pecia_command("backup", file).stderr
    assert file.stat().st_mode & 0o077 == 0
    move_to(target)
    assert pecia_command("restore", file).exit_code == 0
    with Client() as client:
        assert everything(client) == before
        assert client.add("later", PAPERS).summary["added"] == 3


def test_a_store_that_is_being_written_is_saved_at_one_moment(
    database, context, move_to, pecia_command
):
    client, saved = Client(transport=context), threading.Event()
    client.add("papers", PAPERS)

    def keep_adding():
        for number in range(100_000):
            if saved.is_set():
                return
            client.add_documents("papers", [{"id": f"{number}{x}", "text": ""} for x in "xyz"])

    adding = threading.Thread(target=keep_adding)
    adding.start()
    try:
        packed = pecia_command("backup", "-").stdout_bytes
    finally:
        saved.set()
        adding.join()
    move_to("sqlite")
    assert pecia_command("restore", "-", input=packed).exit_code == 0
    with Client() as restored:
        count = len(list(restored.each_document("papers", text=True)))
        assert count == restored.get_collection("papers").documents
        assert count == 3 * len(list(restored.each_job(kind="index")))


def test_nothing_is_overwritten(backup, pecia_command, move_to, tmp_path):
    assert "already holds" in pecia_command("restore", backup).stderr
    precious = tmp_path / "pecia-home" / "pecia.db"
    assert "not an earlier backup" in pecia_command("backup", precious).stderr
    assert pecia_command("backup", backup).exit_code == 0
    move_to("sqlite")
    assert "no store" in pecia_command("backup", backup).stderr


def test_a_damaged_or_newer_backup_changes_nothing(backup, pecia_command, move_to, tmp_path):
    whole, plain = backup.read_bytes(), tmp_path / "plain.db"

    def changed(statement):
        plain.write_bytes(gzip.decompress(whole))
        with closing(sqlite3.connect(plain, isolation_level=None)) as connection:
            connection.execute(statement)
        return gzip.compress(plain.read_bytes())

    move_to("sqlite")
    for content, why in [
        (whole[:-100], "cut short"),
        (whole[:3000] + bytes([whole[3000] ^ 1]) + whole[3001:], "damaged"),
        (b"", "not a backup"),
        (gzip.compress(b'{"id": "a"}'), "not a backup"),
        (changed("DROP TABLE pecia_version"), "not a backup"),
        (changed("UPDATE pecia_version SET version_num = '9999'"), "newer Pecia"),
    ]:
        refused = pecia_command("restore", "-", input=content)
        assert refused.exit_code != 0
        assert why in refused.stderr
    assert pecia_command("restore", backup).exit_code == 0


@pytest.mark.parametrize("target", ["sqlite", "postgres"])
def test_no_id_is_given_twice_after_a_restore(database, target, move_to, pecia_command):
    def decide(client):
        match = next(client.each_match("papers")).id
        review = client.review_match("papers", match, decision="accepted")
        correction = client.correct_edition(edition, 0, text="Our")
        client.delete_review("papers", review.id)
        client.delete_correction(edition, correction.id)
        return int(review.id), correction.id

    with Client() as client:
        client.add("papers", PAPERS)
        client.wait(client.find_in_collection("papers"))
        edition = client.wait(client.create_edition([prose(1)] * 2)).summary["edition"]
        review, correction = decide(client)
    packed = pecia_command("backup", "-").stdout_bytes
    move_to(target)
    assert pecia_command("restore", "-", input=packed).exit_code == 0
    with Client() as client:
        assert decide(client) == (review + 1, correction + 1)


# The command, which sends itself a signal once it has copied the store.
INTERRUPTED = """
import os, sys
from pecia.cli.main import main
from pecia.shared.store import backups

number, backups._contents = int(sys.argv.pop(1)), lambda _: os.kill(os.getpid(), number)
main()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the next command clears up")
@pytest.mark.parametrize("number", [15, 9])
def test_an_interrupted_backup_or_restore_leaves_no_copy(
    database, backup, move_to, tmp_path, number
):
    whole = backup.read_bytes()
    for command in ("backup", "restore"):
        done = subprocess.run([sys.executable, "-c", INTERRUPTED, str(number), command, backup])
        assert done.returncode in (-number, 128 + number)
        assert list(tmp_path.rglob(".*")) == []
        move_to(database)
    assert backup.read_bytes() == whole


def test_a_copy_that_was_left_in_a_home_is_removed(database, pecia_command, tmp_path):
    left, own = (tmp_path / "pecia-home" / name for name in (".pecia-k2_x81qz", ".pecia-mynotes1"))
    for file in (left / "pecia.db", left / "pecia.db-wal", own / "notes.txt"):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("Ships sail.")
    pecia_command("collections", "list")
    assert (left.exists(), (own / "notes.txt").exists()) == (False, True)
